"""Makes a league, does the things that its members and organiser can, and says what came of it."""

from clueless.v1 import league_pb2 as pb
from clueless_client.commands.league.finding import Wanted
from clueless_client.commands.league.settings import Changes
from clueless_client.commands.shared.asking import confirm
from clueless_client.commands.shared.players import named
from clueless_client.commands.shared.queries import ask_server
from clueless_client.commands.shared.running import notify, say, say_either, say_json, say_message
from clueless_client.connection.choosing import normalise_code
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Session
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter import league_page
from clueless_client.presenter.league_night import LeagueNight
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem

_LINES_AFTER_QR_CODE = 5
_DONE = {
    pb.LEAGUE_ACTION_JOIN: "You are a member of {league}. To be seated: clueless league play",
    pb.LEAGUE_ACTION_CHECK_IN: "You are checked in to {league}. "
    "To be taken to your games: clueless league play",
    pb.LEAGUE_ACTION_CHECK_OUT: "You are checked out of {league}.",
    pb.LEAGUE_ACTION_LEAVE: "You have left {league}.",
    pb.LEAGUE_ACTION_START_TABLES: "The tables have stopped waiting for anyone who has not come.",
    pb.LEAGUE_ACTION_VOID_GAME: "Game {code} counts for nothing in {league}.",
    pb.LEAGUE_ACTION_MARK_PRESENT: "{member} is checked in.",
    pb.LEAGUE_ACTION_MARK_ABSENT: "{member} is checked out.",
    pb.LEAGUE_ACTION_REMOVE_MEMBER: "{member} is no longer a member of {league}.",
    pb.LEAGUE_ACTION_NEW_SEASON: "{league} has begun {season}. Everyone is checked out.",
    pb.LEAGUE_ACTION_HAND_OVER: "{member} now organises {league}.",
    pb.LEAGUE_ACTION_DELETE: "{league} is deleted.",
}


def create(options: ConnectOptions, title: str, changes: Changes, as_json: bool) -> None:
    async def ask(session: Session) -> None:
        settings = await changes.applied_to(pb.LeagueSettings(), session.client)
        request = pb.CreateLeagueRequest(name=title, settings=settings)
        league = (await session.client.call(request, pb.CreateLeagueResponse)).league
        if as_json:
            say_message(league)
            return
        say(f"You organise {clean(league.name)}: {league_page.settings_in_words(league.settings)}.")
        await _show_invitation(session, league)

    ask_server(options, ask)


def act(
    wanted: Wanted,
    action: str,
    as_json: bool,
    *,
    member: str | None = None,
    code: str = "",
    title: str = "",
) -> None:
    """`action` is the end of the name of a LeagueAction."""
    value = pb.LeagueAction.Value(f"LEAGUE_ACTION_{action}")

    async def ask(session: Session, league: pb.League) -> None:
        request = pb.ChangeLeagueRequest(
            action=value, invitation=wanted.invitation, code=code, name=title
        )
        names = {each.person.id: each.person.name for each in league.members}
        if member is not None:
            request.player_id = named(member, (each.person for each in league.members))
            if not request.player_id:
                raise Problem(f'No member of {clean(league.name)} is called "{clean(member)}".')
        after = await _change(session, league, request)
        said = _DONE[value].format(
            league=league.name,
            member=names.get(request.player_id),
            code=normalise_code(code),
            season=after.season.name,
        )
        say_either(after, clean(said), as_json)

    wanted.ask(ask)


def seat(wanted: Wanted, latecomers: bool, as_json: bool) -> None:
    async def ask(session: Session, league: pb.League) -> None:
        action = pb.LEAGUE_ACTION_SEAT_LATECOMERS if latecomers else pb.LEAGUE_ACTION_SEAT_ROUND
        league = await _change(session, league, pb.ChangeLeagueRequest(action=action))
        number = len(league.season.rounds)
        say_either(league, "\n".join(league_page.round_lines(league.season, number)), as_json)

    wanted.ask(ask)


def delete(wanted: Wanted, yes: bool, as_json: bool) -> None:
    async def ask(_: Session, league: pb.League) -> pb.League:
        return league

    league = wanted.ask(ask)
    # Where the server is going to refuse, its reason is of more use than a question.
    if pb.LEAGUE_ACTION_DELETE in league.allowed:
        confirm(f"This deletes {clean(league.name)}, with its seasons and replays.", yes=yes)
    act(wanted._replace(name_or_id=league.id), "DELETE", as_json)


def change_settings(wanted: Wanted, title: str, changes: Changes, as_json: bool) -> None:
    async def ask(session: Session, league: pb.League) -> None:
        if title or changes != Changes():
            request = pb.ChangeLeagueRequest(
                action=pb.LEAGUE_ACTION_CHANGE_SETTINGS,
                name=title,
                settings=await changes.applied_to(league.settings, session.client),
            )
            league = await _change(session, league, request)
        said = f"{clean(league.name)}: {league_page.settings_in_words(league.settings)}."
        say_either(league, said, as_json)

    wanted.ask(ask)


def invite(wanted: Wanted, new: bool, as_json: bool) -> None:
    async def ask(session: Session, league: pb.League) -> None:
        if new:
            request = pb.ChangeLeagueRequest(action=pb.LEAGUE_ACTION_NEW_INVITATION)
            league = await _change(session, league, request)
            notify("The old invitation no longer works.")
        if not league.invitation:
            raise Problem(f"Only the organiser, {clean(league.organiser.name)}, can invite people.")
        if as_json:
            link = await _link(session, league)
            say_json({"id": league.id, "invitation": league.invitation, "link": link})
        else:
            await _show_invitation(session, league)

    wanted.ask(ask)


def take_next_seat(wanted: Wanted) -> None:
    """This is `play` for a program, which then plays the game through the library."""

    async def ask(session: Session, league: pb.League) -> None:
        night = LeagueNight(session, league)
        await night.arrive()
        code = await night.next_game(lambda: None, notify)
        session.remember(code)
        say_json({"league": league.id, "code": code})

    wanted.ask(ask)


async def _change(
    session: Session, league: pb.League, request: pb.ChangeLeagueRequest
) -> pb.League:
    request.league = league.id
    return (await session.client.call(request, pb.ChangeLeagueResponse)).league


async def _link(session: Session, league: pb.League) -> str:
    await session.find_page()
    return f"{session.page}/l/{league.id}/{league.invitation}" if session.page else ""


async def _show_invitation(session: Session, league: pb.League) -> None:
    if link := await _link(session, league):
        if session.profile.read().pictures:
            Terminal().draw_qr_code(link, lines_after=_LINES_AFTER_QR_CODE)
        say(f"Members join at {link}")
    words = ("league", "join", league.id, "--invitation", league.invitation)
    say(f"In a terminal: {session.command_for_others(*words)}")
