"""Keeps the feed of every watched game up with Redis."""

import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import LogEntry
from clueless_server import metrics
from clueless_server.background import Background
from clueless_server.routing.router import Router
from clueless_server.store.connection import Store
from clueless_server.store.games import publications
from clueless_server.store.games.records import decode_record, parse, read_record, read_versions
from clueless_server.store.games.subscriptions import Subscriptions
from clueless_server.streaming.feed import Feed
from clueless_server.streaming.heartbeats import Heartbeats
from clueless_server.streaming.presence import DEPARTURE_SECONDS, Presence
from clueless_server.streaming.watcher import Watcher

CHECK_SECONDS = 1.0
# Each round compares this many feeds with Redis, so that its cost does not grow with the games.
CHECK_BATCH = 500

_CLOSING = "This gateway is shutting down. Reconnect to carry on."


class Feeds:
    def __init__(self, gateway: str, store: Store, router: Router, background: Background) -> None:
        self.streams = 0
        self._store = store
        self._background = background
        self._feeds: dict[str, Feed] = {}
        self._unchecked: deque[str] = deque()
        self._closed = False
        self._presence = Presence(gateway, store, router, background, on_idle=self._remove)
        self._subscriptions = Subscriptions(store, self._on_message)
        self._heartbeats = Heartbeats(
            self._feeds.values(), lambda: self.streams, self._presence.sync
        )
        background.start(self._subscriptions.run())
        background.repeat(CHECK_SECONDS, self._check_next_feeds)
        background.repeat(0, self._heartbeats.run_round)

    async def watch(self, code: str, player_id: str, after_seq: int) -> tuple[Feed, Watcher]:
        """The player counts as connected to the game until `unwatch`.

        A context manager would be safer, but its frames would last as long as the stream does.
        """
        record = await read_record(self._store, code)
        if after_seq > record.seq:
            raise Refused(why.REASON_BAD_SEQUENCE, f"This game has only {record.seq} updates.")
        if self._closed:
            raise Refused(why.REASON_UNAVAILABLE, _CLOSING)
        if code not in self._feeds:
            self._feeds[code] = Feed(self._store, self._background, record)
            self._subscriptions.add(code)
        feed, watcher = self._feeds[code], Watcher(player_id, after_seq)
        if record.seq > feed.seq:
            feed.skip_to(record)
        feed.watchers.add(watcher)
        self.streams += 1
        metrics.STREAMS.inc()
        self._presence.sync(feed)
        return feed, watcher

    def unwatch(self, feed: Feed, watcher: Watcher) -> None:
        feed.watchers.remove(watcher)
        watcher.close()
        self.streams -= 1
        metrics.STREAMS.dec()
        self._presence.sync(feed, DEPARTURE_SECONDS)

    def watchers(self) -> Iterator[Watcher]:
        return (watcher for feed in self._feeds.values() for watcher in feed.watchers)

    def check_all_soon(self) -> None:
        """Call this when an actor has gone, as it may have saved what it never published."""
        self._background.start(self._check(list(self._feeds)))

    def close(self) -> None:
        """Ends every stream, and takes no more."""
        self._closed = True
        for feed in self._feeds.values():
            feed.close(Refused(why.REASON_UNAVAILABLE, _CLOSING))

    def _remove(self, feed: Feed) -> None:
        feed.closed = True
        if self._feeds.get(feed.code) is feed:
            del self._feeds[feed.code]
            self._subscriptions.remove(feed.code)

    def _on_message(self, code: str, message: list[Any]) -> None:
        feed = self._feeds.get(code)
        if feed is None:
            return
        match message:
            case [publications.MOVE, fields]:
                if not feed.publish_move(publications.read_move(fields)):
                    self._refresh_soon(feed)
            case [publications.ENTRY, entry_data, record_data]:
                self._on_commit(feed, entry_data, record_data)
            case [b"desk", changes]:
                feed.desks_changed(changes)
            case [b"loaded", version] if version == feed.seq:
                pass
            case _:
                self._refresh_soon(feed)

    def _on_commit(self, feed: Feed, entry_data: bytes, record_data: bytes) -> None:
        try:
            record, entry = decode_record(record_data), parse(LogEntry, entry_data)
        except Refused:
            # What is stored decides whether the streams end, and with which reason.
            self._refresh_soon(feed)
            return
        feed.publish(entry, record)
        self._presence.sync(feed)

    async def _check_next_feeds(self) -> None:
        if not self._unchecked:
            self._unchecked.extend(self._feeds)
        count = min(CHECK_BATCH, len(self._unchecked))
        codes = [self._unchecked.popleft() for _ in range(count)]
        # A feed that still gets messages notices its own gaps.
        quiet_since = time.monotonic() - CHECK_SECONDS
        feeds = filter(None, map(self._feeds.get, codes))
        await self._check([feed.code for feed in feeds if feed.changed_at < quiet_since])

    async def _check(self, codes: list[str]) -> None:
        """Finds dropped messages."""
        for start in range(0, len(codes), CHECK_BATCH):
            asked_at = time.monotonic()
            versions = await read_versions(self._store, codes[start : start + CHECK_BATCH])
            for code, (version, desk_changes) in versions.items():
                if feed := self._feeds.get(code):
                    feed.desks_changed(desk_changes)
                    behind = feed.stale or version > feed.seq
                    if behind or (version < feed.seq and feed.changed_at < asked_at):
                        self._refresh_soon(feed)

    def _refresh_soon(self, feed: Feed) -> None:
        feed.stale = True
        if feed.refreshing is None:
            feed.refreshing = self._background.start(self._refresh(feed))

    async def _refresh(self, feed: Feed) -> None:
        try:
            # A move that is dropped during a read may be newer than what the read finds.
            while feed.stale:
                await self._read_again(feed)
        except Refused as refusal:
            feed.close(refusal)
            self._remove(feed)
        except Exception:
            feed.stale = True
            raise
        finally:
            feed.refreshing = None

    async def _read_again(self, feed: Feed) -> None:
        feed.stale, known = False, feed.seq
        record = await read_record(self._store, feed.code)
        if record.seq < known:
            raise Refused(why.REASON_BAD_SEQUENCE, "The game was restored to an earlier point.")
        feed.skip_to(record)
        self._presence.sync(feed)
