"""What each choice on Home asks, and where it then leads."""

from typing import Any

from textual.app import App
from textual.widgets import Input

from clueless.v1.service_pb2 import ListedGame, Listing
from clueless.v1.table_pb2 import Stage
from clueless.v1.view_pb2 import Replay
from clueless_client.connection.session import Session, Visit
from clueless_client.presenter.game_options import (
    Wishes,
    open_lobby,
    read_level,
    start_against_bots,
)
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem
from clueless_client.tui.dialogs import settings
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.home.servers import Server, Servers, read_invitation
from clueless_client.tui.widgets.words import line_input

_LONGEST = 300


async def play(app: App[Any], servers: Servers) -> Visit | None:
    form = settings.against_bots(servers.editions(servers.for_bots), servers.last_choices)
    if not (values := await app.push_screen_wait(form)):
        return None
    servers.last_choices = values
    wishes, players, level = settings.wishes_in(values), int(values["players"]), values["level"]

    async def arrive(session: Session) -> str:
        return await start_against_bots(session.client, wishes, players, read_level(level))

    return Visit(servers.for_bots.options, arrive)


async def host(app: App[Any], servers: Servers) -> Visit | None:
    async def arrive(session: Session) -> str:
        return await open_lobby(session.client, Wishes())

    here = Visit(servers.own.options, arrive, lan=True)
    picks = [Pick(here, "On this computer", "opens a port to friends on your network")]
    if servers.shared.session:
        picks.insert(0, Pick(Visit(servers.shared.options, arrive), f"On {servers.address}"))
    return await app.push_screen_wait(Choose("Host a game", picks))


async def join(app: App[Any], servers: Servers) -> Visit | None:
    async def read(typed: str, address: str, password: str) -> Visit:
        code, invited_to, tls = read_invitation(typed)
        if not code:
            raise Problem("Type the game's code.")
        if not (address := invited_to or address):
            raise Problem("Type the server too. It follows --server in the host's invitation.")
        session = await servers.change_to(address, password, tls=tls)
        table = (await session.client.get_view(code)).view.table
        if table.stage == Stage.STAGE_LOBBY:
            await session.client.join_game(table.code)
        return _visit(servers.shared, table.code)

    about = "Type the code, or paste the whole command that the host sent."
    lines = [("Code", line_input(_LONGEST)), *_server_lines(servers)]
    return await app.push_screen_wait(Entry("Join a game", about, lines, read))


async def quick_match(app: App[Any], servers: Servers) -> Visit | None:
    if not servers.shared.session:
        await change_server(app, servers)
    if not (session := servers.shared.session):
        return None
    picks = [Pick(each.id, clean(each.title)) for each in await session.client.list_editions()]
    if not (edition := await app.push_screen_wait(Choose("Quick match", picks))):
        return None
    return Visit(servers.shared.options, lambda session: session.client.quick_match(edition))


async def change_server(app: App[Any], servers: Servers) -> None:
    about = "The server on which to meet other people. One that runs on this computer is localhost."
    await app.push_screen_wait(Entry("Server", about, _server_lines(servers), servers.change_to))


async def listed_game(
    server: Server, listing: Listing.ValueType, game: ListedGame
) -> Visit | Replay | None:
    if server.session is None:
        return None
    client, code = server.session.client, game.table.code
    if listing == Listing.LISTING_MINE_FINISHED:
        return await client.get_replay(code)
    if listing == Listing.LISTING_OPEN:
        await client.join_game(code)
    return _visit(server, code)


def _visit(server: Server, code: str) -> Visit:
    async def arrive(_: Session) -> str:
        return code

    return Visit(server.options, arrive)


def _server_lines(servers: Servers) -> list[tuple[str, Input]]:
    return [
        ("Server", line_input(_LONGEST, servers.address, hint="HOST:PORT")),
        ("Password", line_input(_LONGEST, hint="if the server has one", secret=True)),
    ]
