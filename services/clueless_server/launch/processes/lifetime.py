"""Runs a role until it fails or is told to stop."""

import asyncio
import contextlib
import os
import signal
import threading
from collections.abc import Callable, Coroutine
from typing import Any

Work = Coroutine[Any, Any, None]


async def until_stopped(work: Work, *, watch_stdin: bool = False) -> None:
    """Cancels `work` at the first signal. Later ones do not cut its clearing up short."""
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(work)

    def stop() -> None:
        if not task.cancelling():
            task.cancel()

    loop.add_signal_handler(signal.SIGINT, stop)
    loop.add_signal_handler(signal.SIGTERM, stop)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup it is ignored.
        loop.add_signal_handler(signal.SIGHUP, stop)
    if watch_stdin:
        when_stdin_closes(lambda: loop.call_soon_threadsafe(stop))
    with contextlib.suppress(asyncio.CancelledError):
        await task


def when_stdin_closes(then: Callable[[], object]) -> None:
    def watch() -> None:
        with contextlib.suppress(OSError):
            while os.read(0, 4096):
                pass
        with contextlib.suppress(RuntimeError):  # The event loop may have ended already.
            then()

    threading.Thread(target=watch, name="stdin", daemon=True).start()


async def first_of(*works: Work) -> None:
    """Runs all until one returns or raises, then cancels the rest and waits for them."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()
