"""Where every interactive command hands over to a front end."""

import os
import sys
from dataclasses import replace

from clueless.v1.view_pb2 import Replay
from clueless_client.commands.shared.running import notify, run
from clueless_client.connection.choosing import needs_name
from clueless_client.connection.connecting import connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.session import Visit


def has_full_screen(*, plain: bool) -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return on_terminal and not plain and os.environ.get("TERM") != "dumb"


def open_home(options: ConnectOptions) -> None:
    from clueless_client.tui import launch

    run(launch.open_home(options))


def sit_down(visit: Visit, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui import launch

        run(launch.sit_down(visit))
    else:
        run(_sit_plainly(visit))


def step_through(replay: Replay, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui.launch import step_through
    else:
        from clueless_client.plain.replay import step_through

    run(step_through(replay))


async def _sit_plainly(visit: Visit) -> None:
    from clueless_client.plain.table_loop import ask_name, sit
    from clueless_client.plain.terminal import Terminal

    terminal = Terminal()
    options = visit.options
    if terminal.interactive and needs_name(options):
        options = replace(options, name=await ask_name(terminal))
    async with connect(options, notify, lan=visit.lan, advertise=visit.advertise) as session:
        await sit(session, await visit.arrive(session), terminal)
