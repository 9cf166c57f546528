"""`clueless leaderboard`: lists an edition's rated players."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import AsJson, say_either, with_connect_options
from clueless_client.connection.options import ConnectOptions
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def leaderboard(
    options: ConnectOptions,
    edition: flags.EditionName = "",
    page: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="Which page.")] = 1,
    page_size: Annotated[
        int, typer.Option(min=1, max=100, metavar="N", help="How many players a page has.")
    ] = 20,
    as_json: AsJson = False,
) -> None:
    """List the rated players, the best first."""
    from clueless.v1.record_pb2 import GetLeaderboardRequest, GetLeaderboardResponse
    from clueless_client.commands.shared.queries import ask_server
    from clueless_client.presenter.game_options import read_edition
    from clueless_client.presenter.records import leaderboard_page

    async def ask(session: "Session") -> None:
        chosen = read_edition(edition, await session.client.list_editions())
        request = GetLeaderboardRequest(edition=chosen.id, page=page, page_size=page_size)
        board = await session.client.call(request, GetLeaderboardResponse)
        if board.players and page > board.pages and not as_json:
            raise Problem(f"There is no page {page}. The last is page {board.pages}.")
        say_either(board, leaderboard_page(board, chosen.title, page, session.player.id), as_json)

    ask_server(options, ask)
