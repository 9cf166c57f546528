"""Keeps what is known of Redis fresh, but only while something uses it."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from copy import copy

from redis.exceptions import RedisError

from clueless_server.background import Background

# Callers who do not wait would otherwise ask a failing server again and again.
_RETRY_SECONDS = 0.2


class Refresher:
    """Runs `refresh` once at a time, in the background, when its result is `period` seconds old.

    A caller waits for it only if the result is `stale_after` seconds old, or there is none.
    """

    def __init__(
        self,
        background: Background,
        refresh: Callable[[], Awaitable[None]],
        *,
        period: float,
        stale_after: float,
    ) -> None:
        # This is set from a failure until the next refresh that succeeds.
        self.failure: RedisError | None = None
        self._background = background
        self._refresh = refresh
        self._period = period
        self._stale_after = stale_after
        self._ended = -math.inf
        self._task: asyncio.Task[None] | None = None

    async def ensure(self, *, fail_fast: bool = False) -> None:
        """Raises the failure, if there is one. With `fail_fast`, it waits for no new attempt."""
        age = time.monotonic() - self._ended
        must_wait = not fail_fast if self.failure else age >= self._stale_after
        if must_wait:
            await self.run()
        elif age > (_RETRY_SECONDS if self.failure else self._period):
            self.start()
        if self.failure:
            # An exception that is raised many times would collect all their tracebacks.
            raise copy(self.failure)

    async def run(self) -> None:
        await asyncio.wait([self.start()])

    def start(self) -> asyncio.Task[None]:
        if self._task is None or self._task.done():
            self._task = self._background.start(self._attempt())
        return self._task

    def hurry(self) -> None:
        """Says that the result may be wrong."""
        if time.monotonic() - self._ended > _RETRY_SECONDS:
            self.start()

    async def _attempt(self) -> None:
        try:
            await self._refresh()
        except RedisError as error:
            self.failure = error
        except Exception as error:
            self.failure = RedisError(f"its answer made no sense ({type(error).__name__})")
            raise
        else:
            self.failure = None
        finally:
            self._ended = time.monotonic()
