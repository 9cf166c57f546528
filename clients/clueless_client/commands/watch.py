"""`clueless watch`: follows a game as a spectator."""

from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def watch(options: ConnectOptions, code: flags.CodeOrLink, plain: flags.Plain = False) -> None:
    """Follow a game as a spectator."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.commands.shared.invitation import locate
    from clueless_client.connection.session import GameRequest

    options, code, hosting = locate(options, code)

    async def enter_game(session: "Session") -> str:
        return (await session.client.get_view(code)).view.table.code

    open_game(GameRequest(options, enter_game, hosting), plain=plain)
