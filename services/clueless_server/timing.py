"""The wall clock, and work that repeats or runs in the background."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless_server.logs import describe, log


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Background:
    """Tasks that nobody awaits. They are kept alive, their faults logged, and ended together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.start(forever())

    async def aclose(self) -> None:
        # A library may swallow a cancellation that meets one of its own time-outs.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.2)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # An outage is logged once, where readiness is judged, and not by all the work that it stops.
    if not isinstance(error, RedisError | Refused | TimeoutError):
        log.error("background work failed", error=describe(error))
