"""Pub/sub for games. Redis may drop any message, so a listener must also check for gaps."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing
from typing import Any

import msgpack
from redis.exceptions import RedisError

from clueless_server.background import Background
from clueless_server.logs import describe, log, log_fault
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.subscriber import Subscriber

_RECONNECT_SECONDS = 0.25


class Subscriptions:
    """Calls `on_message(code, message)` with each list that is published for a game.

    It also sends `[b"subscribed"]` whenever a subscription begins, or begins again after a lost
    connection or on another primary. Anything published before that may have been missed.
    """

    def __init__(self, store: Store, on_message: Callable[[str, list[Any]], None]) -> None:
        self._store = store
        self._on_message = on_message
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._change = asyncio.Event()
        self._subscribers: dict[Primary, Subscriber] = {}
        self._placed: dict[str, Subscriber] = {}
        self._primaries: list[Primary | None] = []

    def add(self, code: str) -> None:
        self._wanted.add(code)
        self._changed.add(code)
        self._change.set()

    def remove(self, code: str) -> None:
        self._wanted.discard(code)
        # A game that is added again at once must still be told that its subscription has begun.
        if subscriber := self._placed.pop(code, None):
            subscriber.unsubscribe(self._channel(code))

    async def run(self) -> None:
        async with aclosing(Background()) as background:
            background.repeat(_RECONNECT_SECONDS, self._follow_topology)
            while await self._change.wait():
                self._change.clear()
                changed, self._changed = self._changed, set()
                for code in changed & self._wanted:
                    self._place(code, background)

    async def _follow_topology(self) -> None:
        """Has games placed again if their subscription has ended or their primary has changed."""
        await self._store.topology.update()
        lost = False
        for primary, subscriber in list(self._subscribers.items()):
            lost |= subscriber.take_losses()
            if not subscriber.is_usable:
                subscriber.close()
                del self._subscribers[primary]
                lost = True
        primaries = [self._store.topology.find_primary(each) for each in self._store.partitions]
        unplaced = len(self._placed) + len(self._changed) < len(self._wanted)
        if lost or unplaced or primaries != self._primaries:
            self._primaries = primaries
            self._changed |= self._wanted
            self._change.set()

    def _place(self, code: str, background: Background) -> None:
        partition, channel = self._store.partition_of(code), self._channel(code)
        primary = self._store.topology.find_primary(partition)
        if primary and primary not in self._subscribers:
            subscriber = Subscriber(primary, self._receive, sharded=partition.is_sharded)
            self._subscribers[primary] = subscriber
            subscriber.start(background, self._report)
        before, after = self._placed.pop(code, None), primary and self._subscribers[primary]
        if before and before is not after:
            before.unsubscribe(channel)
        if after:
            self._placed[code] = after
            after.subscribe(channel)

    def _channel(self, code: str) -> bytes:
        return self._store.partition_of(code).key(keys.CHANNEL + code).encode()

    def _receive(self, channel: bytes, data: bytes | None) -> None:
        code = channel.rpartition(b":")[2].decode()
        try:
            message = [b"subscribed"] if data is None else msgpack.unpackb(data, raw=True)
            self._on_message(code, message)
        except Exception as error:
            # One game's message must not stop the others'. It counts as a dropped message.
            log_fault(code, error)

    def _report(self, error: Exception) -> None:
        if isinstance(error, RedisError):
            # The readiness check logs an outage.
            self._store.topology.note_failure(error)
        elif not isinstance(error, OSError):
            log.error("pub/sub hit a fault; reconnecting", error=describe(error))
