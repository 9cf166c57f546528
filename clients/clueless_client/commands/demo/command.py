"""`clueless demo`: shows a game between bots."""

from typing import Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import reporting_errors, run, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def demo(
    options: ConnectOptions,
    edition: flags.EditionName = "",
    players: flags.Players = None,
    bots: flags.Level = "medium",
    no_deck: flags.NoDeck = False,
    teams: flags.Teams = False,
    house_rules: flags.HouseRules = None,
    bot_pause: flags.BotPause = 0.4,
    as_json: Annotated[
        bool, typer.Option("--json", help="Play at full speed, and print one JSON object a line.")
    ] = False,
) -> None:
    """Watch bots play a whole game."""
    from clueless_client.commands.demo.bot_game import run_demo
    from clueless_client.presenter.game_options import GameOptions, read_level

    with reporting_errors():
        level = read_level(bots)
        game_options = GameOptions(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            house_rules=tuple(house_rules or ()),
            clock_seconds=0,
            private=True,
            bot_pause=0 if as_json else bot_pause,
        )
    run(run_demo(options, game_options, players, level, as_json=as_json))
