"""A gateway's calls to one game actor."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from ray import exceptions as ray_errors

from clueless_server import metrics
from clueless_server.actors import messages
from clueless_server.actors.messages import MAX_BATCH, NOT_OWNER, Reply, Request
from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.logs import describe, log

CALL_SECONDS = 4.0
# A call and its sync cost as much as ten moves do. So while this many games a second are calling,
# small batches are sent no closer together than the spacing.
BUSY_GAMES = 50
SPACING_SECONDS = 0.025
# Each gateway makes calls of its own. If they slow each other down, the spacing grows with a call's
# time. It stays within SPACING_SECONDS for each gateway, and within this limit.
MAX_SPACING_SECONDS = 0.1
SPACING_IN_CALLS = 2.5
# The time of a call is a moving average, in which the newest has this weight.
_NEWEST_WEIGHT = 1 / 8
ENOUGH_REQUESTS = 64

_DEATHS = (
    ray_errors.ActorDiedError,
    ray_errors.ActorUnschedulableError,
    ray_errors.NodeDiedError,
    ray_errors.OutOfMemoryError,
)
# The request may or may not have been applied. The router sends it again, which is safe.
_UNANSWERED = Reply(reason=NOT_OWNER)


class ActorClient:
    """`find` gives the actor's Ray handle, or None if Ray does not know it."""

    def __init__(
        self,
        background: Background,
        find: Callable[[], Awaitable[Any | None]],
        on_death: Callable[[], Awaitable[None]],
        count_gateways: Callable[[], int],
    ) -> None:
        self._count_gateways = count_gateways
        self._find = find
        self._on_death = on_death
        self._handle: Any | None = None
        self._batcher = Batcher(background, self._send_batch, MAX_BATCH, linger=self._linger)
        self._called_at = self._counting_since = self._call_seconds = 0.0
        self._callers: set[str] = set()
        self._busy = False

    def send(self, request: Request) -> asyncio.Future[Reply]:
        """The reply is NOT_OWNER if the actor cannot be reached."""
        return self._batcher.submit(request)

    def close(self) -> None:
        """Stops waiting for an actor that has lost its lease."""
        self._batcher.cancel()
        self._batcher.answer_all(_UNANSWERED)

    def _linger(self, waiting: int) -> float:
        if not self._busy or waiting >= ENOUGH_REQUESTS:
            return 0.0
        most = min(SPACING_SECONDS * self._count_gateways(), MAX_SPACING_SECONDS)
        spacing = max(SPACING_SECONDS, min(SPACING_IN_CALLS * self._call_seconds, most))
        return self._called_at + spacing - time.monotonic()

    def _time_call(self) -> None:
        # One stall must not keep the spacing wide for long.
        seconds = min(time.monotonic() - self._called_at, MAX_SPACING_SECONDS)
        self._call_seconds += _NEWEST_WEIGHT * (seconds - self._call_seconds)

    def _count_callers(self, requests: list[Request]) -> None:
        self._called_at = time.monotonic()
        if (seconds := self._called_at - self._counting_since) >= 1:
            self._busy = len(self._callers) >= BUSY_GAMES * seconds
            self._callers, self._counting_since = set(), self._called_at
        self._callers.update([code for code, _ in requests])

    async def _send_batch(self, requests: list[Request]) -> list[Reply] | None:
        self._count_callers(requests)
        replies = None
        try:
            replies = await self._call(requests)
            self._time_call()
        except _DEATHS:
            await self._on_death()
        except (TimeoutError, ray_errors.ActorUnavailableError):
            pass  # The actor may only be slow. If it is dead, its lease will lapse.
        except ray_errors.RayError as error:
            log.error("a call to an actor failed", error=describe(error))
        finally:
            if replies is None:
                # The requests queued behind this batch would fail in the same way.
                self._batcher.answer_all(_UNANSWERED)
        return replies

    async def _call(self, requests: list[Request]) -> list[Reply] | None:
        async with asyncio.timeout(CALL_SECONDS):
            self._handle = self._handle or await self._find()
            if self._handle is None:
                return None
            encoded = await self._handle.submit.remote(messages.encode(requests))
        replies, commit_seconds = messages.decode_batch_reply(encoded)
        for seconds in commit_seconds:
            metrics.COMMIT_SECONDS.observe(seconds)
        return replies
