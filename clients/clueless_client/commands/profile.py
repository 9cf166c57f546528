"""`clueless profile`: shows a player's totals, ratings and rivals."""

import shutil
from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import AsJson, say_either, with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def profile(
    options: ConnectOptions, player: flags.PlayerOrMe = "", as_json: AsJson = False
) -> None:
    """Show a player's ratings, totals and head-to-head results."""
    from clueless_client.commands.shared.players import find_player, get_profile
    from clueless_client.commands.shared.queries import ask_server
    from clueless_client.presenter.records import profile_page

    async def ask(session: "Session") -> None:
        client, pictures = session.client, session.profile.read().pictures
        found = await get_profile(client, player and await find_player(client, player))
        page = profile_page(found, shutil.get_terminal_size().columns - 1, pictures=pictures)
        say_either(found, page, as_json)

    ask_server(options, ask)
