"""Batching with one call in flight: whatever arrives during a call goes in the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from clueless_server.background import Background

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batcher(Generic[Item, Result]):
    """A lone item is sent at once, and batches grow with load by themselves.

    `send` returns one result for each item, or None to have the unanswered items sent again. A
    batch takes items until their sizes add up to `max_size`. `linger` is told how many items are
    waiting, and says for how many seconds they should wait for more.
    """

    def __init__(
        self,
        background: Background,
        send: Callable[[list[Item]], Awaitable[list[Result] | None]],
        max_size: int,
        size_of: Callable[[Item], int] = lambda _: 1,
        linger: Callable[[int], float] = lambda _: 0.0,
    ) -> None:
        self._linger = linger
        self._background = background
        self._send = send
        self._max_size = max_size
        self._size_of = size_of
        self._pending: list[tuple[Item, asyncio.Future[Result]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, item: Item) -> asyncio.Future[Result]:
        """Cancelling the future withdraws the item, unless it has been sent already."""
        future = asyncio.get_running_loop().create_future()
        self._pending.append((item, future))
        if self._task is None or self._task.done():
            self._task = self._background.start(self._run())
        return future

    def answer_all(self, result: Result) -> None:
        """Gives one result to every item that is in flight or waiting."""
        pending, self._pending = self._pending, []
        for _, future in pending:
            if not future.done():
                future.set_result(result)

    def cancel(self) -> None:
        """Abandons the call in flight."""
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while batch := self._next_batch():
            if (seconds := self._linger(len(batch))) > 0:
                await asyncio.sleep(seconds)
                if not (batch := self._next_batch()):
                    return
            results = await self._send([item for item, _ in batch])
            if results is None:
                continue
            for (_, future), result in zip(batch, results, strict=True):
                if not future.done():
                    future.set_result(result)

    def _next_batch(self) -> list[tuple[Item, asyncio.Future[Result]]]:
        self._pending = [(item, future) for item, future in self._pending if not future.done()]
        size = 0
        for count, (item, _) in enumerate(self._pending, 1):
            size += self._size_of(item)
            if size >= self._max_size:
                return self._pending[:count]
        return self._pending[:]
