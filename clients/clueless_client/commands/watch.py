"""`clueless watch`: follows a game as a spectator."""

from dataclasses import replace
from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import connects, reporting
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@connects
def watch(options: ConnectOptions, code: flags.Code, plain: flags.Plain = False) -> None:
    """Follow a game as a spectator."""
    from clueless_client.commands.shared.front_end import sit_down
    from clueless_client.connection.choosing import locate
    from clueless_client.connection.session import Visit

    async def arrive(session: "Session") -> str:
        return (await session.client.get_view(code)).view.table.code

    with reporting():
        options = replace(locate(options, code), name=options.name)
    sit_down(Visit(options, arrive), plain=plain)
