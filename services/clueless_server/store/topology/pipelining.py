"""Lets a rush of calls to one primary share round trips.

Calls that queued for a connection would time out there. That counts as a failure of Redis, after
which every watched game is read again, and so the rush would never end.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from copy import copy
from itertools import chain, islice
from typing import Any

from redis import exceptions as errors

from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.store.topology.partitions import Call

# A round trip costs several times what a call in it does, so few callers get one of their own.
AT_ONCE = 2
MAX_SHARED_CALLS = 128

Send = Callable[[Sequence[Call]], Awaitable[list[Any]]]


class Pipeliner:
    """A few callers get a round trip each. Those who come meanwhile share the next."""

    def __init__(self, background: Background, send: Send) -> None:
        self._send = send
        self._alone = 0
        self._shared = Batcher(background, self._send_shared, MAX_SHARED_CALLS, size_of=len)

    async def send(self, calls: Sequence[Call]) -> list[Any]:
        if self._alone >= AT_ONCE:
            replies = await self._shared.submit(calls)
            if isinstance(replies, Exception):
                # An exception that is raised many times would collect all their tracebacks.
                raise copy(replies)
            return replies
        self._alone += 1
        try:
            return await self._send(calls)
        finally:
            self._alone -= 1

    async def _send_shared(
        self, groups: list[Sequence[Call]]
    ) -> list[list[Any] | Exception] | None:
        try:
            replies = iter(await self._send(list(chain.from_iterable(groups))))
        except Exception as error:
            # Those who are still waiting would each take as long to fail.
            self._shared.answer_all(error)
            return None
        except asyncio.CancelledError:
            self._shared.answer_all(errors.ConnectionError("the store is closed"))
            raise
        return [list(islice(replies, len(group))) for group in groups]
