"""`clueless join`: takes a seat in a lobby."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def join(
    options: ConnectOptions,
    code: flags.CodeOrLink,
    character: flags.Character = "",
    team: Annotated[int | None, typer.Option(min=1, max=2, help="In team play, 1 or 2.")] = None,
    plain: flags.Plain = False,
) -> None:
    """Take a seat in a friend's game."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.commands.shared.invitation import locate
    from clueless_client.connection.session import GameRequest
    from clueless_client.presenter.game_options import read_character

    options, code, hosting = locate(options, code)

    async def enter_game(session: "Session") -> str:
        client = session.client
        chosen = character and read_character(character, (await client.get_edition(code)).edition)
        await client.join_game(code, character=chosen, team=team or 0)
        return code

    open_game(GameRequest(options, enter_game, hosting), plain=plain)
