"""Prints a player's leagues, and one league's standings, rounds and games."""

import shutil
import sys
import textwrap
import time
from collections.abc import Sequence
from pathlib import Path

from clueless.v1 import league_pb2 as pb
from clueless.v1.view_pb2 import Replay
from clueless_client.commands.league.finding import NO_LEAGUE, Wanted, my_leagues
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import notify, say_either, say_message
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.presenter import league_page
from clueless_client.presenter.columns import columns
from clueless_client.presenter.league_night import follow_league
from clueless_client.presenter.text import clean, listed
from clueless_client.problem import Problem

_SUBCOMMANDS = {
    pb.LEAGUE_ACTION_JOIN: "join",
    pb.LEAGUE_ACTION_CHECK_IN: "check-in",
    pb.LEAGUE_ACTION_CHECK_OUT: "check-out",
    pb.LEAGUE_ACTION_LEAVE: "leave",
    pb.LEAGUE_ACTION_SEAT_ROUND: "seat",
    pb.LEAGUE_ACTION_SEAT_LATECOMERS: "seat --latecomers",
    pb.LEAGUE_ACTION_START_TABLES: "start",
    pb.LEAGUE_ACTION_VOID_GAME: "void",
    pb.LEAGUE_ACTION_MARK_PRESENT: "present",
    pb.LEAGUE_ACTION_MARK_ABSENT: "absent",
    pb.LEAGUE_ACTION_REMOVE_MEMBER: "remove",
    pb.LEAGUE_ACTION_NEW_SEASON: "season",
    pb.LEAGUE_ACTION_NEW_INVITATION: "invite",
    pb.LEAGUE_ACTION_CHANGE_SETTINGS: "settings",
    pb.LEAGUE_ACTION_HAND_OVER: "hand-over",
    pb.LEAGUE_ACTION_DELETE: "delete",
}


def list_leagues(options: ConnectOptions, as_json: bool) -> None:
    mine = ask_server(options, lambda session: my_leagues(session.client))
    rows: list[Sequence[object]] = [("Id", "League", "Members", "You are")]
    for each in mine.leagues:
        role = "the organiser" if each.organising else "a member"
        rows.append((each.id, each.name, each.members, role))
    say_either(mine, "\n".join(columns(rows, right=(2,))) if mine.leagues else NO_LEAGUE, as_json)


def show(wanted: Wanted, season: int, watch: bool, as_json: bool) -> None:
    async def ask(session: Session, shown: pb.League) -> None:
        me = session.player.id
        say_either(shown, _whole_page(shown, me), as_json)
        if not watch:
            return
        request = pb.GetLeagueRequest(league=shown.id, season=season)
        async for league in follow_league(session.client, request):
            if league != shown:
                heading = f"{league_page.title(league)}, at {time.strftime('%H:%M:%S')}"
                say_either(league, f"\n{heading}\n{league_page.progress(league, me)}", as_json)

    wanted.ask(ask, season)


def fetch_replay(wanted: Wanted, code: str) -> Replay:
    async def ask(session: Session, league: pb.League) -> Replay:
        request = pb.GetLeagueReplayRequest(league=league.id, code=code)
        return (await session.client.call(request, pb.GetLeagueReplayResponse)).replay

    return wanted.ask(ask)


def export(wanted: Wanted, season: int, output: Path | None, as_json: bool) -> None:
    if output and as_json:
        raise Problem("--output writes CSV, so it cannot go with --json.")

    async def ask(session: Session, league: pb.League) -> pb.ExportStandingsResponse:
        request = pb.ExportStandingsRequest(league=league.id, season=season)
        return await session.client.call(request, pb.ExportStandingsResponse)

    answer = wanted.ask(ask)
    if as_json:
        say_message(answer)
        return
    # The bytes are UTF-8 whatever the locale is, and their line ends are those of CSV.
    data = "".join(f"{clean(line)}\r\n" for line in answer.csv.splitlines()).encode()
    if output is None:
        sys.stdout.buffer.write(data)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise Problem(f"Cannot write {output}: {error.strerror}.") from None
    notify(f"Wrote {output}.")


def _whole_page(league: pb.League, me: str) -> str:
    about = (
        f"Organised by {league.organiser.name}, with the id {league.id}. "
        f"Settings: {league_page.settings_in_words(league.settings)}."
    )
    parts = [f"{league_page.title(league)}\n{_wrapped(about)}"]
    notes = []
    if league.HasField("season"):
        parts += ["\n".join(league_page.standings(league, me)), _wrapped(league.scoring)]
        numbers = range(1, len(league.season.rounds) + 1)
        parts += ["\n".join(league_page.round_lines(league.season, each)) for each in numbers]
        notes.append(league_page.checked_in(league))
    if len(league.seasons) > 1:
        seasons = ", ".join(f"{n}. {name}" for n, name in enumerate(league.seasons, 1))
        notes.append(f"Seasons, for --season: {seasons}.")
    if league.my_game:
        notes.append(f"Your game is {league.my_game}. Go to it with `clueless league play`.")
    if usable := [word for action, word in _SUBCOMMANDS.items() if action in league.allowed]:
        notes.append(f"With `clueless league` you can now: {listed(usable, 'or')}.")
    return "\n\n".join(filter(None, [*parts, "\n".join(map(_wrapped, notes))]))


def _wrapped(text: str) -> str:
    width = min(max(shutil.get_terminal_size().columns - 1, 20), 100)
    return textwrap.fill(clean(text), width, break_on_hyphens=False)
