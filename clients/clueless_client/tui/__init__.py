"""The full-screen client."""

from functools import partial

from clueless.v1.view_pb2 import Replay
from clueless_client.commands.running import say
from clueless_client.front_end import Visit
from clueless_client.options import ConnectOptions
from clueless_client.problem import Problem
from clueless_client.tui import journeys
from clueless_client.tui.app import CluelessApp, Journey

__all__ = ["open_home", "sit_down", "step_through"]


async def open_home(options: ConnectOptions) -> None:
    await _run(partial(journeys.from_home, options=options))


async def sit_down(visit: Visit) -> None:
    await _run(partial(journeys.straight_to, visit=visit))


async def step_through(replay: Replay) -> None:
    await _run(partial(journeys.through, replay=replay))


async def _run(journey: Journey) -> None:
    app = CluelessApp(journey)
    try:
        await app.run_async()
        await app.cleared_up()
    finally:
        for farewell in app.farewells.values():
            say(farewell)
    if app.return_code:
        raise Problem("The full-screen client failed. Your games are kept; --plain can play them.")
