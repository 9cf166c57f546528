"""Where every interactive command hands over to a front end."""

import os
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from clueless.v1.view_pb2 import Replay
from clueless_client.commands.running import notify, run
from clueless_client.connecting import Session, connect, needs_name
from clueless_client.options import ConnectOptions


@dataclass(frozen=True)
class Visit:
    """What a command wants: to connect, get to a game, and stay at its table."""

    options: ConnectOptions
    # Creates, joins or finds the game, and returns its code. It may raise Refused or Problem.
    arrive: Callable[[Session], Awaitable[str]]
    lan: bool = False
    advertise: str | None = None


def has_full_screen(*, plain: bool) -> bool:
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return on_terminal and not plain and os.environ.get("TERM") != "dumb"


def open_home(options: ConnectOptions) -> None:
    from clueless_client import tui

    run(tui.open_home(options))


def sit_down(visit: Visit, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client import tui

        run(tui.sit_down(visit))
    else:
        run(_sit_plainly(visit))


def step_through(replay: Replay, *, plain: bool) -> None:
    if has_full_screen(plain=plain):
        from clueless_client.tui import step_through
    else:
        from clueless_client.plain import step_through

    run(step_through(replay))


async def _sit_plainly(visit: Visit) -> None:
    from clueless_client.plain import Terminal, ask_name, sit

    terminal = Terminal()
    options = visit.options
    if terminal.interactive and needs_name(options):
        options = replace(options, name=await ask_name(terminal))
    async with connect(options, notify, lan=visit.lan, advertise=visit.advertise) as session:
        await sit(session, await visit.arrive(session), terminal)
