"""`clueless quick`: joins a quick match."""

from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import connects
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@connects
def quick(
    options: ConnectOptions, edition: flags.EditionName = "", plain: flags.Plain = False
) -> None:
    """Play with whoever else is waiting, and bots."""
    from clueless_client.commands.shared.front_end import sit_down
    from clueless_client.connection.session import Visit
    from clueless_client.presenter.game_options import read_edition

    async def arrive(session: "Session") -> str:
        chosen = read_edition(edition, await session.client.list_editions())
        return await session.client.quick_match(chosen.id)

    sit_down(Visit(options, arrive), plain=plain)
