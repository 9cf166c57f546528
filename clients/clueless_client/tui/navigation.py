"""The order in which screens follow one another."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from clueless.refusal import Refused
from clueless.v1.view_pb2 import Replay
from clueless_client.connection.choosing import needs_name
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import GameRequest, Session
from clueless_client.presenter.followed import follow
from clueless_client.presenter.league_night import FindLeague, LeagueNight
from clueless_client.presenter.table import SEAT_IS_KEPT, TablePresenter
from clueless_client.problem import Problem
from clueless_client.tui.app import CluelessApp
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.home.servers import Servers
from clueless_client.tui.home.sessions import Sessions
from clueless_client.tui.screens.league import LeagueScreen
from clueless_client.tui.screens.replay import ReplayScreen
from clueless_client.tui.screens.searching import SearchingScreen
from clueless_client.tui.screens.welcome import WelcomeScreen
from clueless_client.tui.table.screen import TableScreen


async def from_home(app: CluelessApp, options: ConnectOptions) -> None:
    """Shows Home, and returns to it after each table or replay, until the player quits."""
    if not await _ask_name(app, options):
        return
    async with Sessions(app.waiting.show_notice) as sessions:
        servers = Servers(options, sessions)
        while chosen := await app.push_screen_wait(HomeScreen(servers)):
            try:
                if isinstance(chosen, Replay):
                    await show_replay(app, chosen)
                else:
                    await _connect_and_show(app, sessions, chosen)
            except (Refused, Problem) as error:
                app.waiting.show_error(error)


async def from_command(app: CluelessApp, request: GameRequest) -> None:
    if await _ask_name(app, request.options):
        async with Sessions(app.waiting.show_notice) as sessions:
            await _connect_and_show(app, sessions, request)


async def show_replay(app: CluelessApp, replay: Replay) -> None:
    await app.push_screen_wait(ReplayScreen(replay))


async def show_table(app: CluelessApp, session: Session, code: str) -> None:
    """Shows a table, and then each of its rematches, until the player quits."""
    while code:
        async with _at_table(app, session, code) as screen:
            await app.push_screen_wait(screen)
        if screen.exit_error:
            raise screen.exit_error
        code = screen.presenter.next_game


async def play_league(app: CluelessApp, options: ConnectOptions, find: FindLeague) -> None:
    """Shows a league's standings and the player's games in turn, until the player quits."""
    async with Sessions(app.waiting.show_notice) as sessions:
        app.waiting.say("Connecting…")
        session = await sessions.open(options)
        night, code = LeagueNight(session, await find(session)), ""
        await night.arrive()
        try:
            while code := code or _code_from(await app.push_screen_wait(LeagueScreen(night))):
                screen = await _show_league_table(app, night, code)
                if not screen.game.is_over:
                    break
                code = screen.presenter.next_game
        finally:
            if message := await night.close(seat_is_kept=code in app.exit_messages):
                app.exit_messages[night.league.id] = message


async def _show_league_table(app: CluelessApp, night: LeagueNight, code: str) -> TableScreen:
    async def leave_for_the_next_round() -> None:
        # The screen that comes next meets the same refusal, and reports it.
        with contextlib.suppress(Refused):
            await screen.game.until(lambda: screen.game.is_over)
            await night.until_seated()
            screen.finish()

    async with _at_table(app, night.session, code) as screen:
        leaving = asyncio.create_task(leave_for_the_next_round())
        try:
            await app.push_screen_wait(screen)
        finally:
            leaving.cancel()
    if screen.exit_error and not screen.game.is_over:
        raise screen.exit_error
    if screen.exit_error:
        app.waiting.show_error(screen.exit_error)
    return screen


@contextlib.asynccontextmanager
async def _at_table(app: CluelessApp, session: Session, code: str) -> AsyncIterator[TableScreen]:
    async with follow(session.client, code, session.player.id) as game:
        presenter = TablePresenter(session, game)
        await presenter.arrive()
        try:
            yield TableScreen(presenter)
        finally:
            app.exit_messages.pop(game.code, None)
            if resume_command := await presenter.close():
                app.exit_messages[game.code] = f"{SEAT_IS_KEPT}\n  {resume_command}"


def _code_from(result: str | Exception | None) -> str:
    """Reads what a screen that waits for a game closed with. It is empty if the player gave up."""
    if isinstance(result, Exception):
        raise result
    return result or ""


async def _ask_name(app: CluelessApp, options: ConnectOptions) -> bool:
    """Asks a first-time player for a name. Returns False if they quit instead."""
    if needs_name(options):
        if not (name := await app.push_screen_wait(WelcomeScreen())):
            return False
        with Profile(options.profile).edit() as saved:
            saved.name = name
    return True


async def _connect_and_show(app: CluelessApp, sessions: Sessions, request: GameRequest) -> None:
    own = request.hosting.lan or request.options.server == PRIVATE
    app.waiting.say("Starting a server on this computer…" if own else "Connecting…")
    session = await sessions.open(request.options, request.hosting)
    app.waiting.say("Laying the table…")
    if request.waiting:
        searching = SearchingScreen(request.waiting, partial(request.enter_game, session))
        code = _code_from(await app.push_screen_wait(searching))
    else:
        code = await request.enter_game(session)
    await show_table(app, session, code)
    app.waiting.say("Clearing the table…")
