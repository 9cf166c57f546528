"""The line to one actor. One call is in flight; whatever arrives meanwhile goes in the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from ray import exceptions as ray_errors

from clueless_server.actors import orders
from clueless_server.actors.dealer import MAX_BATCH
from clueless_server.actors.orders import NOT_OWNER, Order, Outcome
from clueless_server.gateway import metrics
from clueless_server.logs import describe, log
from clueless_server.timing import Background

CALL_SECONDS = 4.0

_DEATHS = (
    ray_errors.ActorDiedError,
    ray_errors.ActorUnschedulableError,
    ray_errors.NodeDiedError,
    ray_errors.OutOfMemoryError,
)
# The order may or may not have been carried out. Sending it again is safe.
_LOST = Outcome(reason=NOT_OWNER)


class Link:
    def __init__(
        self,
        background: Background,
        find: Callable[[], Awaitable[Any | None]],
        report_death: Callable[[], Awaitable[None]],
    ) -> None:
        self._background = background
        self._find = find
        self._report_death = report_death
        self._handle: Any | None = None
        self._waiting: list[tuple[Order, asyncio.Future[Outcome]]] = []
        self._pump: asyncio.Task[None] | None = None

    def send(self, order: Order) -> asyncio.Future[Outcome]:
        answered = asyncio.get_running_loop().create_future()
        self._waiting.append((order, answered))
        if self._pump is None:
            self._pump = self._background.start(self._run())
        return answered

    def close(self) -> None:
        """Stops waiting for an actor that has lost its lease."""
        if self._pump:
            self._pump.cancel()
        self._give_up()

    async def _run(self) -> None:
        try:
            while self._waiting:
                batch = self._waiting[:MAX_BATCH]
                async with asyncio.timeout(CALL_SECONDS):
                    self._handle = self._handle or await self._find()
                    if self._handle is None:
                        return
                    packed = await self._handle.submit.remote(orders.pack([o for o, _ in batch]))
                del self._waiting[: len(batch)]
                self._deliver(batch, orders.unpack_report(packed))
        except _DEATHS:
            await self._report_death()
        except (TimeoutError, ray_errors.ActorUnavailableError):
            pass  # Slow is not dead: only its lease can say that.
        except ray_errors.RayError as error:
            log.error("a call to an actor failed", error=describe(error))
        finally:
            self._give_up()

    def _deliver(
        self, batch: list[tuple[Order, asyncio.Future[Outcome]]], report: orders.Report
    ) -> None:
        for (_, answered), outcome in zip(batch, report.outcomes, strict=True):
            if not answered.done():
                answered.set_result(outcome)
        for seconds in report.commit_seconds:
            metrics.COMMIT_SECONDS.observe(seconds)

    def _give_up(self) -> None:
        waiting, self._waiting, self._pump = self._waiting, [], None
        for _, answered in waiting:
            if not answered.done():
                answered.set_result(_LOST)
