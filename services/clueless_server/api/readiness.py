"""Whether this gateway can serve, for health checks, probes, metrics and the log."""

import time
from collections.abc import Awaitable, Callable

from clueless_server import metrics
from clueless_server.logs import log

# A dependency that has not answered for this long is down.
SILENCE_SECONDS = 3.0
# An event loop that has not run `update` for this long is stuck.
STUCK_SECONDS = 30.0


class Readiness:
    def __init__(self) -> None:
        self.ready = False
        # Each of these is told whenever `ready` changes.
        self.listeners: list[Callable[[bool], Awaitable[None]]] = []
        self._last_seen = {"Redis": 0.0, "a Ray worker": 0.0}
        self._updated = time.monotonic()
        self._was_ready = False
        self._closing = False

    def saw_redis(self) -> None:
        self._last_seen["Redis"] = time.monotonic()

    def saw_worker(self) -> None:
        self._last_seen["a Ray worker"] = time.monotonic()

    @property
    def alive(self) -> bool:
        return time.monotonic() - self._updated < STUCK_SECONDS

    async def update(self) -> None:
        self._updated = now = time.monotonic()
        missing = [part for part, at in self._last_seen.items() if now - at > SILENCE_SECONDS]
        ready = not missing and not self._closing
        if self.ready and missing:
            log.warning("not ready", waiting_for=" and ".join(missing))
        elif ready and not self.ready and self._was_ready:
            log.warning("ready again")
        changed = ready != self.ready or not self._was_ready
        self.ready = ready
        self._was_ready |= ready
        metrics.READY.set(ready)
        if changed:
            for listener in self.listeners:
                await listener(ready)

    async def close(self) -> None:
        self._closing = True
        await self.update()
