"""`clueless stats`: counts a player's games and wins."""

from typing import TYPE_CHECKING

from clueless_client.commands.shared.running import AsJson, run, say, say_json, with_connect_options
from clueless_client.connection.options import ConnectOptions
from clueless_client.presenter.text import counted

if TYPE_CHECKING:
    from clueless.v1.record_pb2 import Profile
    from clueless_client.connection.session import Session

_KINDS = ("with_people", "with_bots", "earlier")


@with_connect_options
def stats(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Show how many games you have played and won, with people and with bots."""
    from clueless.v1.record_pb2 import Profile
    from clueless_client.commands.shared.queries import ask_each_server, server_name
    from clueless_client.presenter.records import score_in_words, score_lines

    async def ask(session: "Session") -> list[tuple[str, Profile]]:
        return [(server_name(session), await _own_profile(session))]

    found = run(ask_each_server(options, ask))
    total = Profile(person=found[0][1].person)
    for kind in _KINDS:
        getattr(total, kind).games = sum(getattr(each, kind).games for _, each in found)
        getattr(total, kind).wins = sum(getattr(each, kind).wins for _, each in found)
    if as_json:
        servers = [{"server": server, **_fields(each)} for server, each in found]
        say_json({**_fields(total), "servers": servers})
        return
    say("\n".join([f"{total.person.name}: {score_in_words(*_sums(total))}.", *score_lines(total)]))
    for server, each in found if len(found) > 1 else ():
        games, wins = _sums(each)
        say(f"  {server}: {counted(games, 'game')}, {counted(wins, 'win')}")


async def _own_profile(session: "Session") -> "Profile":
    from clueless.refusal import Refused
    from clueless.v1.record_pb2 import Person, Profile, Score
    from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
    from clueless_client.commands.shared.players import get_profile

    try:
        profile = await get_profile(session.client)
    except Refused as refused:
        if refused.reason != REASON_BAD_REQUEST:
            raise
        # An older server has no profiles, and does not tell the two kinds of game apart.
        profile = Profile(earlier=Score(games=session.player.games, wins=session.player.wins))
    profile.person.CopyFrom(Person(name=session.player.name))
    return profile


def _sums(profile: "Profile") -> tuple[int, int]:
    scores = [getattr(profile, kind) for kind in _KINDS]
    return sum(each.games for each in scores), sum(each.wins for each in scores)


def _fields(profile: "Profile") -> dict[str, object]:
    games, wins = _sums(profile)
    scores = {kind: getattr(profile, kind) for kind in _KINDS}
    kinds = {kind: {"games": each.games, "wins": each.wins} for kind, each in scores.items()}
    return {"name": profile.person.name, "games": games, "wins": wins, **kinds}
