"""`clueless resume`: goes back to an unfinished game."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.lan import check_lan
from clueless_client.commands.shared.running import reporting_errors, with_connect_options
from clueless_client.connection.options import ConnectOptions, Hosting
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def resume(
    options: ConnectOptions,
    code: Annotated[
        str, typer.Argument(metavar="[CODE]", show_default=False, help="Left out, your latest.")
    ] = "",
    lan: flags.Lan = False,
    advertise: flags.Advertise = None,
    plain: flags.Plain = False,
) -> None:
    """Go back to a game of yours."""
    from clueless.v1.service_pb2 import Listing
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.connection.choosing import hosting_for, with_saved_game
    from clueless_client.connection.profile import same_name
    from clueless_client.connection.session import GameRequest

    async def enter_game(session: "Session") -> str:
        name = session.name
        if code:
            table = (await session.client.get_view(code)).view.table
            if not any(m.player_id == session.player.id and not m.left for m in table.members):
                raise Problem(
                    f"{name} has no seat in game {table.code}. "
                    "Try another --name, `clueless join` or `clueless watch`."
                )
            return code
        listed = await session.client.list_games(Listing.LISTING_MINE, page_size=100)
        codes = [each.table.code for each in listed.games]
        with session.profile.edit() as saved:
            known = [each for each in saved.games if same_name(each.name, name)]
            for each in known:
                if each.server == session.server:
                    each.over = each.code not in codes
        going = [each.code for each in known if not each.over]
        if codes:
            return next((each for each in reversed(going) if each in codes), codes[0])
        advice = "Start one with `clueless play`."
        if going:
            advice = f"For the one on another server, run `clueless resume {going[-1]}`."
        raise Problem(f"{name} has no unfinished game here. {advice}")

    with reporting_errors():
        check_lan(options, lan)
        hosting = hosting_for(options, code, Hosting(lan=lan, advertise=advertise))
        options = with_saved_game(options, code)
    open_game(GameRequest(options, enter_game, hosting), plain=plain)
