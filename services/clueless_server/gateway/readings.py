"""Calls that are answered from Redis alone, without waking an actor."""

import asyncio
from weakref import WeakValueDictionary

from clueless.refusal import Refused
from clueless.table import desk, visibility
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as api
from clueless.v1.stored_pb2 import LogEntry
from clueless.v1.view_pb2 import Desk
from clueless_server.gateway.callers import Caller
from clueless_server.gateway.submission import read_request_id
from clueless_server.store import listings
from clueless_server.store.connection import Store
from clueless_server.store.desks import read_desk, write_desk
from clueless_server.store.editions import Shelf
from clueless_server.store.records import read_log, read_record
from clueless_server.timing import now_ms

DEFAULT_PAGE = 20
MAX_PAGE = 100
DESK_TRIES = 10


class Readings:
    def __init__(self, store: Store, shelf: Shelf) -> None:
        self._store = store
        self._shelf = shelf
        # Writes through this gateway take turns, so only other gateways' can get in the way.
        self._pens = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def list_games(
        self, caller: Caller, request: api.ListGamesRequest
    ) -> api.ListGamesResponse:
        name = {
            api.LISTING_UNSPECIFIED: listings.OPEN,
            api.LISTING_OPEN: listings.OPEN,
            api.LISTING_RUNNING: listings.RUNNING,
            api.LISTING_MINE: listings.unfinished_of(caller.id),
            api.LISTING_MINE_FINISHED: listings.finished_of(caller.id),
        }.get(request.listing)
        if name is None:
            raise Refused(why.REASON_BAD_REQUEST, "The server has no such listing.")
        size = min(request.page_size or DEFAULT_PAGE, MAX_PAGE)
        records, token = await listings.read_page(self._store, name, size, request.page_token)
        return api.ListGamesResponse(games=map(visibility.listed, records), next_page_token=token)

    async def edition(self, code: str) -> api.GetEditionResponse:
        digest = (await read_record(self._store, code)).table.edition_digest
        book = await self._shelf.book(digest)
        return api.GetEditionResponse(edition=book.edition, digest=digest)

    async def view(self, caller: Caller, code: str) -> api.GetViewResponse:
        record = await read_record(self._store, code)
        stored = await read_desk(self._store, code, visibility.seat_of(record, caller.id))
        return api.GetViewResponse(
            view=visibility.view_for(record, caller.id, now_ms()), desk=stored.desk
        )

    async def replay(self, caller: Caller, code: str) -> api.GetReplayResponse:
        record = await read_record(self._store, code)
        visibility.require_replayable(record, caller.id)
        book = await self._shelf.book(record.table.edition_digest)
        log: list[LogEntry] = []
        while len(log) < record.seq:
            log += await read_log(self._store, code, len(log), record.seq)
        replay = await asyncio.to_thread(
            visibility.replay_for, record, book.edition, log, caller.id
        )
        return api.GetReplayResponse(replay=replay)

    async def change_desk(self, caller: Caller, code: str, request: desk.DeskRequest) -> Desk:
        request.request_id = read_request_id(request.request_id)
        record = await read_record(self._store, code)
        seat = desk.owner(record, caller.id).character
        edition = (await self._shelf.book(record.table.edition_digest)).edition
        async with self._pens.setdefault((code, seat), asyncio.Lock()):
            for _ in range(DESK_TRIES):
                before = await read_desk(self._store, code, seat)
                after = desk.write(edition, record, before, caller.id, request, now_ms())
                if after is before or await write_desk(self._store, code, seat, after):
                    return after.desk
        raise Refused(why.REASON_RATE_LIMITED, "Your team is writing too quickly. Try again.")
