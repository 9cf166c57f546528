"""The ways to a seat: creating a game, joining one, a rematch, and a table that is arranged."""

import secrets

from clueless.editions import DEFAULT
from clueless.editions.house_rules import with_house_rules
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.table.commands import apply
from clueless.table.permissions import facts_of, require_rematch, require_room_in_log
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as pb
from clueless.v1.edition_pb2 import Edition
from clueless.v1.stored_pb2 import Arrangement, Command, GameRecord, Opening
from clueless.v1.table_pb2 import (
    STAGE_CLOSED,
    STAGE_UNSPECIFIED,
    Member,
    Settings,
    Stage,
)
from clueless_server.api.auth import NOBODY, Caller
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

    async def book_of(self, settings: Settings) -> Rulebook:
        return await self._editions.book(await self.digest_of(settings))

    async def create_game(
        self, caller: Caller, request: pb.CreateGameRequest
    ) -> pb.CreateGameResponse:
        key = reservations.for_request("create", caller.id, read_request_id(request.request_id))
        digest = await self.digest_of(request.settings)
        command = opening_command(
            caller, digest, Opening(settings=request.settings, character=request.character)
        )
        code = await reservations.look_up(self._store, key)
        if not code:
            # The command is tried here first, so that bad settings cost no code and no actor.
            apply(await self._editions.book(digest), GameRecord(), command, now_ms())
            await self.admit_new_game(caller)
            code = await reservations.reserve(self._store, key)
        await self.open(code, command)
        return pb.CreateGameResponse(code=code)

    async def join_game(self, caller: Caller, request: pb.JoinGameRequest) -> pb.JoinGameResponse:
        return pb.JoinGameResponse(seq=await self.join(caller, request.code, request))

    async def join(self, caller: Caller, code: str, request: pb.JoinGameRequest) -> int:
        await self.require_few_games(caller, code)
        command = command_of(caller, "join_game", request)
        _introduce(caller, command)
        return (await self._router.submit(code, command)).seq

    async def arrange(self, purpose: str, settings: Settings, arrangement: Arrangement) -> str:
        """Opens a table for players whom the server chose. The same purpose gets the same game."""
        seats = " ".join(seat.player_id for seat in arrangement.seats)
        code = await reservations.reserve(self._store, reservations.for_arranged(purpose + seats))
        opening = Opening(settings=settings, arrangement=arrangement)
        await self.open(code, opening_command(NOBODY, await self.digest_of(settings), opening))
        return code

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
        needs_lobby = not new_code or await self.stage_of(new_code) == STAGE_CLOSED
        needs_offer = needs_lobby or table.rematch != new_code or member.declined_rematch
        if needs_offer:
            require_room_in_log(facts, "offer_rematch")
        if needs_lobby:
            await self.admit_new_game(caller)
            new_code = await reservations.reserve(self._store, key, replacing=new_code)
        await self.open(
            new_code, opening_command(caller, table.edition_digest, opening, request_id)
        )
        await self.join(caller, new_code, place)
        if needs_offer:
            await self.rematches.offer(caller, code, new_code, request_id)
        return pb.RematchResponse(code=new_code)

    async def stage_of(self, code: str) -> Stage.ValueType:
        """STAGE_UNSPECIFIED if the game is not open yet, or cannot be read."""
        try:
            return (await read_record(self._store, code)).table.stage
        except Refused:
            return STAGE_UNSPECIFIED

    async def open(self, code: str, command: Command) -> None:
        """Does nothing to a game that is already open."""
        command.open.code = code
        if (await self._router.submit(code, command)).fresh:
            log.info("game created", game=code)

    async def admit_new_game(self, caller: Caller) -> None:
        self.require_capacity(caller.id)
        await self.require_few_games(caller, "")

    def require_capacity(self, player_id: str) -> None:
        self._shedder.require_capacity()
        self._limits.new_games.spend(player_id)

    async def require_few_games(self, caller: Caller, code: str) -> None:
        if not self._limits.enforced:
            return
        most = MAX_UNFINISHED_GAMES_A_PLAYER
        items = await listings.read_items(self._store, listings.unfinished_of(caller.id), 2 * most)
        if len(items) >= most and code not in map(listings.code_in, items):
            message = f"You are in {most} unfinished games. Finish or leave one first."
            raise Refused(why.REASON_LIMIT_REACHED, message)


def opening_command(caller: Caller, digest: str, opening: Opening, request_id: str = "") -> Command:
    command = Command(player_id=caller.id, edition_digest=digest, open=opening)
    _introduce(caller, command)
    command.request_id = request_id
    command.open.seed = secrets.token_bytes(32)
    return command


def _introduce(caller: Caller, command: Command) -> None:
    command.name, command.account = caller.name, caller.account
    command.blocked.extend(caller.blocked)
    command.claimed_names.extend(caller.claimed_names)
