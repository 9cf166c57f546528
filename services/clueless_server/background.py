"""Tasks that run in the background, once or again and again."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless_server.logs import describe, log


class Background:
    """Keeps tasks that nobody awaits alive, logs their faults, and ends them together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def repeat(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` now, and again `seconds` after each run ends, even if that run failed."""

        async def forever() -> None:
            while True:
                try:
                    await work()
                except Exception as error:
                    _report(error)
                await asyncio.sleep(seconds)

        self.start(forever())

    async def aclose(self) -> None:
        # A library may swallow a cancellation that coincides with one of its own time-outs.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.2)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _report(error)


def _report(error: BaseException) -> None:
    # The readiness check logs an outage once, so the many tasks that it stops stay quiet.
    if not isinstance(error, RedisError | Refused | TimeoutError):
        log.error("background work failed", error=describe(error))
