"""Calls that only read. They are answered from Redis, and wake no actor."""

import asyncio

from clueless.refusal import Refused
from clueless.table import visibility
from clueless.v1 import service_pb2 as pb
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.view_pb2 import Replay
from clueless_server.api.auth import Caller
from clueless_server.store.connection import Store
from clueless_server.store.games import listings
from clueless_server.store.games.desks import read_desk
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_log, read_record
from clueless_server.timing import now_ms

DEFAULT_PAGE = 20
MAX_PAGE = 100


class Queries:
    def __init__(self, store: Store, editions: EditionStore) -> None:
        self._store = store
        self._editions = editions

    async def list_games(
        self, caller: Caller, request: pb.ListGamesRequest
    ) -> pb.ListGamesResponse:
        name = {
            pb.LISTING_UNSPECIFIED: listings.OPEN,
            pb.LISTING_OPEN: listings.OPEN,
            pb.LISTING_RUNNING: listings.RUNNING,
            pb.LISTING_MINE: listings.unfinished_of(caller.id),
            pb.LISTING_MINE_FINISHED: listings.finished_of(caller.id),
        }.get(request.listing)
        if name is None:
            raise Refused(REASON_BAD_REQUEST, "The server has no such listing.")
        size = min(request.page_size or DEFAULT_PAGE, MAX_PAGE)
        records, token = await listings.read_page(self._store, name, size, request.page_token)
        return pb.ListGamesResponse(games=map(visibility.listed, records), next_page_token=token)

    async def get_edition(
        self, caller: Caller, request: pb.GetEditionRequest
    ) -> pb.GetEditionResponse:
        record = await read_record(self._store, request.code)
        visibility.require_viewer(record, caller.id, before_joining=True)
        digest = record.table.edition_digest
        book = await self._editions.book(digest)
        return pb.GetEditionResponse(edition=book.edition, digest=digest)

    async def get_view(self, caller: Caller, request: pb.GetViewRequest) -> pb.GetViewResponse:
        record = await read_record(self._store, request.code)
        record, stored = await read_desk(self._store, record, caller.id)
        visibility.require_viewer(record, caller.id, before_joining=True)
        return pb.GetViewResponse(
            view=visibility.view_for(record, caller.id, now_ms()), desk=stored.desk
        )

    async def get_replay(
        self, caller: Caller, request: pb.GetReplayRequest
    ) -> pb.GetReplayResponse:
        record = await read_record(self._store, request.code)
        return pb.GetReplayResponse(replay=await self.read_replay(record, caller.id))

    async def read_replay(self, record: GameRecord, player_id: str) -> Replay:
        visibility.require_replayable(record, player_id)
        edition = (await self._editions.book(record.table.edition_digest)).edition
        log: list[LogEntry] = []
        while len(log) < record.seq:
            log += await read_log(self._store, record.table.code, len(log), record.seq)
        return await asyncio.to_thread(visibility.replay_for, record, edition, log, player_id)
