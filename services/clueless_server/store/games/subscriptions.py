"""Pub/sub for games. Redis may drop any message, so a listener must also check for gaps."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

import msgpack
from redis.exceptions import RedisError

from clueless_server.background import Background
from clueless_server.logs import describe, log, log_fault
from clueless_server.store import keys
from clueless_server.store.connection import Store

_RECONNECT_SECONDS = 0.25


class Subscriptions:
    """Calls `on_message(code, message)` with each list that the Lua scripts publish.

    It also sends `[b"subscribed"]` whenever a subscription begins, or begins again after a lost
    connection. Anything published before that may have been missed.
    """

    def __init__(self, store: Store, on_message: Callable[[str, list[Any]], None]) -> None:
        self._store = store
        self._on_message = on_message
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
                # A TaskGroup would wait for ever if redis-py swallowed its one cancellation.
                async with aclosing(Background()) as both:
                    tasks = both.start(self._subscribe(pubsub)), both.start(self._listen(pubsub))
                    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            except (RedisError, OSError):
                pass  # The readiness check logs an outage.
            except Exception as error:
                log.error("pub/sub hit a fault; reconnecting", error=describe(error))
            finally:
                with suppress(RedisError, OSError):
                    await pubsub.aclose()
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _subscribe(self, pubsub: Any) -> None:
        while await self._change.wait():
            self._change.clear()
            changed, self._changed = self._changed, set()
            added, removed = changed & self._wanted, changed - self._wanted
            if added:
                await pubsub.subscribe(*(keys.CHANNEL + code for code in added))
            if removed:
                await pubsub.unsubscribe(*(keys.CHANNEL + code for code in removed))

    async def _listen(self, pubsub: Any) -> None:
        while True:
            message = await pubsub.get_message(timeout=None)
            if message is None:
                continue
            code = message["channel"][len(keys.CHANNEL) :].decode()
            try:
                if message["type"] == "message":
                    self._on_message(code, msgpack.unpackb(message["data"], raw=True))
                elif message["type"] == "subscribe":
                    self._on_message(code, [b"subscribed"])
            except Exception as error:
                # One game's message must not stop the others'. It counts as a dropped message.
                log_fault(code, error)
