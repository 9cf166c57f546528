"""`clueless loadtest`: measures a server under many games at once."""

import math
import sys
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
        int, typer.Option(min=1, help="How many connections the guests share.")
    ] = 16,
    as_json: AsJson = False,
) -> None:
    """Measure a server of your own under many games at once.

    Start the server with --no-rate-limits. Each seat is a new guest with its own stream, and a
    finished game is replaced. The exit status is 1 if a call failed or an action was lost.
    """
    from clueless_client.commands.loadtest.plan import Plan

    if sys.platform == "win32":
        from asyncio import run
    else:
        from uvloop import run

    plan = Plan(
        games=games,
        think=think,
        duration=duration,
        game_length=game_length,
        connections=connections,
    )
    with reporting_errors():
        # There is no default, because the last server played on may belong to someone else.
        if options.server in (None, "", PRIVATE):
            raise Problem("Name the server to put under load, with --server HOST:PORT.")
        try:
            succeeded = run(_load(options, plan, as_json))
        except KeyboardInterrupt:
            raise typer.Exit(130) from None
    raise typer.Exit(0 if succeeded else 1)


async def _load(options: ConnectOptions, plan: "Plan", as_json: bool) -> bool:
    import asyncio

    from rich.console import Console

    from clueless.v1.refusal_pb2 import Reason
    from clueless_client.commands.loadtest import report
    from clueless_client.commands.loadtest.plan import SEATS
    from clueless_client.commands.loadtest.progress import ProgressLine
    from clueless_client.commands.loadtest.run import LoadTest, Phase
    from clueless_client.commands.shared.running import notify
    from clueless_client.connection.connecting import open_client
    from clueless_client.library.client import Client

    async with open_client(options, notify) as (client, server, _):
        address, tls = client.address, server.startswith("tls://")

    def connect(retry_for: float) -> Client:
        client = Client(address, tls=tls, ca_file=options.ca_file, patience=retry_for)
        # The test counts these refusals, and backs off from them in its own way.
        client._connection.retryable -= {Reason.REASON_SERVER_FULL}
        return client

    def enter(phase: Phase) -> None:
        progress.enter(phase)
        if as_json and phase != "opening" and test.tally.opened == plan.games:
            say_json({"phase": phase, "games": plan.games, "streams": plan.games * SEATS})

    progress = ProgressLine(plan)
    test = LoadTest(plan, connect, options.password, enter)
    showing = None if as_json else asyncio.create_task(progress.show(test.tally))
    try:
        await test.run()
    finally:
        if showing:
            showing.cancel()
            await asyncio.wait([showing])
        if test.tally.seconds and as_json:
            say_json(report.figures(test.tally))
        elif test.tally.seconds:
            Console(highlight=False).print(report.summary(test.tally))
    return not (test.tally.failures or test.tally.lost)
