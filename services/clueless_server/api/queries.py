"""Calls that only read. They are answered from Redis, and wake no actor."""

import asyncio

from clueless.refusal import Refused
from clueless.table import muting, visibility
from clueless.v1 import service_pb2 as pb
from clueless.v1.edition_pb2 import Edition
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.view_pb2 import Replay
from clueless_server.api.auth import Caller
from clueless_server.store.connection import Store
from clueless_server.store.games import listings
from clueless_server.store.games.desks import read_desk
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_record, read_whole_log
from clueless_server.timing import now_ms

DEFAULT_PAGE = 20
MAX_PAGE = 100


def page_size(asked: int) -> int:
    return min(asked or DEFAULT_PAGE, MAX_PAGE)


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
        size = page_size(request.page_size)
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
        muting.mute_desk(stored.desk, caller.muted)
        return pb.GetViewResponse(
            view=visibility.view_for(record, caller.id, now_ms()), desk=stored.desk
        )

    async def get_replay(
        self, caller: Caller, request: pb.GetReplayRequest
    ) -> pb.GetReplayResponse:
        replay = await self.read_replay(await read_record(self._store, request.code), caller.id)
        if caller.muted:
            muting.mute_updates(replay.updates, caller.muted)
        return pb.GetReplayResponse(replay=replay)

    async def read_replay(self, record: GameRecord, player_id: str) -> Replay:
        visibility.require_replayable(record, player_id)
        edition, log = await self._read_game(record)
        return await asyncio.to_thread(visibility.replay_for, record, edition, log, player_id)

    async def read_league_replay(self, record: GameRecord) -> Replay:
        edition, log = await self._read_game(record)
        return await asyncio.to_thread(visibility.whole_replay, record, edition, log)

    async def _read_game(self, record: GameRecord) -> tuple[Edition, list[LogEntry]]:
        book = await self._editions.book(record.table.edition_digest)
        return book.edition, await read_whole_log(self._store, record)
