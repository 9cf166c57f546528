"""`clueless host`: opens a lobby for friends."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.lan import check_lan
from clueless_client.commands.shared.running import reporting_errors, with_connect_options
from clueless_client.connection.options import ConnectOptions, Hosting

if TYPE_CHECKING:
    from clueless_client.connection.session import Session


@with_connect_options
def host(
    options: ConnectOptions,
    edition: flags.EditionName = "",
    no_deck: flags.NoDeck = False,
    teams: flags.Teams = False,
    clock: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Time for a turn: 90s, 12h, none.  [default: 3m]"),
    ] = None,
    assist: flags.AssistName = "seen",
    private: Annotated[
        bool, typer.Option("--private", help="Keep it out of the listings: join by code only.")
    ] = False,
    no_spectators: Annotated[
        bool, typer.Option("--no-spectators", help="Let only the players see the game.")
    ] = False,
    character: flags.Character = "",
    bot_pause: flags.BotPause = 1.0,
    lan: flags.Lan = False,
    advertise: flags.Advertise = None,
    plain: flags.Plain = False,
    house_rules: flags.HouseRules = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Count it for ratings: accounts only, and no bots.")
    ] = False,
) -> None:
    """Open a game for friends to join."""
    from clueless_client.commands.shared.front_end import open_game
    from clueless_client.connection.session import GameRequest
    from clueless_client.presenter.game_options import (
        GameOptions,
        edition_file,
        open_lobby,
        read_clock,
    )

    with reporting_errors():
        check_lan(options, lan)
        game_options = GameOptions(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            house_rules=tuple(house_rules or ()),
            clock_seconds=None if clock is None else read_clock(clock),
            assist=assist,
            private=private,
            no_spectators=no_spectators,
            rated=rated,
            bot_pause=bot_pause,
            character=character,
        )

    async def enter_game(session: "Session") -> str:
        return await open_lobby(session.client, game_options)

    hosting = Hosting(lan=lan, advertise=advertise, edition_file=edition_file(edition))
    open_game(GameRequest(options, enter_game, hosting), plain=plain)
