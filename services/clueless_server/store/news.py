"""Commits as they are published. Redis may drop any of them, so this is only the quick path."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgpack
from redis.exceptions import RedisError

from clueless_server.store import keys
from clueless_server.store.connection import Store

_RECONNECT_SECONDS = 0.25


class Subscriptions:
    """Calls `hear(code, message)` with what the Lua scripts publish, as a list.

    The message `[b"subscribed"]` marks the point before which something may have been missed.
    """

    def __init__(self, store: Store, hear: Callable[[str, list[Any]], None]) -> None:
        self._store = store
        self._hear = hear
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._change = asyncio.Event()

    def add(self, code: str) -> None:
        self._wanted.add(code)
        self._changed.add(code)
        self._change.set()

    def remove(self, code: str) -> None:
        self._wanted.discard(code)
        self._changed.add(code)
        self._change.set()

    async def run(self) -> None:
        while True:
            pubsub = self._store.redis.pubsub()
            try:
                await pubsub.connect()
                self._changed |= self._wanted
                self._change.set()
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._subscribe(pubsub))
                    both.create_task(self._listen(pubsub))
            except* (RedisError, OSError):
                await asyncio.sleep(_RECONNECT_SECONDS)
            finally:
                with suppress(RedisError):
                    await pubsub.aclose()

    async def _subscribe(self, pubsub: Any) -> None:
        while await self._change.wait():
            self._change.clear()
            changed, self._changed = self._changed, set()
            added, removed = changed & self._wanted, changed - self._wanted
            if added:
                await pubsub.subscribe(*(keys.NEWS + code for code in added))
            if removed:
                await pubsub.unsubscribe(*(keys.NEWS + code for code in removed))

    async def _listen(self, pubsub: Any) -> None:
        while True:
            message = await pubsub.get_message(timeout=None)
            if message is None:
                continue
            code = message["channel"][len(keys.NEWS) :].decode()
            if message["type"] == "message":
                self._hear(code, msgpack.unpackb(message["data"], raw=True))
            elif message["type"] == "subscribe":
                self._hear(code, [b"subscribed"])
