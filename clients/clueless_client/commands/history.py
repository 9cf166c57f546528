"""`clueless history`: lists a player's results."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import AsJson, say_either, with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session

_LARGEST_PAGE = 100


@with_connect_options
def history(
    options: ConnectOptions,
    player: flags.PlayerOrMe = "",
    limit: Annotated[int, typer.Option(min=1, help="The most results to list.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List a player's results, the latest first."""
    from clueless.v1.record_pb2 import GetHistoryRequest, GetHistoryResponse
    from clueless_client.commands.shared.players import find_player
    from clueless_client.commands.shared.queries import ask_server
    from clueless_client.presenter.records import history_page

    async def ask(session: "Session") -> None:
        request = GetHistoryRequest(player=player and await find_player(session.client, player))
        found = GetHistoryResponse()
        while len(found.results) < limit:
            request.page_size = min(_LARGEST_PAGE, limit - len(found.results))
            page = await session.client.call(request, GetHistoryResponse)
            found.MergeFrom(page)
            found.next_page_token = request.page_token = page.next_page_token
            if not page.next_page_token:
                break
        say_either(found, history_page(found), as_json)

    ask_server(options, ask)
