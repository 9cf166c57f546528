"""`clueless demo`."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import connects, reporting, run
from clueless_client.connection.options import ConnectOptions


@connects
def demo(
    options: ConnectOptions,
    edition: flags.EditionName = "",
    players: flags.Players = None,
    bots: flags.Level = "medium",
    no_deck: flags.NoDeck = False,
    teams: flags.Teams = False,
    bot_pause: flags.BotPause = 0.4,
    as_json: Annotated[
        bool, typer.Option("--json", help="Play at full speed, and print one JSON object a line.")
    ] = False,
) -> None:
    """Watch bots play a whole game."""
    from clueless_client.commands.demo.bot_game import exhibit
    from clueless_client.presenter.game_options import Wishes, read_level

    with reporting():
        level = read_level(bots)
        wishes = Wishes(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            clock_seconds=0,
            private=True,
            bot_pause=0 if as_json else bot_pause,
        )
    run(exhibit(options, wishes, players, level, as_json=as_json))
