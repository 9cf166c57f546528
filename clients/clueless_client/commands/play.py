"""`clueless play`: starts a game against bots."""

from dataclasses import replace
from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.running import connects, reporting
from clueless_client.connection.options import PRIVATE, ConnectOptions

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@connects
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
) -> None:
    """Play against bots, at once."""
    from clueless_client.commands.shared.front_end import sit_down
    from clueless_client.connection.session import Visit
    from clueless_client.presenter.game_options import Wishes, read_level, start_against_bots

    with reporting():
        level = read_level(bots)
        wishes = Wishes(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            assist=assist,
            private=True,
            bot_pause=bot_pause,
            character=character,
        )

    async def arrive(session: "Session") -> str:
        return await start_against_bots(session.client, wishes, players, level)

    sit_down(Visit(replace(options, server=options.server or PRIVATE), arrive), plain=plain)
