"""Finds a table among strangers: any table at once, or a rated one among near ratings."""

import asyncio
import time
from collections import defaultdict

from clueless.club import matching
from clueless.club.ratings import FIRST_RATING, value_of
from clueless.refusal import Refused
from clueless.table.lobby import QUICK_MATCH_SEATS
from clueless.table.rated import require_account
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as pb
from clueless.v1.stored_club_pb2 import RatedQueue, Seeker
from clueless.v1.stored_pb2 import Arrangement, Opening
from clueless.v1.table_pb2 import ASSIST_RECORD, STAGE_LOBBY, STAGE_UNSPECIFIED, Member, Settings
from clueless_server.api.auth import Caller
from clueless_server.api.lobbies import Lobbies, opening_command
from clueless_server.api.requests import read_request_id
from clueless_server.store.club import ratings
from clueless_server.store.club.rated_queues import change_queue, read_queue
from clueless_server.store.connection import Store
from clueless_server.store.games import reservations
from clueless_server.timing import now_ms

QUICK_MATCH_SECONDS = 15.0
# A search for a rated game answers after this long, so that the client shows it is still there.
RATED_SEARCH_SECONDS = 2.0
RATED_POLL_SECONDS = 0.25
# A rated table waits this long for someone who was matched just as they gave up.
RATED_WAIT_MS = 10_000

# A quick match has no host to choose, so it has the help that the clients choose by default.
_QUICK_SETTINGS = Settings(assist=ASSIST_RECORD)
# After one of these refusals, a quick match tries the next lobby.
_MISSED = (
    why.REASON_GAME_FULL,
    why.REASON_ALREADY_STARTED,
    why.REASON_GAME_OVER,
    why.REASON_NO_SUCH_GAME,
    why.REASON_GAME_DAMAGED,
    why.REASON_NEWER_FORMAT,
)
# This one means that someone in the lobby has blocked the caller, or the other way round.
_BLOCKED = why.REASON_NOT_ALLOWED


class QuickMatches:
    def __init__(self, store: Store, lobbies: Lobbies, wait_seconds: float) -> None:
        self._store = store
        self._lobbies = lobbies
        self._wait_ms = max(1, int(wait_seconds * 1000))
        # Only a table's worth of callers try at once. If all did, most would find it full.
        self._queue_slots = defaultdict[str, asyncio.Semaphore](
            lambda: asyncio.Semaphore(QUICK_MATCH_SEATS)
        )
        # This gateway's changes to a rated queue take turns, so only other gateways' can conflict.
        self._rated_locks = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def find(self, caller: Caller, request: pb.QuickMatchRequest) -> pb.QuickMatchResponse:
        request_id = read_request_id(request.request_id)
        try:
            async with asyncio.timeout(QUICK_MATCH_SECONDS):
                if request.rated:
                    code = await self._find_rated(caller, request_id, request.edition)
                    return pb.QuickMatchResponse(code=code)
                digest = await self._lobbies.digest_of(Settings(edition=request.edition))
                async with self._queue_slots[digest]:
                    return pb.QuickMatchResponse(code=await self._queue(caller, request_id, digest))
        except TimeoutError:
            raise Refused(why.REASON_UNAVAILABLE, "No table was free in time. Try again.") from None

    async def _queue(self, caller: Caller, request_id: str, digest: str) -> str:
        """Seats the caller in a waiting lobby, and notes which, so that a retry finds it again."""
        lobbies, key = self._lobbies, reservations.for_request("quick", caller.id, request_id)
        opening = Opening(quick_wait_ms=self._wait_ms, settings=_QUICK_SETTINGS)
        code, missed, lane = await reservations.look_up(self._store, key), "", 0
        if not code:
            await lobbies.admit_new_game(caller)
        while True:
            if code == missed:
                lobby = await self._waiting_lobby(reservations.for_queue(digest, lane), missed)
                code = await reservations.assign(self._store, key, lobby, replacing=missed)
            try:
                await lobbies.open(code, opening_command(caller, digest, opening, request_id))
                await lobbies.join(caller, code, pb.JoinGameRequest(request_id=request_id))
                return code
            except Refused as refusal:
                if refusal.reason not in (*_MISSED, _BLOCKED):
                    raise
                missed = code
                lane += refusal.reason == _BLOCKED

    async def _waiting_lobby(self, queue: str, missed: str) -> str:
        code = await reservations.reserve(self._store, queue, replacing=missed)
        # The queue's last game may be the caller's own, and joining that would succeed.
        if await self._lobbies.stage_of(code) in (STAGE_UNSPECIFIED, STAGE_LOBBY):
            return code
        return await reservations.reserve(self._store, queue, replacing=code)

    async def _find_rated(self, caller: Caller, request_id: str, edition_id: str) -> str:
        """Returns "" if no table has been made yet."""
        require_account(caller.account)
        settings = Settings(edition=self._lobbies.offered_edition(edition_id).id, rated=True)
        settings.MergeFrom(_QUICK_SETTINGS)
        await self._lobbies.require_few_games(caller, "")
        deadline = time.monotonic() + RATED_SEARCH_SECONDS
        queue = await self._enter(caller, request_id, settings)
        while not ((seeker := matching.find(queue, caller.id)) and seeker.match):
            if time.monotonic() > deadline:
                return ""
            await asyncio.sleep(RATED_POLL_SECONDS)
            queue = await read_queue(self._store, settings.edition)
        arrangement = Arrangement(seats=seeker.table, wait_ms=RATED_WAIT_MS)
        code = await self._lobbies.arrange(seeker.match, settings, arrangement)
        await self._lobbies.join(caller, code, pb.JoinGameRequest(request_id=request_id))
        return code

    async def _enter(self, caller: Caller, request_id: str, settings: Settings) -> RatedQueue:
        seats = min((await self._lobbies.book_of(settings)).max_seats, QUICK_MATCH_SEATS)
        ranked = await ratings.read_rating(self._store, caller.id, settings.edition)
        seeker = Seeker(
            member=Member(player_id=caller.id, name=caller.name),
            request_id=request_id,
            rating=value_of(ranked.skill) if ranked else FIRST_RATING,
            blocked=caller.blocked,
        )

        def enter(queue: RatedQueue) -> None:
            seeker.since_ms = seeker.seen_ms = now_ms()
            matching.enter(queue, seeker)
            matching.match(queue, seeker.seen_ms, self._wait_ms, seats)

        async with self._rated_locks[settings.edition]:
            return await change_queue(self._store, settings.edition, enter)
