"""The order in which screens follow one another."""

from clueless.refusal import Refused
from clueless.v1.view_pb2 import Replay
from clueless_client.connection.choosing import needs_name
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import GameRequest, Session
from clueless_client.presenter.followed import follow
from clueless_client.presenter.table import SEAT_IS_KEPT, TablePresenter
from clueless_client.problem import Problem
from clueless_client.tui.app import CluelessApp
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.home.servers import Servers
from clueless_client.tui.home.sessions import Sessions
from clueless_client.tui.screens.replay import ReplayScreen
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
        async with follow(session.client, code, session.player.id) as game:
            presenter = TablePresenter(session, game)
            await presenter.arrive()
            screen = TableScreen(presenter)
            try:
                await app.push_screen_wait(screen)
            finally:
                app.exit_messages.pop(game.code, None)
                if resume_command := await presenter.close():
                    app.exit_messages[game.code] = f"{SEAT_IS_KEPT}\n  {resume_command}"
            if screen.exit_error:
                raise screen.exit_error
        code = presenter.next_game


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
    await show_table(app, session, await request.enter_game(session))
    app.waiting.say("Clearing the table…")
