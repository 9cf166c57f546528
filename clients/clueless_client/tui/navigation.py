"""The order in which screens follow one another."""

from clueless.refusal import Refused
from clueless.v1.view_pb2 import Replay
from clueless_client.connection.choosing import needs_name
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import Session, Visit
from clueless_client.presenter.followed import follow
from clueless_client.problem import Problem
from clueless_client.tui.app import CluelessApp
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.home.servers import Servers
from clueless_client.tui.home.sessions import Sessions
from clueless_client.tui.screens.replay import ReplayScreen
from clueless_client.tui.screens.welcome import WelcomeScreen
from clueless_client.tui.table.screen import TableScreen


async def from_home(app: CluelessApp, options: ConnectOptions) -> None:
    """Home, to a table, and home again, until the player quits."""
    if not await _introduce(app, options):
        return
    async with Sessions(app.waiting.take_notice) as sessions:
        servers = Servers(options, sessions)
        while chosen := await app.push_screen_wait(HomeScreen(servers)):
            try:
                if isinstance(chosen, Replay):
                    await through(app, chosen)
                else:
                    await _go(app, sessions, chosen)
            except (Refused, Problem) as error:
                app.waiting.complain(error)


async def straight_to(app: CluelessApp, visit: Visit) -> None:
    if await _introduce(app, visit.options):
        async with Sessions(app.waiting.take_notice) as sessions:
            await _go(app, sessions, visit)


async def through(app: CluelessApp, replay: Replay) -> None:
    await app.push_screen_wait(ReplayScreen(replay))


async def sit(app: CluelessApp, session: Session, code: str) -> None:
    """Stays at a table, and at its rematches, until the player goes."""
    while code:
        async with follow(session.client, code, session.player.id) as game:
            seated = game.me is not None
            if seated:
                session.remember(game.code, over=game.is_over)
            screen = TableScreen(session, game)
            try:
                next_game = await app.push_screen_wait(screen)
            finally:
                done = game.is_over or game.me is None
                if seated or game.me:
                    session.remember(game.code, over=done)
                app.farewells.pop(game.code, None)
                if not done:
                    way_back = session.way_back(game.code)
                    app.farewells[game.code] = f"Your seat is kept. Come back with:\n  {way_back}"
            if screen.setback:
                raise screen.setback
        code = next_game or ""


async def _introduce(app: CluelessApp, options: ConnectOptions) -> bool:
    """Asks a first-time player for a name. False if they would rather go."""
    if needs_name(options):
        if not (name := await app.push_screen_wait(WelcomeScreen())):
            return False
        with Profile(options.profile).edit() as memory:
            memory.name = name
    return True


async def _go(app: CluelessApp, sessions: Sessions, visit: Visit) -> None:
    own = visit.lan or visit.options.server == PRIVATE
    app.waiting.say("Starting a server on this computer…" if own else "Connecting…")
    session = await sessions.open(visit.options, lan=visit.lan, advertise=visit.advertise)
    app.waiting.say("Laying the table…")
    await sit(app, session, await visit.arrive(session))
    app.waiting.say("Clearing the table…")
