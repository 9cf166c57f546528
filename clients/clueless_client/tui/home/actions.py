"""The actions on Home. Each asks its questions, and returns the game or replay to open."""

from typing import Any

from textual.app import App
from textual.widgets import Input

from clueless.v1.service_pb2 import ListedGame, Listing
from clueless.v1.table_pb2 import Stage
from clueless.v1.view_pb2 import Replay
from clueless_client.connection.choosing import hosting_for
from clueless_client.connection.links import follow_link, is_link
from clueless_client.connection.options import Hosting
from clueless_client.connection.session import GameRequest, Session
from clueless_client.presenter.game_options import (
    LOOKING_FOR_RATED,
    GameOptions,
    find_match,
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
from clueless_client.tui.widgets.text import line_input

_MAX_LENGTH = 300
_RATED = "for accounts, with no bots"


async def play(app: App[Any], servers: Servers) -> GameRequest | None:
    form = settings.against_bots(servers.editions(servers.for_bots), servers.last_choices)
    if not (values := await app.push_screen_wait(form)):
        return None
    servers.last_choices = values
    game_options, players, level = (
        settings.options_in(values),
        int(values["players"]),
        values["level"],
    )

    async def enter_game(session: Session) -> str:
        return await start_against_bots(session.client, game_options, players, read_level(level))

    return GameRequest(servers.for_bots.options, enter_game)


async def host(app: App[Any], servers: Servers) -> GameRequest | None:
    async def enter_game(session: Session) -> str:
        return await open_lobby(session.client, GameOptions())

    async def enter_rated_game(session: Session) -> str:
        return await open_lobby(session.client, GameOptions(rated=True))

    here = GameRequest(servers.own.options, enter_game, Hosting(lan=True))
    picks = [Pick(here, "On this computer", "opens a port to friends on your network")]
    if servers.shared.session:
        picks.insert(
            0, Pick(GameRequest(servers.shared.options, enter_game), f"On {servers.address}")
        )
        rated = GameRequest(servers.shared.options, enter_rated_game)
        picks.append(Pick(rated, f"Rated, on {servers.address}", _RATED))
    return await app.push_screen_wait(Choose("Host a game", picks))


async def join(app: App[Any], servers: Servers) -> GameRequest | None:
    async def read(typed: str, address: str, password: str) -> GameRequest:
        if is_link(typed):
            linked, code = await follow_link(servers.for_links, typed)
            invited_to, tls = linked.server or "", bool(linked.tls)
        else:
            code, invited_to, tls = read_invitation(typed)
        if not code:
            raise Problem("Type the game's code.")
        if not (address := invited_to or address):
            raise Problem("Type the server too. It follows --server in the host's invitation.")
        session = await servers.change_to(address, password, tls=tls)
        table = (await session.client.get_view(code)).view.table
        if table.stage == Stage.STAGE_LOBBY:
            await session.client.join_game(table.code)
        return _request_for(servers.shared, table.code)

    about = "Type the code, or paste the link or the command that the host sent."
    lines = [("Code", line_input(_MAX_LENGTH)), *_server_lines(servers)]
    return await app.push_screen_wait(Entry("Join a game", about, lines, read))


async def quick_match(app: App[Any], servers: Servers) -> GameRequest | None:
    if not servers.shared.session:
        await change_server(app, servers)
    if not (session := servers.shared.session):
        return None
    editions = await session.client.list_editions()
    picks = [Pick((each.id, False), clean(each.title)) for each in editions]
    picks += [Pick((each.id, True), f"Rated: {clean(each.title)}", _RATED) for each in editions]
    if not (chosen := await app.push_screen_wait(Choose("Quick match", picks))):
        return None
    edition, rated = chosen

    async def enter_game(session: Session) -> str:
        return await find_match(session.client, edition, rated=rated)

    waiting = LOOKING_FOR_RATED if rated else ""
    return GameRequest(servers.shared.options, enter_game, waiting=waiting)


async def change_server(app: App[Any], servers: Servers) -> None:
    about = "The server on which to meet other people. One that runs on this computer is localhost."
    await app.push_screen_wait(Entry("Server", about, _server_lines(servers), servers.change_to))


async def listed_game(
    server: Server, listing: Listing.ValueType, game: ListedGame
) -> GameRequest | Replay | None:
    if server.session is None:
        return None
    client, code = server.session.client, game.table.code
    if listing == Listing.LISTING_MINE_FINISHED:
        return await client.get_replay(code)
    if listing == Listing.LISTING_OPEN:
        await client.join_game(code)
    return _request_for(server, code)


def _request_for(server: Server, code: str) -> GameRequest:
    async def enter_game(_: Session) -> str:
        return code

    return GameRequest(server.options, enter_game, hosting_for(server.options, code))


def _server_lines(servers: Servers) -> list[tuple[str, Input]]:
    return [
        ("Server", line_input(_MAX_LENGTH, servers.address, hint="HOST:PORT")),
        ("Password", line_input(_MAX_LENGTH, hint="if the server has one", secret=True)),
    ]
