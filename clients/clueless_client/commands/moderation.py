"""`clueless mute`, `unmute`, `block`, `unblock` and `report`."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import (
    AsJson,
    say_either,
    with_connect_options,
)
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


def _relating(verb: str, about: str) -> Callable[..., None]:
    def command(options: ConnectOptions, player: flags.Player, as_json: AsJson = False) -> None:
        from clueless_client.commands.shared.players import find_player
        from clueless_client.commands.shared.queries import ask_server
        from clueless_client.presenter import moderation

        async def ask(session: "Session") -> None:
            account = await moderation.get_account(session.client)
            chosen = [*account.muted, *account.blocked] if verb.startswith("un") else []
            player_id = await find_player(session.client, player, chosen)
            say_either(*await moderation.relate(session.client, verb, player_id), as_json)

        ask_server(options, ask)

    command.__name__, command.__doc__ = verb, about
    return with_connect_options(command)


mute = _relating("mute", "Hide a player's chat. They are not told.")
unmute = _relating("unmute", "See a muted player's chat again.")
block = _relating("block", "Hide a player's chat, and never be matched with them.")
unblock = _relating("unblock", "Undo a block.")


@with_connect_options
def report(
    options: ConnectOptions,
    player: flags.Player,
    reason: Annotated[
        str, typer.Argument(metavar="REASON", show_default=False, help="What they did, in quotes.")
    ],
    game: Annotated[
        str, typer.Option(metavar="CODE", show_default=False, help="Attach this game's chat.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Report a player to the server's operator."""
    from clueless_client.commands.shared.players import find_player, people_at
    from clueless_client.commands.shared.queries import ask_server
    from clueless_client.connection.choosing import with_saved_game
    from clueless_client.presenter import moderation

    async def ask(session: "Session") -> None:
        client = session.client
        present = people_at((await client.get_view(game)).view.table) if game else []
        player_id = await find_player(client, player, present)
        say_either(*await moderation.report(client, player_id, reason, game), as_json)

    if game:
        options = replace(with_saved_game(options, game), name=options.name)
    ask_server(options, ask)
