"""Starting the full-screen client, and printing what it leaves behind when it exits."""

from functools import partial

from clueless.v1.view_pb2 import Replay
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Visit
from clueless_client.presenter.text import clean_lines
from clueless_client.problem import Problem
from clueless_client.tui import navigation
from clueless_client.tui.app import CluelessApp, Journey


async def open_home(options: ConnectOptions) -> None:
    await _run(partial(navigation.from_home, options=options))


async def sit_down(visit: Visit) -> None:
    await _run(partial(navigation.straight_to, visit=visit))


async def step_through(replay: Replay) -> None:
    await _run(partial(navigation.through, replay=replay))


async def _run(journey: Journey) -> None:
    app = CluelessApp(journey)
    try:
        await app.run_async()
        await app.cleared_up()
    finally:
        for farewell in app.farewells.values():
            print(clean_lines(farewell), flush=True)
    if app.return_code:
        raise Problem("The full-screen client failed. Your games are kept; --plain can play them.")
