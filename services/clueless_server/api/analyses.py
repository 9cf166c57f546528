"""Notepads, hints, reviews, coaching and puzzles. This gathers what a bot worker needs for each."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from datetime import UTC, datetime
from functools import partial
from typing import Any

from cachetools import TTLCache

from clueless.refusal import Refused
from clueless.rules import visible
from clueless.table import visibility
from clueless.text import listed
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as pb
from clueless.v1.edition_pb2 import Edition
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import ASSIST_FULL
from clueless.v1.view_pb2 import View
from clueless_server.actors.analysis import AnalysisKind, AnalysisRequest
from clueless_server.actors.bot_seat import is_about_play
from clueless_server.api.auth import Caller
from clueless_server.api.limits import MAX_NOTES_CHARACTERS, MAX_NOTES_LINES, Limits
from clueless_server.api.queries import Queries
from clueless_server.store.connection import Store
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_log, read_record
from clueless_server.timing import now_ms

# This takes a key that picks a worker, such as a game's code, and a request.
# It gives the serialised response.
Analyse = Callable[[str, AnalysisRequest], Awaitable[bytes]]

MAX_CACHED_EVENTS = 500_000
MAX_CACHED_RESULTS = 2000


class Analyses:
    def __init__(
        self, store: Store, editions: EditionStore, queries: Queries, limits: Limits, run: Analyse
    ) -> None:
        self._store = store
        self._editions = editions
        self._queries = queries
        self._limits = limits
        self._run = run
        # For each game and seat, this has how far the log was read, and the events seen in it.
        self._events: TTLCache[tuple[object, ...], tuple[int, tuple[bytes, ...]]] = TTLCache(
            MAX_CACHED_EVENTS, ttl=600, getsizeof=lambda cached: len(cached[1]) + 1
        )
        # Teammates and spectators ask the same thing at the same time, and share one result.
        self._results: TTLCache[tuple[object, ...], asyncio.Task[bytes]] = TTLCache(
            MAX_CACHED_RESULTS, ttl=60
        )

    async def get_notepad(
        self, caller: Caller, request: pb.GetNotepadRequest
    ) -> pb.GetNotepadResponse:
        record, view = await self._read(caller, request.code)
        edition = (await self._editions.book(record.table.edition_digest)).edition
        if request.explain and all(card.id != request.explain for card in edition.cards):
            raise Refused(why.REASON_BAD_REQUEST, "The notepad has no such card.")
        result = await self._for_seat(AnalysisKind.NOTEPAD, record, view, request.explain)
        return pb.GetNotepadResponse.FromString(result)

    async def get_hint(self, caller: Caller, request: pb.GetHintRequest) -> pb.GetHintResponse:
        record, view = await self._read(caller, request.code)
        if view.table.settings.assist != ASSIST_FULL:
            raise Refused(why.REASON_NOT_ALLOWED, "Hints are for a table with full help.")
        return pb.GetHintResponse.FromString(await self._for_seat(AnalysisKind.HINT, record, view))

    async def get_review(
        self, caller: Caller, request: pb.GetReviewRequest
    ) -> pb.GetReviewResponse:
        record = await self._read_finished(caller, request.code)
        result = await self._for_replay(AnalysisKind.REVIEW, caller, record)
        return pb.GetReviewResponse.FromString(result)

    async def get_coaching(
        self, caller: Caller, request: pb.GetCoachingRequest
    ) -> pb.GetCoachingResponse:
        record = await self._read_finished(caller, request.code)
        seat = request.seat or visibility.view_for(record, caller.id, now_ms()).seat
        seats = [hand.seat for hand in record.state.deal.hands]
        if seat not in seats:
            raise Refused(why.REASON_BAD_REQUEST, f"Name a seat to coach: {listed(seats, 'or')}.")
        result = await self._for_replay(AnalysisKind.COACHING, caller, record, seat)
        return pb.GetCoachingResponse.FromString(result)

    async def solve_notes(
        self, caller: Caller, request: pb.SolveNotesRequest, edition: Edition
    ) -> pb.SolveNotesResponse:
        self._limits.solving.spend(caller.id)
        notes = request.notes
        if len(notes) > MAX_NOTES_CHARACTERS or len(notes.splitlines()) > MAX_NOTES_LINES:
            most = f"{MAX_NOTES_LINES} lines and {MAX_NOTES_CHARACTERS:,} characters"
            raise Refused(why.REASON_BAD_REQUEST, f"Notes can have at most {most}.")
        cards = edition.SerializeToString(deterministic=True)
        solve = AnalysisRequest(AnalysisKind.NOTES, cards, notes.encode(), explain=request.explain)
        return pb.SolveNotesResponse.FromString(await self._run(caller.id, solve))

    async def get_puzzle(
        self, caller: Caller, request: pb.GetPuzzleRequest
    ) -> pb.GetPuzzleResponse:
        self._limits.solving.spend(caller.id)
        id = request.id or datetime.fromtimestamp(now_ms() / 1000, UTC).date().isoformat()
        make = AnalysisRequest(AnalysisKind.PUZZLE, b"", id.encode())

        async def compute() -> bytes:
            return await self._run(id, make)

        return pb.GetPuzzleResponse.FromString(await self._shared((make.kind, id), compute))

    async def _read_finished(self, caller: Caller, code: str) -> GameRecord:
        self._limits.analyses.spend(caller.id)
        record = await read_record(self._store, code)
        visibility.require_replayable(record, caller.id)
        return record

    async def _for_replay(
        self, kind: AnalysisKind, caller: Caller, record: GameRecord, seat: str = ""
    ) -> bytes:
        async def compute() -> bytes:
            self._limits.reviews.spend(caller.id)
            replay = await self._queries.read_replay(record, caller.id)
            edition = replay.edition.SerializeToString(deterministic=True)
            request = AnalysisRequest(kind, edition, replay.SerializeToString(), seat=seat)
            return await self._run(record.table.code, request)

        return await self._shared((*_identity(record), kind, seat), compute)

    async def _read(self, caller: Caller, code: str) -> tuple[GameRecord, View]:
        self._limits.analyses.spend(caller.id)
        record = await read_record(self._store, code)
        visibility.require_viewer(record, caller.id)
        if not record.HasField("state"):
            raise Refused(why.REASON_NOT_STARTED, "The notepad begins with the deal.")
        return record, visibility.view_for(record, caller.id, now_ms())

    async def _for_seat(
        self, kind: AnalysisKind, record: GameRecord, view: View, explain: str = ""
    ) -> bytes:
        async def compute() -> bytes:
            book = await self._editions.book(record.table.edition_digest)
            edition = book.edition.SerializeToString(deterministic=True)
            events = await self._events_seen(record, view.seat)
            request = AnalysisRequest(kind, edition, view.SerializeToString(), events, explain)
            return await self._run(record.table.code, request)

        key = (*_identity(record), kind, view.seq, view.seat, view.HasField("legal"), explain)
        return await self._shared(key, compute)

    async def _events_seen(self, record: GameRecord, seat: str) -> tuple[bytes, ...]:
        key = (*_identity(record), seat)
        seq, known = self._events.get(key, (0, ()))
        if seq > record.seq:
            seq, known = 0, ()
        events = list(known)
        while seq < record.seq:
            for entry in await read_log(self._store, record.table.code, seq, record.seq):
                seq = entry.seq
                seen = filter(is_about_play, visible(entry.events, seat))
                events += [event.SerializeToString() for event in seen]
        self._events[key] = seq, tuple(events)
        return tuple(events)

    async def _shared(
        self, key: tuple[object, ...], compute: Callable[[], Coroutine[Any, Any, bytes]]
    ) -> bytes:
        task = self._results.get(key)
        if task is None:
            task = self._results[key] = asyncio.create_task(compute())
            task.add_done_callback(partial(self._forget_if_failed, key))
        return await asyncio.shield(task)

    def _forget_if_failed(self, key: tuple[object, ...], task: asyncio.Task[bytes]) -> None:
        if task.cancelled() or task.exception():
            self._results.pop(key, None)


def _identity(record: GameRecord) -> tuple[str, int]:
    """A code can be used again once its game has expired."""
    return record.table.code, record.table.created_ms
