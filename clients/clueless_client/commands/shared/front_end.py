"""Chooses the plain or the full-screen front end for a command, and starts it."""

import os
import sys
from dataclasses import replace

from clueless.v1.view_pb2 import Replay
from clueless_client.commands.shared.running import notify, run
from clueless_client.connection.choosing import needs_name
from clueless_client.connection.connecting import connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import GameRequest
from clueless_client.presenter.league_night import FindLeague


def has_full_screen(*, plain: bool) -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return on_terminal and not plain and os.environ.get("TERM") != "dumb"


def open_home(options: ConnectOptions) -> None:
    from clueless_client.tui import launch

    run(launch.open_home(options))


def open_game(request: GameRequest, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui import launch

        run(launch.open_game(request))
    else:
        run(_open_game_plainly(request))


def open_league(options: ConnectOptions, find: FindLeague, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui import launch

        run(launch.open_league(options, find))
    else:
        run(_open_league_plainly(options, find))


def show_replay(replay: Replay, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui.launch import show_replay
    else:
        from clueless_client.plain.replay import show_replay

    run(show_replay(replay))


async def _open_league_plainly(options: ConnectOptions, find: FindLeague) -> None:
    from clueless_client.plain.league import play_league
    from clueless_client.plain.terminal import Terminal

    async with connect(options, notify) as session:
        await play_league(session, await find(session), Terminal())


async def _open_game_plainly(request: GameRequest) -> None:
    from clueless_client.plain.table_loop import ask_name, show_table
    from clueless_client.plain.terminal import Terminal

    terminal = Terminal()
    options = request.options
    if terminal.interactive and needs_name(options):
        options = replace(options, name=await ask_name(terminal))
    async with connect(options, notify, request.hosting) as session:
        if request.waiting:
            notify(f"{request.waiting} Ctrl-C gives up.")
        await show_table(session, await request.enter_game(session), terminal)
