"""One watched game on this gateway: its newest record, and the streams that follow it."""

import asyncio
from collections.abc import Awaitable, Callable

from clueless.refusal import Refused
from clueless.table.visibility import UpdateEncoder, is_restricted, require_viewer, view_for
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.view_pb2 import News
from clueless_server.store.connection import Store
from clueless_server.store.games.desks import read_desk
from clueless_server.store.games.records import read_log
from clueless_server.streaming.watcher import Watcher
from clueless_server.timing import now_ms

# This sends one serialised message to a client.
Write = Callable[[bytes], Awaitable[None]]


class Feed:
    def __init__(self, store: Store, code: str) -> None:
        self.code = code
        self.record = GameRecord()
        self.watchers: set[Watcher] = set()
        self.desk_changes = 0
        # This was the record's number when it was last compared with Redis's.
        self.checked_seq = 0
        self.refreshing: asyncio.Task[None] | None = None
        # A closed feed gets no more messages, and reports no more attendance.
        self.closed = False
        self._store = store

    def publish(self, entry: LogEntry, record: GameRecord) -> None:
        if record.seq != self.record.seq + 1:
            self.skip_to(record)
            return
        self._adopt(record)
        encoder = UpdateEncoder(record, entry, entry.at_ms)
        for watcher in self.watchers:
            if watcher.live:
                watcher.seq = record.seq
                watcher.enqueue(encoder)

    def skip_to(self, record: GameRecord) -> None:
        """Adopts a newer record. Each stream fills its own gap from the log."""
        if record.seq > self.record.seq:
            self._adopt(record)
            for watcher in self.watchers:
                watcher.live = False
                watcher.wake()

    def _adopt(self, record: GameRecord) -> None:
        """Takes a newer record, and ends the streams of those who may not see it."""
        self.record = record
        if is_restricted(record):
            for watcher in self.watchers:
                self._check_viewer(watcher)

    def _check_viewer(self, watcher: Watcher) -> None:
        try:
            require_viewer(self.record, watcher.player_id)
        except Refused as refusal:
            watcher.end(refusal)

    def desks_changed(self, changes: int) -> None:
        if changes > self.desk_changes:
            self.desk_changes = changes
            for watcher in self.watchers:
                watcher.desk_stale = True
                watcher.wake()

    def close(self, refusal: Refused) -> None:
        self.closed = True
        for watcher in self.watchers:
            watcher.end(refusal)

    async def stream(self, watcher: Watcher, write: Write) -> None:
        """Writes every update after the watcher's number, in order, until it is ended."""
        player_id = watcher.player_id
        self._check_viewer(watcher)
        await self._catch_up(watcher, write)
        if watcher.ended:
            raise watcher.ended
        await write(News(caught_up=view_for(self.record, player_id, now_ms())).SerializeToString())
        while not watcher.ended:
            if watcher.queue:
                await write(watcher.take())
            elif not watcher.live:
                await self._catch_up(watcher, write)
            elif watcher.desk_stale:
                await self._send_desk(watcher, write)
            else:
                await watcher.wait()
        raise watcher.ended

    async def _send_desk(self, watcher: Watcher, write: Write) -> None:
        watcher.desk_stale = False
        _, stored = await read_desk(self._store, self.record, watcher.player_id)
        if stored.desk.revision > watcher.desk_revision:
            watcher.desk_revision = stored.desk.revision
            await write(News(desk=stored.desk).SerializeToString())

    async def _catch_up(self, watcher: Watcher, write: Write) -> None:
        while watcher.seq < self.record.seq:
            for entry in await read_log(self._store, self.code, watcher.seq, self.record.seq):
                if watcher.ended:
                    raise watcher.ended
                watcher.seq = entry.seq
                watcher.idle_rounds = 0
                await write(UpdateEncoder(self.record, entry, now_ms()).news_for(watcher.player_id))
        watcher.live = True
