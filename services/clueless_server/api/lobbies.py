"""The ways to a seat: creating a game, joining one, a quick match and a rematch."""

import asyncio
import secrets
from collections import defaultdict

from clueless.editions import DEFAULT
from clueless.editions.house_rules import with_house_rules
from clueless.refusal import Refused
from clueless.table.commands import apply
from clueless.table.lobby import QUICK_MATCH_SEATS
from clueless.table.permissions import facts_of, require_rematch, require_room_in_log
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as pb
from clueless.v1.edition_pb2 import Edition
from clueless.v1.stored_pb2 import Command, GameRecord, Opening
from clueless.v1.table_pb2 import (
    ASSIST_RECORD,
    STAGE_CLOSED,
    STAGE_LOBBY,
    STAGE_UNSPECIFIED,
    Member,
    Settings,
    Stage,
)
from clueless_server.api.auth import Caller
from clueless_server.api.limits import MAX_UNFINISHED_GAMES_A_PLAYER, Limits
from clueless_server.api.load_shedding import LoadShedder
from clueless_server.api.rematches import Rematches
from clueless_server.api.requests import command_of, read_request_id
from clueless_server.logs import log
from clueless_server.routing.router import Router
from clueless_server.settings import GatewaySettings
from clueless_server.store.connection import Store
from clueless_server.store.games import listings, reservations
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.games.records import read_record
from clueless_server.timing import now_ms

QUICK_MATCH_SECONDS = 15.0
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


