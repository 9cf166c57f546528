"""`clueless quick`: joins a quick match."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def quick(
    options: ConnectOptions,
    edition: flags.EditionName = "",
    plain: flags.Plain = False,
    rated: Annotated[
        bool, typer.Option("--rated", help="Wait for accounts with ratings near yours, not bots.")
    ] = False,
) -> None:
    """Play with whoever else is waiting, and bots."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.connection.session import GameRequest
    from clueless_client.presenter.game_options import LOOKING_FOR_RATED, find_match, read_edition

    async def enter_game(session: "Session") -> str:
        chosen = read_edition(edition, await session.client.list_editions())
        return await find_match(session.client, chosen.id, rated=rated)

    waiting = LOOKING_FOR_RATED if rated else ""
    open_game(GameRequest(options, enter_game, waiting=waiting), plain=plain)
