"""The commands that lead to a table."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands import flags
from clueless_client.commands.running import connects, reporting
from clueless_client.options import PRIVATE, ConnectOptions
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.connecting import Session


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
    from clueless_client.front_end import Visit, sit_down
    from clueless_client.game.setting_up import Wishes, read_level, start_against_bots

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


@connects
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
    character: flags.Character = "",
    bot_pause: flags.BotPause = 1.0,
    lan: flags.Lan = False,
    advertise: flags.Advertise = None,
    plain: flags.Plain = False,
) -> None:
    """Open a game for friends to join."""
    from clueless_client.front_end import Visit, sit_down
    from clueless_client.game.setting_up import Wishes, open_lobby, read_clock

    with reporting():
        _check_lan(options, lan)
        wishes = Wishes(
            edition=edition,
            no_deck=no_deck,
            teams=teams,
            clock_seconds=None if clock is None else read_clock(clock),
            assist=assist,
            private=private,
            bot_pause=bot_pause,
            character=character,
        )

    async def arrive(session: "Session") -> str:
        return await open_lobby(session.client, wishes)

    sit_down(Visit(options, arrive, lan, advertise), plain=plain)


@connects
def join(
    options: ConnectOptions,
    code: flags.Code,
    character: flags.Character = "",
    team: Annotated[int | None, typer.Option(min=1, max=2, help="In team play, 1 or 2.")] = None,
    plain: flags.Plain = False,
) -> None:
    """Take a seat in a friend's game."""
    from clueless_client.connecting import locate
    from clueless_client.front_end import Visit, sit_down
    from clueless_client.game.setting_up import read_character

    async def arrive(session: "Session") -> str:
        client = session.client
        chosen = character and read_character(character, (await client.get_edition(code)).edition)
        await client.join_game(code, character=chosen, team=team or 0)
        return code

    with reporting():
        # The game may be remembered for someone else who shares this profile.
        options = replace(locate(options, code), name=options.name)
    sit_down(Visit(options, arrive), plain=plain)


@connects
def quick(
    options: ConnectOptions, edition: flags.EditionName = "", plain: flags.Plain = False
) -> None:
    """Play with whoever else is waiting, and bots."""
    from clueless_client.front_end import Visit, sit_down
    from clueless_client.game.setting_up import read_edition

    async def arrive(session: "Session") -> str:
        chosen = read_edition(edition, await session.client.list_editions())
        return await session.client.quick_match(chosen.id)

    sit_down(Visit(options, arrive), plain=plain)


@connects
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
    from clueless_client.connecting import locate
    from clueless_client.front_end import Visit, sit_down
    from clueless_client.profile import same_name

    async def arrive(session: "Session") -> str:
        name = session.player.name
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
        with session.profile.edit() as memory:
            known = [each for each in memory.games if same_name(each.name, name)]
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

    with reporting():
        _check_lan(options, lan)
        options = locate(options, code)
    sit_down(Visit(options, arrive, lan, advertise), plain=plain)


@connects
def watch(options: ConnectOptions, code: flags.Code, plain: flags.Plain = False) -> None:
    """Follow a game as a spectator."""
    from clueless_client.connecting import locate
    from clueless_client.front_end import Visit, sit_down

    async def arrive(session: "Session") -> str:
        return (await session.client.get_view(code)).view.table.code

    with reporting():
        options = replace(locate(options, code), name=options.name)
    sit_down(Visit(options, arrive), plain=plain)


def _check_lan(options: ConnectOptions, lan: bool) -> None:
    if lan and options.server not in (None, PRIVATE):
        raise Problem("--lan runs the server on this computer, so it cannot go with --server.")
    if lan and (options.tls or options.ca_file or options.password):
        raise Problem("--lan has no TLS or password. For those, run `clueless-server serve`.")
