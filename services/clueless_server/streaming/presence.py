"""Tells each game which of its players have a stream open on this gateway."""

import asyncio
from collections.abc import Callable

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.attendance import attending, takes_attendance
from clueless.table.members import people
from clueless.v1.stored_pb2 import Attendance, Command
from clueless_server.background import Background
from clueless_server.failures import RETRYABLE
from clueless_server.routing.router import Router
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record
from clueless_server.streaming.feed import Feed

# Arrivals close together make one log entry, and a quick reconnection makes none.
ARRIVAL_SECONDS = 0.05
DEPARTURE_SECONDS = 1.0


class Presence:
    """Calls `on_idle` with a feed that has no watchers and nothing left to report."""

    def __init__(
        self,
        gateway: str,
        store: Store,
        router: Router,
        background: Background,
        on_idle: Callable[[Feed], None],
    ) -> None:
        self._gateway = gateway
        self._store = store
        self._router = router
        self._background = background
        self._on_idle = on_idle
        # A game has one report under way at most, so that reports cannot overtake one another.
        self._reporting: set[Feed] = set()

    def sync(self, feed: Feed, delay: float = ARRIVAL_SECONDS) -> None:
        """Reports who is connected, after the delay, if the game's record says otherwise."""
        if feed in self._reporting or feed.closed:
            return
        if self._unreported(feed) is not None:
            self._reporting.add(feed)
            self._background.start(self._report(feed, delay))
        elif not feed.watchers:
            self._on_idle(feed)

    def _unreported(self, feed: Feed) -> list[str] | None:
        """Who is connected here, if that is not what the record says."""
        record = feed.last_record()
        if not takes_attendance(record):
            return None
        watching = {watcher.player_id for watcher in feed.watchers if not watcher.ended}
        present = sorted(watching.intersection(m.player_id for m in people(record.table)))
        return None if present == attending(record, self._gateway) else present

    async def _report(self, feed: Feed, delay: float) -> None:
        try:
            await asyncio.sleep(delay)
            present = self._unreported(feed)
            if present is None or feed.closed:
                return
            report = Attendance(gateway=self._gateway, player_ids=present)
            reply = await self._router.submit(feed.code, Command(attend=report))
            if feed.seq < reply.seq:
                feed.skip_to(await read_record(self._store, feed.code))
        except (Refused, RedisError) as error:
            if isinstance(error, Refused) and error.reason not in RETRYABLE and not feed.watchers:
                self._on_idle(feed)
            await asyncio.sleep(DEPARTURE_SECONDS)
        finally:
            self._reporting.discard(feed)
            self.sync(feed)
