"""Starts the full-screen client, and prints what it leaves behind when it exits."""

from functools import partial

from clueless.v1.view_pb2 import Replay
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import GameRequest
from clueless_client.presenter.league_night import FindLeague
from clueless_client.presenter.text import clean_lines
from clueless_client.problem import Problem
from clueless_client.tui import navigation
from clueless_client.tui.app import CluelessApp, Navigator


async def open_home(options: ConnectOptions) -> None:
    await _run(partial(navigation.from_home, options=options))


async def open_game(request: GameRequest) -> None:
    await _run(partial(navigation.from_command, request=request))


async def open_league(options: ConnectOptions, find: FindLeague) -> None:
    await _run(partial(navigation.play_league, options=options, find=find))


async def show_replay(replay: Replay) -> None:
    await _run(partial(navigation.show_replay, replay=replay))


async def _run(navigator: Navigator) -> None:
    app = CluelessApp(navigator)
    try:
        await app.run_async()
        await app.wait_closed()
    finally:
        for message in app.exit_messages.values():
            print(clean_lines(message), flush=True)
    if app.return_code:
        raise Problem("The full-screen client failed. Your games are kept; --plain can play them.")
