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
# small batches are sent no closer together than the spacing. Each gateway makes calls of its own,
# so the spacing is multiplied by their number, up to a limit.
BUSY_GAMES = 50
SPACING_SECONDS = 0.025
MAX_SPACING_SECONDS = 0.1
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
        self._called_at = self._counting_since = 0.0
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
        spacing = min(SPACING_SECONDS * max(self._count_gateways(), 1), MAX_SPACING_SECONDS)
        return self._called_at + spacing - time.monotonic()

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
