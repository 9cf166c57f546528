"""`clueless play`: starts a game against bots."""

from dataclasses import replace
from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import reporting_errors, with_connect_options
from clueless_client.connection.options import PRIVATE, ConnectOptions, Hosting

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def play(
    options: ConnectOptions,
    players: flags.Players = None,
    bots: flags.Level = "easy",
    character: flags.Character = "",
    edition: flags.EditionName = "",
    no_deck: flags.NoDeck = False,
    teams: flags.Teams = False,
    assist: flags.AssistName = "seen",
    bot_pause: flags.BotPause = 1.0,
    plain: flags.Plain = False,
    house_rules: flags.HouseRules = None,
) -> None:
    """Play against bots, at once."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.connection.session import GameRequest
    from clueless_client.presenter.game_options import (
        GameOptions,
        edition_file,
        read_level,
        start_against_bots,
    )

    with reporting_errors():
        level = read_level(bots)
        game_options = GameOptions(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            house_rules=tuple(house_rules or ()),
            assist=assist,
            private=True,
            bot_pause=bot_pause,
            character=character,
        )

    async def enter_game(session: "Session") -> str:
        return await start_against_bots(session.client, game_options, players, level)

    options = replace(options, server=options.server or PRIVATE)
    hosting = Hosting(edition_file=edition_file(edition))
    open_game(GameRequest(options, enter_game, hosting), plain=plain)
