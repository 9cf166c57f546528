"""Keeps every watched game's feed up with Redis, and tells games who is connected here."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import Attendance, Command, GameRecord, LogEntry
from clueless.v1.view_pb2 import News
from clueless_server.failures import PASSING
from clueless_server.gateway import metrics
from clueless_server.gateway.feed import Feed
from clueless_server.gateway.router import Router
from clueless_server.gateway.watcher import Watcher
from clueless_server.store.connection import Store
from clueless_server.store.news import Subscriptions
from clueless_server.store.records import read_record, read_versions
from clueless_server.timing import Background, now_ms

CHECK_SECONDS = 1.0
CHECK_BATCH = 500
HEARTBEAT_ROUND_SECONDS = 3.0
HEARTBEAT_ROUNDS = 5
HEARTBEATS_AT_ONCE = 100
HEARTBEAT_PAUSE_SECONDS = 0.002
# Arrivals close together make one log entry, and a quick reconnection makes none.
ARRIVAL_SECONDS = 0.05
DEPARTURE_SECONDS = 1.0

_CLOSING = "This gateway is shutting down. Reconnect to carry on."


class Feeds:
    def __init__(self, gateway: str, store: Store, router: Router, background: Background) -> None:
        self._gateway = gateway
        self._store = store
        self._router = router
        self._background = background
        self._feeds: dict[str, Feed] = {}
        self._closed = False
        self._subscriptions = Subscriptions(store, self._hear)
        background.start(self._subscriptions.run())
        background.repeat(CHECK_SECONDS, self._check)
        background.repeat(HEARTBEAT_ROUND_SECONDS, self._beat)

    @asynccontextmanager
    async def watch(
        self, code: str, player_id: str, after_seq: int
    ) -> AsyncIterator[tuple[Feed, Watcher]]:
        feed, watcher = await self._join(code, player_id, after_seq)
        try:
            with metrics.STREAMS.track_inprogress():
                yield feed, watcher
        finally:
            feed.watchers.discard(watcher)
            self._announce_soon(feed, DEPARTURE_SECONDS)

    async def _join(self, code: str, player_id: str, after_seq: int) -> tuple[Feed, Watcher]:
        record = await read_record(self._store, code)
        if after_seq > record.seq:
            raise Refused(why.REASON_BAD_SEQUENCE, f"This game has only {record.seq} updates.")
        if self._closed:
            raise Refused(why.REASON_UNAVAILABLE, _CLOSING)
        if code not in self._feeds:
            self._feeds[code] = Feed(self._store, code)
            self._subscriptions.add(code)
        feed, watcher = self._feeds[code], Watcher(player_id, after_seq)
        feed.skip_to(record)
        feed.watchers.add(watcher)
        self._announce_soon(feed, ARRIVAL_SECONDS)
        return feed, watcher

    def close(self) -> None:
        self._closed = True
        for feed in self._feeds.values():
            feed.end(Refused(why.REASON_UNAVAILABLE, _CLOSING))

    def _hear(self, code: str, message: list[Any]) -> None:
        feed = self._feeds.get(code)
        if feed is None:
            return
        match message:
            case [b"entry", entry_data, record_data]:
                entry = LogEntry.FromString(entry_data)
                feed.publish(entry, GameRecord.FromString(record_data))
                if not entry.command.HasField("act"):
                    self._announce_soon(feed, ARRIVAL_SECONDS)
            case [b"desk", changes]:
                feed.desks_changed(changes)
            case _:
                self._refresh_soon(feed)

    async def _check(self) -> None:
        """Finds dropped messages. A feed that is still hearing news finds its own gaps."""
        silent = []
        for feed in self._feeds.values():
            if feed.checked_seq == feed.record.seq:
                silent.append(feed)
            feed.checked_seq = feed.record.seq
        for start in range(0, len(silent), CHECK_BATCH):
            batch = silent[start : start + CHECK_BATCH]
            versions = await read_versions(self._store, [feed.code for feed in batch])
            for feed, (version, desk_changes) in zip(batch, versions, strict=True):
                feed.desks_changed(desk_changes)
                if version != feed.record.seq == feed.checked_seq:
                    self._refresh_soon(feed)

    def _refresh_soon(self, feed: Feed) -> None:
        if feed.refreshing is None or feed.refreshing.done():
            feed.refreshing = self._background.start(self._refresh(feed))

    async def _refresh(self, feed: Feed) -> None:
        known = feed.record.seq
        try:
            record = await read_record(self._store, feed.code)
            if record.seq < known:
                raise Refused(why.REASON_BAD_SEQUENCE, "The game was restored to an earlier point.")
        except Refused as refusal:
            feed.end(refusal)
            self._forget(feed)
        else:
            feed.skip_to(record)
            self._announce_soon(feed, ARRIVAL_SECONDS)

    async def _beat(self) -> None:
        heartbeat, sent = News(heartbeat_ms=now_ms()), 0
        for feed in list(self._feeds.values()):
            for watcher in feed.watchers:
                watcher.quiet += 1
                if watcher.quiet == HEARTBEAT_ROUNDS:
                    watcher.give(heartbeat)
                    sent += 1
            # Thousands of writes at once would hold up every move behind them.
            if sent >= HEARTBEATS_AT_ONCE:
                sent = 0
                await asyncio.sleep(HEARTBEAT_PAUSE_SECONDS)

    def _announce_soon(self, feed: Feed, seconds: float) -> None:
        if feed.announcing or self._closed or self._feeds.get(feed.code) is not feed:
            return
        if feed.unannounced(self._gateway) is not None:
            feed.announcing = self._background.start(self._announce(feed, seconds))
        elif not feed.watchers:
            self._forget(feed)

    async def _announce(self, feed: Feed, seconds: float) -> None:
        """One report at a time for each game, so that they cannot overtake one another."""
        try:
            await asyncio.sleep(seconds)
            present = feed.unannounced(self._gateway)
            if present is None or self._closed:
                return
            report = Attendance(gateway=self._gateway, player_ids=present)
            outcome = await self._router.submit(feed.code, Command(attend=report))
            if feed.record.seq < outcome.seq:
                feed.skip_to(await read_record(self._store, feed.code))
        except (Refused, RedisError) as error:
            if isinstance(error, Refused) and error.reason not in PASSING and not feed.watchers:
                self._forget(feed)
            await asyncio.sleep(DEPARTURE_SECONDS)
        finally:
            feed.announcing = None
            self._announce_soon(feed, ARRIVAL_SECONDS)

    def _forget(self, feed: Feed) -> None:
        if self._feeds.get(feed.code) is feed:
            del self._feeds[feed.code]
            self._subscriptions.remove(feed.code)
