"""Runs a share of a load test in another process, since one can hold only so many sockets."""

import asyncio
import multiprocessing
import signal
import sys
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from clueless.refusal import Refused
from clueless_client.commands.loadtest.plan import SEATS, Plan
from clueless_client.commands.loadtest.run import LoadTest
from clueless_client.commands.loadtest.tally import Tally
from clueless_client.commands.loadtest.target import Target
from clueless_client.problem import Problem

T = TypeVar("T")

# These are for the calls in flight, and for Python itself.
_SPARE_FILES = 200
_OPENED, _MEASURE, _STOP = "opened", "measure", "stop"


def run_quickly(work: Coroutine[Any, Any, T]) -> T:
    if sys.platform == "win32":
        return asyncio.run(work)
    import uvloop

    return uvloop.run(work)


def make_room_for_sockets(games: int) -> None:
    """Raises this process's limit on open files, which its children inherit."""
    if sys.platform == "win32":
        return
    import resource

    needed = games * SEATS + _SPARE_FILES
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        if allowed != resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), most))
    except (ValueError, OSError):
        raise Problem(
            f"{games:,} games take {needed:,} open files, which is more than one process may have. "
            "Give --url several times: each gets a process, and a share of the games."
        ) from None


class Share:
    """It opens its games at once, and then waits to be told to measure."""

    def __init__(self, target: Target, plan: Plan) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_run_share, args=(far_end, target, plan))
        self._process.start()
        far_end.close()
        reader = ThreadPoolExecutor(1)
        self._first, self._last = reader.submit(self._receive), reader.submit(self._receive)
        reader.shutdown(wait=False)

    async def wait_until_open(self) -> None:
        if isinstance(report := await asyncio.shield(asyncio.wrap_future(self._first)), Problem):
            raise report

    def measure(self) -> None:
        self._send(_MEASURE)

    def stop(self) -> None:
        self._send(_STOP)

    async def result(self) -> Tally:
        """Waits for the process to end. One that gave no tally counts as an error."""
        report = await asyncio.shield(asyncio.wrap_future(self._last))
        await asyncio.to_thread(self._process.join)
        if isinstance(report, Tally):
            return report
        tally = Tally()
        tally.failures[str(report)] += 1
        return tally

    def _send(self, order: str) -> None:
        with suppress(OSError):
            self._pipe.send(order)

    def _receive(self) -> object:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            return Problem("One of the load test's processes ended early.")


def _run_share(pipe: Connection, target: Target, plan: Plan) -> None:
    # Ctrl-C reaches every process, but the first one says when to stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    report = run_quickly(_play_share(pipe, target, plan))
    with suppress(OSError):
        pipe.send(report)


async def _play_share(pipe: Connection, target: Target, plan: Plan) -> Tally | Problem:
    loop, told = asyncio.get_running_loop(), asyncio.Event()

    async def wait_for_the_others() -> None:
        pipe.send(_OPENED)
        await told.wait()

    def obey() -> None:
        with suppress(EOFError, OSError):
            while pipe.recv() == _MEASURE:
                loop.call_soon_threadsafe(told.set)
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(running.cancel)

    test = LoadTest(plan, target.connect, target.password, lambda _: None)
    running = asyncio.create_task(test.run(wait_for_the_others))
    threading.Thread(target=obey, daemon=True).start()
    try:
        await running
    except (Refused, Problem) as failure:
        return Problem(str(failure))
    except asyncio.CancelledError:
        pass  # The tally covers the time until now.
    return test.tally
