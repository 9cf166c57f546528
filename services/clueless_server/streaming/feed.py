"""One watched game on this gateway: its newest update, and the streams that follow it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import lru_cache

from clueless.refusal import Refused
from clueless.table.visibility import (
    UpdateParts,
    Viewers,
    basis_of,
    is_restricted,
    past_updates,
    require_viewer,
    update_parts,
)
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.view_pb2 import News, View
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
    def __init__(self, store: Store, background: Background, record: GameRecord) -> None:
        self.code = record.table.code
        self.watchers: set[Watcher] = set()
        self.desk_changes = 0
        self.changed_at = 0.0
        # This says that something has been missed since the record was last asked for.
        self.stale = False
        self.refreshing: asyncio.Task[None] | None = None
        # A closed feed gets no more messages, and reports no more attendance.
        self.closed = False
        self._store = store
        self._fan_out = FanOut(self.watchers, background)
        self._record = record.SerializeToString()
        self._viewers = Viewers(basis_of(record))
        self._newest = update_parts(record, LogEntry(seq=record.seq))

    @property
    def seq(self) -> int:
        return self._newest.seq

    def last_record(self) -> GameRecord:
        """Its members, settings, deal and attendance are current, but it may lack some moves.

        It is kept serialised, which takes a fraction of the memory.
        """
        return GameRecord.FromString(self._record)

    def publish(self, entry: LogEntry, record: GameRecord) -> None:
        if record.seq > self.seq:
            self._adopt(record)
            self._advance(update_parts(record, entry), is_next=record.seq == self.seq + 1)

    def publish_move(self, update: UpdateParts) -> bool:
        """False if something may have been missed, such as a change to the table or a restore."""
        ahead = update.seq - self._newest.seq
        if ahead == 1 and not (self.stale or self.refreshing):
            self._advance(update, is_next=True)
            return True
        return ahead <= 0

    def skip_to(self, record: GameRecord) -> None:
        """Takes a record that was read from Redis. After a restore, the same number may differ."""
        if (ahead := record.seq - self.seq) >= 0:
            self._adopt(record)
            self._newest = update_parts(record, LogEntry(seq=record.seq))
            if ahead:
                self._advance(self._newest, is_next=False)

    def _advance(self, update: UpdateParts, *, is_next: bool) -> None:
        """Sends the update, or has each stream fill its own gap from the log."""
        self._newest = update
        self.changed_at = time.monotonic()
        if is_next and len(self._fan_out.unsent) < MAX_WAITING:
            self._fan_out.send(update, self._viewers)
            return
        for watcher in self.watchers:
            watcher.live = False
            watcher.wake()

    def _adopt(self, record: GameRecord) -> None:
        """Takes a record, and ends the streams of those who may not see it."""
        self._record = record.SerializeToString()
        if (basis := basis_of(record)) != self._viewers.basis:
            self._viewers = Viewers(basis)
        if is_restricted(record):
            for watcher in self.watchers:
                _check_viewer(record, watcher)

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
        _check_viewer(self.last_record(), watcher)
        await self._catch_up(watcher, write)
        if watcher.ended:
            raise watcher.ended
        await write(encode(News(caught_up=self._view_for(watcher.player_id))))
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
        _, stored = await read_desk(self._store, self.last_record(), watcher.player_id)
        if stored.desk.revision > watcher.desk_revision:
            watcher.desk_revision = stored.desk.revision
            await write(watcher.without_muted(encode(News(desk=stored.desk))))

    async def _catch_up(self, watcher: Watcher, write: Write) -> None:
        while watcher.seq < self.seq:
            entries = await read_log(self._store, self.code, watcher.seq, self.seq)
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
        parse = lru_cache(maxsize=1)(GameRecord.FromString)
        for start in range(0, len(older), step):
            backlog = past_updates(parse(self._record), older[start : start + step], player_id)
            yield encode(News(backlog=backlog) if step > 1 else News(update=backlog.updates[0]))
        [update] = past_updates(parse(self._record), [last], player_id).updates
        if last.seq == self.seq:
            update.view.CopyFrom(self._view_for(player_id))
        yield encode(News(update=update))

    def _view_for(self, player_id: str) -> View:
        response = WatchResponse.FromString(self._viewers.response_for(player_id, self._newest))
        view = response.news.update.view
        view.now_ms = now_ms()
        return view


def _check_viewer(record: GameRecord, watcher: Watcher) -> None:
    try:
        require_viewer(record, watcher.player_id)
    except Refused as refusal:
        watcher.end(refusal)
