"""The ways to a seat: creating a game, joining one, a quick match and a rematch."""

import secrets

from clueless.editions import DEFAULT
from clueless.refusal import Refused
from clueless.table.commands import apply
from clueless.table.members import member_of
from clueless.v1 import refusal_pb2 as why
from clueless.v1 import service_pb2 as api
from clueless.v1.stored_pb2 import Command, GameRecord, Opening
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_FINISHED, Settings
from clueless_server.gateway.callers import Caller
from clueless_server.gateway.limits import MAX_UNFINISHED_GAMES_A_PLAYER, Limits
from clueless_server.gateway.router import Router
from clueless_server.gateway.strain import Strain
from clueless_server.gateway.submission import command_of, read_request_id
from clueless_server.logs import log
from clueless_server.settings import GatewaySettings
from clueless_server.store import listings, tickets
from clueless_server.store.connection import Store
from clueless_server.store.editions import Shelf
from clueless_server.store.records import read_record
from clueless_server.timing import now_ms

QUICK_MATCH_TRIES = 20
_MISSED = (
    why.REASON_GAME_FULL,
    why.REASON_ALREADY_STARTED,
    why.REASON_GAME_OVER,
    why.REASON_NO_SUCH_GAME,
    why.REASON_GAME_DAMAGED,
)


class Lobbies:
    def __init__(
        self,
        settings: GatewaySettings,
        store: Store,
        router: Router,
        shelf: Shelf,
        limits: Limits,
        strain: Strain,
    ) -> None:
        self._store = store
        self._router = router
        self._shelf = shelf
        self._limits = limits
        self._strain = strain
        self._editions = settings.editions
        self._quick_wait_ms = max(1, int(settings.quick_match_wait * 1000))

    async def digest_of(self, edition_id: str) -> str:
        edition = self._editions.get(edition_id or DEFAULT)
        if edition is None:
            known = ", ".join(self._editions)
            raise Refused(why.REASON_NO_SUCH_EDITION, f"This server's editions are {known}.")
        return await self._shelf.put(edition)

    async def create_game(
        self, caller: Caller, request: api.CreateGameRequest
    ) -> api.CreateGameResponse:
        ticket = tickets.for_request(caller.id, read_request_id(request.request_id))
        digest = await self.digest_of(request.settings.edition)
        command = _opening(
            caller, digest, Opening(settings=request.settings, character=request.character)
        )
        code = await tickets.look_up(self._store, ticket)
        if not code:
            # Tried here first, so that bad settings reserve no code and start no actor.
            apply(await self._shelf.book(digest), GameRecord(), command, now_ms())
            await self._admit_new_game(caller)
            code = await tickets.reserve(self._store, ticket)
        await self._open(code, command)
        return api.CreateGameResponse(code=code)

    async def join(self, caller: Caller, code: str, request: api.JoinGameRequest) -> int:
        await self._require_few_games(caller, code)
        command = command_of(caller, "join_game", request)
        command.name = caller.name
        return (await self._router.submit(code, command)).seq

    async def quick_match(
        self, caller: Caller, request: api.QuickMatchRequest
    ) -> api.QuickMatchResponse:
        """The queue is a lobby. The request's own ticket says which, so that a retry finds it."""
        own = tickets.for_request(caller.id, "quick " + read_request_id(request.request_id))
        digest = await self.digest_of(request.edition)
        opening = Opening(settings=Settings(), quick_wait_ms=self._quick_wait_ms)
        code, missed = await tickets.look_up(self._store, own), ""
        if not code:
            await self._admit_new_game(caller)
        for _ in range(QUICK_MATCH_TRIES):
            if code == missed:
                queue = await tickets.reserve(self._store, tickets.for_quick_match(digest), missed)
                code = await tickets.point(self._store, own, queue, replacing=missed)
            try:
                await self._open(code, _opening(caller, digest, opening))
                await self.join(caller, code, api.JoinGameRequest())
                return api.QuickMatchResponse(code=code)
            except Refused as refusal:
                if refusal.reason not in _MISSED:
                    raise
                missed = code
        raise Refused(why.REASON_UNAVAILABLE, "Every table filled up first. Try again.")

    async def rematch(self, caller: Caller, code: str, request_id: str) -> api.RematchResponse:
        table = (await read_record(self._store, code)).table
        member = member_of(table, caller.id)
        if member is None:
            raise Refused(why.REASON_NOT_SEATED, "A rematch is for the game's players.")
        if table.stage != STAGE_FINISHED:
            raise Refused(why.REASON_NOT_FINISHED, "A rematch follows a finished game.")
        request_id = read_request_id(request_id)
        ticket = tickets.for_rematch(code, table.created_ms)
        returning = [m for m in table.members if not m.left]
        opening = Opening(settings=table.settings, character=member.character, returning=returning)
        place = api.JoinGameRequest(character=member.character, team=member.team)

        new_code = await tickets.look_up(self._store, ticket)
        if not new_code or await self._is_closed(new_code):
            await self._admit_new_game(caller)
            new_code = await tickets.reserve(self._store, ticket, spent=new_code)
        await self._open(new_code, _opening(caller, table.edition_digest, opening))
        await self.join(caller, new_code, place)
        if table.rematch != new_code:
            offer = Command(player_id=caller.id, request_id=request_id, offer_rematch=new_code)
            await self._router.submit(code, offer)
        return api.RematchResponse(code=new_code)

    async def _is_closed(self, code: str) -> bool:
        try:
            return (await read_record(self._store, code)).table.stage == STAGE_CLOSED
        except Refused as refusal:
            if refusal.reason != why.REASON_NO_SUCH_GAME:
                raise
            return False

    async def _open(self, code: str, command: Command) -> None:
        """Does nothing to a game that is already open."""
        command.open.code = code
        if (await self._router.submit(code, command)).fresh:
            log.info("game created", game=code)

    async def _admit_new_game(self, caller: Caller) -> None:
        self._strain.require_ease()
        self._limits.new_games.spend(caller.id)
        await self._require_few_games(caller, "")

    async def _require_few_games(self, caller: Caller, code: str) -> None:
        if not self._limits.enforced:
            return
        most = MAX_UNFINISHED_GAMES_A_PLAYER
        lines = await listings.read_lines(self._store, listings.unfinished_of(caller.id), 2 * most)
        if len(lines) >= most and code not in map(listings.code_in, lines):
            message = f"You are in {most} unfinished games. Finish or leave one first."
            raise Refused(why.REASON_LIMIT_REACHED, message)


def _opening(caller: Caller, digest: str, opening: Opening) -> Command:
    command = Command(player_id=caller.id, name=caller.name, edition_digest=digest, open=opening)
    command.open.seed = secrets.token_bytes(32)
    return command
