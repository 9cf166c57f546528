"""`clueless join`: takes a seat in a lobby."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import connects, reporting
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@connects
def join(
    options: ConnectOptions,
    code: flags.Code,
    character: flags.Character = "",
    team: Annotated[int | None, typer.Option(min=1, max=2, help="In team play, 1 or 2.")] = None,
    plain: flags.Plain = False,
) -> None:
    """Take a seat in a friend's game."""
    from clueless_client.commands.shared.front_end import sit_down
    from clueless_client.connection.choosing import locate
    from clueless_client.connection.session import Visit
    from clueless_client.presenter.game_options import read_character

    async def arrive(session: "Session") -> str:
        client = session.client
        chosen = character and read_character(character, (await client.get_edition(code)).edition)
        await client.join_game(code, character=chosen, team=team or 0)
        return code

    with reporting():
        # The game may be remembered for someone else who shares this profile.
        options = replace(locate(options, code), name=options.name)
    sit_down(Visit(options, arrive), plain=plain)
