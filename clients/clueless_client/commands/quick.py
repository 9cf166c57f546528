"""`clueless quick`: joins a quick match."""

from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def quick(
    options: ConnectOptions, edition: flags.EditionName = "", plain: flags.Plain = False
) -> None:
    """Play with whoever else is waiting, and bots."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.connection.session import GameRequest
    from clueless_client.presenter.game_options import read_edition

    async def enter_game(session: "Session") -> str:
        chosen = read_edition(edition, await session.client.list_editions())
        return await session.client.quick_match(chosen.id)

    open_game(GameRequest(options, enter_game), plain=plain)
