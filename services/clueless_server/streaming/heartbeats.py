"""Keeps idle streams alive, and finds those whose clients have gone."""

import asyncio
import time
from collections.abc import Callable, Collection

from clueless.v1.view_pb2 import News
from clueless_server.streaming.feed import Feed
from clueless_server.streaming.watcher import Watcher, encode
from clueless_server.timing import now_ms

# Time is counted in rounds, so that a gateway that was frozen does not blame its clients.
ROUND_SECONDS = 3.0
HEARTBEAT_ROUNDS = 5
# From this round, an action that waits gets a heartbeat in each. Its client would reconnect
# otherwise, which adds to the load of a gateway that is already behind.
SLOW_ACTION_ROUNDS = 2
# A ping and its answer cost half as much as a move, so they are as rare as finding a lost player
# within 45 s allows.
PING_ROUNDS = 8
MAX_SILENT_ROUNDS = 13
# From this round, the ping goes with the next update, since both ends are awake for that anyway.
EARLY_PING_ROUNDS = 6
# A round pauses after this many streams. Thousands of pings at once would hold up every move.
STREAMS_AT_ONCE = 200
MAX_LATE_SECONDS = 0.5


class Heartbeats:
    """`feeds` is a live view. `on_cut_off` hears of each feed that has lost a stream."""

    def __init__(
        self,
        feeds: Collection[Feed],
        count_streams: Callable[[], int],
        on_cut_off: Callable[[Feed], None],
    ) -> None:
        self._feeds = feeds
        self._count_streams = count_streams
        self._on_cut_off = on_cut_off

    async def run_round(self) -> None:
        await self.visit_all(ROUND_SECONDS)

    async def visit_all(self, seconds: float) -> None:
        """Visits each stream once, at an even pace over this many seconds."""
        began, feeds = time.monotonic(), list(self._feeds)
        total, visited = max(self._count_streams(), 1), 0
        heartbeat = encode(News(heartbeat_ms=now_ms()))
        for feed in feeds:
            for watcher in list(feed.watchers):
                self._visit(feed, watcher, heartbeat)
                visited += 1
                if visited % STREAMS_AT_ONCE == 0:
                    # A round that is late does not pause. On a busy gateway each pause is long, and
                    # clients that missed their heartbeats would all reconnect.
                    due = began + seconds * min(visited / total, 1)
                    if time.monotonic() < due + MAX_LATE_SECONDS:
                        await _sleep_until(due)
                    # Clients set their clocks by a heartbeat, so its time must be fresh.
                    heartbeat = encode(News(heartbeat_ms=now_ms()))
        await _sleep_until(began + seconds)

    def _visit(self, feed: Feed, watcher: Watcher, heartbeat: bytes) -> None:
        watcher.idle_rounds += 1
        due = watcher.idle_rounds == HEARTBEAT_ROUNDS
        if watcher.waiting_rounds is not None:
            watcher.waiting_rounds += 1
            due |= watcher.waiting_rounds >= SLOW_ACTION_ROUNDS
        if watcher.silent_rounds is not None:
            watcher.silent_rounds += 1
            if watcher.silent_rounds == EARLY_PING_ROUNDS:
                watcher.ping_due = True
        if watcher.silent_rounds == MAX_SILENT_ROUNDS:
            watcher.cut_off("This stream did not answer a ping. Resume it.")
            self._on_cut_off(feed)
        elif watcher.silent_rounds == PING_ROUNDS and watcher.ping_due:
            watcher.ping()
        elif due:
            watcher.send(heartbeat)


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(max(moment - time.monotonic(), 0))
