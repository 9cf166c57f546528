"""One watched game on this gateway: its newest record, and the streams that follow it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator

from clueless.refusal import Refused
from clueless.table.visibility import (
    UpdateEncoder,
    is_restricted,
    past_updates,
    require_viewer,
    view_for,
)
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.view_pb2 import News
from clueless_server.background import Background
from clueless_server.store.connection import Store
from clueless_server.store.games.desks import read_desk
from clueless_server.store.games.records import read_log
from clueless_server.streaming.fan_out import FanOut
from clueless_server.streaming.watcher import MAX_WAITING, Watcher, encode
from clueless_server.timing import now_ms

# This sends one serialised response to a client.
Write = Callable[[bytes], Awaitable[None]]


class Feed:
    def __init__(self, store: Store, background: Background, code: str) -> None:
        self.code = code
        self.record = GameRecord()
        self.watchers: set[Watcher] = set()
        self.desk_changes = 0
        self.changed_at = 0.0
        self.refreshing: asyncio.Task[None] | None = None
        # A closed feed gets no more messages, and reports no more attendance.
        self.closed = False
        self._store = store
        self._fan_out = FanOut(self.watchers, background)
        self._newest: UpdateEncoder | None = None

    def publish(self, entry: LogEntry, record: GameRecord) -> None:
        if record.seq != self.record.seq + 1 or len(self._fan_out.unsent) >= MAX_WAITING:
            self.skip_to(record)
            return
        self._adopt(record)
        self._newest = UpdateEncoder(record, entry, entry.at_ms, self._newest)
        self._fan_out.send(self._newest)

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
        self.changed_at = time.monotonic()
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
        await write(encode(News(caught_up=view_for(self.record, player_id, now_ms()))))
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
            await write(watcher.without_muted(encode(News(desk=stored.desk))))

    async def _catch_up(self, watcher: Watcher, write: Write) -> None:
        while watcher.seq < self.record.seq:
            entries = await read_log(self._store, self.code, watcher.seq, self.record.seq)
            for response in self._encode_missed(entries, watcher):
                if watcher.ended:
                    raise watcher.ended
                watcher.idle_rounds = 0
                await write(watcher.without_muted(response))
            watcher.seq = entries[-1].seq
        watcher.live = True

    def _encode_missed(self, entries: list[LogEntry], watcher: Watcher) -> Iterator[bytes]:
        """Encodes lazily, as the viewer may lose their seat while earlier ones are written."""
        player_id, step = watcher.player_id, len(entries) if watcher.takes_backlogs else 1
        *older, last = entries
        for start in range(0, len(older), step):
            backlog = past_updates(self.record, older[start : start + step], player_id)
            yield encode(News(backlog=backlog) if step > 1 else News(update=backlog.updates[0]))
        if last.seq == self.record.seq:
            yield UpdateEncoder(self.record, last, now_ms(), self._newest).response_for(player_id)
        else:
            yield encode(News(update=past_updates(self.record, [last], player_id).updates[0]))
