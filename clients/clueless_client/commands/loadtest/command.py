"""`clueless loadtest`: measures a server under many games at once."""

import math
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared.running import (
    AsJson,
    reporting_errors,
    say_json,
    with_connect_options,
)
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless_client.commands.loadtest.plan import Plan
    from clueless_client.commands.loadtest.target import Target


def _finite(seconds: float) -> float:
    if not math.isfinite(seconds):
        raise typer.BadParameter("It must be a number of seconds.")
    return seconds


@with_connect_options
def loadtest(
    options: ConnectOptions,
    games: Annotated[int, typer.Option(min=1, help="How many four-seat games go on at once.")] = 20,
    think: Annotated[
        float,
        typer.Option(
            min=0, callback=_finite, help="Seconds between a game's actions; 0: flat out."
        ),
    ] = 1,
    duration: Annotated[
        float, typer.Option(min=0.1, callback=_finite, help="Seconds to measure for.")
    ] = 30,
    game_length: Annotated[
        int, typer.Option(min=1, help="How many actions a game lasts, on average.")
    ] = 200,
    connections: Annotated[
        int, typer.Option(min=1, help="How many gRPC connections the guests share.")
    ] = 16,
    url: Annotated[
        list[str] | None,
        typer.Option(
            metavar="http://HOST:PORT",
            help="Play as browsers do, over WebSockets, in place of --server. "
            "Each --url gets a process, and a share of the games.",
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Measure a server of your own under many games at once.

    Start the server with --no-rate-limits. Each seat is a new guest with its own stream, and a
    finished game is replaced. The exit status is 1 if a call failed or an action was lost.
    """
    from clueless_client.commands.loadtest.plan import Plan
    from clueless_client.commands.loadtest.processes import run_quickly

    plan = Plan(
        games=games,
        think=think,
        duration=duration,
        game_length=game_length,
        connections=1 if url else connections,
    )
    with reporting_errors():
        try:
            succeeded = run_quickly(_load(options, url or [], plan, as_json))
        except KeyboardInterrupt:
            raise typer.Exit(130) from None
    raise typer.Exit(0 if succeeded else 1)


async def _targets(options: ConnectOptions, urls: list[str], games: int) -> list["Target"]:
    from clueless_client.commands.loadtest.processes import make_room_for_sockets
    from clueless_client.commands.loadtest.target import Target
    from clueless_client.commands.shared.running import notify
    from clueless_client.connection.connecting import check_certificate, open_client
    from clueless_client.library.web_connection import read_url

    if urls:
        try:
            pages = [str(read_url(url)) for url in urls[:games]]
        except ValueError as error:
            raise Problem(str(error)) from None
        if options.ca_file:
            check_certificate(options.ca_file)
        make_room_for_sockets(math.ceil(games / len(pages)))
        return [Target(page, False, options.ca_file, options.password) for page in pages]
    # There is no default, because the last server played on may belong to someone else.
    if options.server in (None, "", PRIVATE):
        raise Problem("Name the server to put under load, with --server HOST:PORT or --url URL.")
    async with open_client(options, notify) as (client, server, _):
        tls = server.startswith("tls://")
        return [Target(client.address, tls, options.ca_file, options.password)]


async def _load(options: ConnectOptions, urls: list[str], plan: "Plan", as_json: bool) -> bool:
    import asyncio

    from rich.console import Console

    from clueless_client.commands.loadtest import report
    from clueless_client.commands.loadtest.plan import SEATS
    from clueless_client.commands.loadtest.processes import Share
    from clueless_client.commands.loadtest.progress import ProgressLine
    from clueless_client.commands.loadtest.run import LoadTest, Phase

    def enter(phase: Phase) -> None:
        progress.enter(phase)
        if as_json and phase != "opening" and test.tally.opened == own_plan.games:
            say_json({"phase": phase, "games": plan.games, "streams": plan.games * SEATS})

    async def start_together() -> None:
        for share in shares:
            await share.wait_until_open()
        for share in shares:
            share.measure()

    target, *others = await _targets(options, urls, plan.games)
    own_plan, *other_plans = plan.split(1 + len(others))
    shares = [Share(*each) for each in zip(others, other_plans, strict=True)]
    progress = ProgressLine(own_plan)
    test = LoadTest(own_plan, target.connect, target.password, enter)
    showing = None if as_json else asyncio.create_task(progress.show(test.tally))
    try:
        await test.run(start_together)
    except BaseException:
        for share in shares:
            share.stop()
        raise
    finally:
        for share in shares:
            test.tally.merge(await share.result())
        if showing:
            showing.cancel()
            await asyncio.wait([showing])
        if test.tally.seconds and as_json:
            say_json(report.figures(test.tally))
        elif test.tally.seconds:
            Console(highlight=False).print(report.summary(test.tally))
    return not (test.tally.failures or test.tally.lost)