class Lobbies:
    def __init__(
        self,
        settings: GatewaySettings,
        store: Store,
        router: Router,
        editions: EditionStore,
        limits: Limits,
        shedder: LoadShedder,
    ) -> None:
        self._store = store
        self._router = router
        self._editions = editions
        self._limits = limits
        self._shedder = shedder
        self.rematches = Rematches(store, router)
        self._offered = settings.editions
        self._quick_wait_ms = max(1, int(settings.quick_match_wait * 1000))
        # Only a table's worth of callers try at once. If all did, most would find it full.
        self._queue_slots = defaultdict[str, asyncio.Semaphore](
            lambda: asyncio.Semaphore(QUICK_MATCH_SEATS)
        )

    def offered_edition(self, edition_id: str) -> Edition:
        edition = self._offered.get(edition_id or DEFAULT)
        if edition is None:
            known = ", ".join(self._offered)
            raise Refused(why.REASON_NO_SUCH_EDITION, f"This server's editions are {known}.")
        return edition

    async def digest_of(self, settings: Settings) -> str:
        """Stores the edition that these settings choose, with their house rules made."""
        edition = self.offered_edition(settings.edition)
        return await self._editions.put(with_house_rules(edition, settings.house_rules))

    async def create_game(
        self, caller: Caller, request: pb.CreateGameRequest
    ) -> pb.CreateGameResponse:
        key = reservations.for_request("create", caller.id, read_request_id(request.request_id))
        digest = await self.digest_of(request.settings)
        command = _opening(
            caller, digest, Opening(settings=request.settings, character=request.character)
        )
        code = await reservations.look_up(self._store, key)
        if not code:
            # The command is tried here first, so that bad settings cost no code and no actor.
            apply(await self._editions.book(digest), GameRecord(), command, now_ms())
            await self._admit_new_game(caller)
            code = await reservations.reserve(self._store, key)
        await self._open(code, command)
        return pb.CreateGameResponse(code=code)

    async def join_game(self, caller: Caller, request: pb.JoinGameRequest) -> pb.JoinGameResponse:
        return pb.JoinGameResponse(seq=await self._join(caller, request.code, request))

    async def _join(self, caller: Caller, code: str, request: pb.JoinGameRequest) -> int:
        await self._require_few_games(caller, code)
        command = command_of(caller, "join_game", request)
        command.name = caller.name
        return (await self._router.submit(code, command)).seq

    async def quick_match(
        self, caller: Caller, request: pb.QuickMatchRequest
    ) -> pb.QuickMatchResponse:
        request_id = read_request_id(request.request_id)
        digest = await self.digest_of(Settings(edition=request.edition))
        try:
            async with asyncio.timeout(QUICK_MATCH_SECONDS), self._queue_slots[digest]:
                return pb.QuickMatchResponse(code=await self._queue(caller, request_id, digest))
        except TimeoutError:
            raise Refused(why.REASON_UNAVAILABLE, "No table was free in time. Try again.") from None

    async def _queue(self, caller: Caller, request_id: str, digest: str) -> str:
        """Seats the caller in a waiting lobby, and notes which, so that a retry finds it again."""
        key = reservations.for_request("quick", caller.id, request_id)
        opening = Opening(quick_wait_ms=self._quick_wait_ms, settings=_QUICK_SETTINGS)
        code, missed = await reservations.look_up(self._store, key), ""
        if not code:
            await self._admit_new_game(caller)
        while True:
            if code == missed:
                lobby = await self._waiting_lobby(digest, missed)
                code = await reservations.assign(self._store, key, lobby, replacing=missed)
            try:
                await self._open(code, _opening(caller, digest, opening, request_id))
                await self._join(caller, code, pb.JoinGameRequest(request_id=request_id))
                return code
            except Refused as refusal:
                if refusal.reason not in _MISSED:
                    raise
                missed = code

    async def _waiting_lobby(self, digest: str, missed: str) -> str:
        queue = reservations.for_queue(digest)
        code = await reservations.reserve(self._store, queue, replacing=missed)
        # The queue's last game may be the caller's own, and joining that would succeed.
        if await self._stage(code) in (STAGE_UNSPECIFIED, STAGE_LOBBY):
            return code
        return await reservations.reserve(self._store, queue, replacing=code)

    async def rematch(self, caller: Caller, request: pb.RematchRequest) -> pb.RematchResponse:
        code = request.code
        record = await read_record(self._store, code)
        table, facts = record.table, facts_of(record)
        member = require_rematch(facts, caller.id)
        request_id = read_request_id(request.request_id)
        key = reservations.for_rematch(code, table.created_ms)
        returning = [
            Member(player_id=m.player_id, character=m.character, team=m.team, bot=m.bot)
            for m in table.members
            if not m.left
        ]
        opening = Opening(
            settings=table.settings, character=member.character, returning=returning, follows=code
        )
        place = pb.JoinGameRequest(
            request_id=request_id, character=member.character, team=member.team
        )

        new_code = await reservations.look_up(self._store, key)
        needs_lobby = not new_code or await self._stage(new_code) == STAGE_CLOSED
        needs_offer = needs_lobby or table.rematch != new_code or member.declined_rematch
        if needs_offer:
            require_room_in_log(facts, "offer_rematch")
        if needs_lobby:
            await self._admit_new_game(caller)
            new_code = await reservations.reserve(self._store, key, replacing=new_code)
        await self._open(new_code, _opening(caller, table.edition_digest, opening, request_id))
        await self._join(caller, new_code, place)
        if needs_offer:
            await self.rematches.offer(caller, code, new_code, request_id)
        return pb.RematchResponse(code=new_code)

    async def _stage(self, code: str) -> Stage.ValueType:
        """STAGE_UNSPECIFIED if the game is not open yet, or cannot be read."""
        try:
            return (await read_record(self._store, code)).table.stage
        except Refused:
            return STAGE_UNSPECIFIED

    async def _open(self, code: str, command: Command) -> None:
        """Does nothing to a game that is already open."""
        command.open.code = code
        if (await self._router.submit(code, command)).fresh:
            log.info("game created", game=code)

    async def _admit_new_game(self, caller: Caller) -> None:
        self._shedder.require_capacity()
        self._limits.new_games.spend(caller.id)
        await self._require_few_games(caller, "")

    async def _require_few_games(self, caller: Caller, code: str) -> None:
        if not self._limits.enforced:
            return
        most = MAX_UNFINISHED_GAMES_A_PLAYER
        items = await listings.read_items(self._store, listings.unfinished_of(caller.id), 2 * most)
        if len(items) >= most and code not in map(listings.code_in, items):
            message = f"You are in {most} unfinished games. Finish or leave one first."
            raise Refused(why.REASON_LIMIT_REACHED, message)


def _opening(caller: Caller, digest: str, opening: Opening, request_id: str = "") -> Command:
    command = Command(player_id=caller.id, name=caller.name, edition_digest=digest, open=opening)
    command.request_id = request_id
    command.open.seed = secrets.token_bytes(32)
    return command
