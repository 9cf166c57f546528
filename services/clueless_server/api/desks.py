"""Writes a seat's marks, notes and team chat. They are outside the log, so no actor is needed."""

import asyncio
from weakref import WeakValueDictionary

from clueless.refusal import Refused
from clueless.table import desk, muting
from clueless.v1.refusal_pb2 import REASON_RATE_LIMITED
from clueless.v1.view_pb2 import Desk
from clueless_server.api.auth import Caller
from clueless_server.api.requests import read_request_id
from clueless_server.store.connection import Store
from clueless_server.store.games.desks import read_desk, write_desk
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_record
from clueless_server.timing import now_ms

MAX_TRIES = 10


class Desks:
    def __init__(self, store: Store, editions: EditionStore) -> None:
        self._store = store
        self._editions = editions
        # This gateway's writes to one desk take turns, so only other gateways' can conflict.
        self._locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def write(self, caller: Caller, request: desk.DeskRequest) -> Desk:
        code = request.code
        request.request_id = read_request_id(request.request_id)
        record = await read_record(self._store, code)
        seat = desk.owner(record, caller.id).character
        edition = (await self._editions.book(record.table.edition_digest)).edition
        async with self._locks.setdefault((code, seat), asyncio.Lock()):
            for _ in range(MAX_TRIES):
                record, before = await read_desk(self._store, record, caller.id)
                after = desk.write(edition, record, before, caller.id, request, now_ms())
                if after is before or await write_desk(self._store, record, caller.id, after):
                    muting.mute_desk(after.desk, caller.muted)
                    return after.desk
        raise Refused(REASON_RATE_LIMITED, "Your team is writing too quickly. Try again.")
