"""Keeps a finished game and its rematch's lobby in step.

They are two games, and no commit covers both. So each call that concerns the pair ends by reading
both and mending any difference. If that fails, the lobby's own timer stops it waiting, and the next
Rematch replaces an offer whose lobby has closed.
"""

from contextlib import suppress

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.absences import awaited
from clueless.table.members import member_of
from clueless.v1 import service_pb2 as pb
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED, REASON_NO_SUCH_GAME
from clueless.v1.stored_pb2 import Command, GameRecord
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_LOBBY, Member
from clueless_server.api.auth import Caller
from clueless_server.api.requests import command_of
from clueless_server.routing.router import Router
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record


class Rematches:
    def __init__(self, store: Store, router: Router) -> None:
        self._store = store
        self._router = router

    async def offer(self, caller: Caller, code: str, new_code: str, request_id: str) -> None:
        """Points a finished game to the lobby in which the caller has just taken a seat."""
        command = Command(player_id=caller.id, request_id=request_id, offer_rematch=new_code)
        try:
            await self._router.submit(code, command)
        except Refused as refusal:
            # The log may have filled since it was checked, and the caller has their seat by now.
            if refusal.reason != REASON_LIMIT_REACHED:
                raise
        await self.reconcile(code)

    async def decline(
        self, caller: Caller, request: pb.DeclineRematchRequest
    ) -> pb.DeclineRematchResponse:
        command = command_of(caller, "decline_rematch", request)
        reply = await self._router.submit(request.code, command)
        table = (await read_record(self._store, request.code)).table
        member = member_of(table, caller.id)
        # A late retry must not take away a seat that the caller has accepted since.
        if member and member.declined_rematch:
            leave = Command(player_id=caller.id, leave_lobby=Command.Plain())
            try:
                await self._router.submit(table.rematch, leave)
            except Refused as refusal:
                if refusal.reason != REASON_NO_SUCH_GAME:
                    raise
        await self.reconcile(request.code)
        return pb.DeclineRematchResponse(seq=reply.seq)

    async def reconcile(self, code: str) -> None:
        """Mends the pairs that a game belongs to, as the finished game or as the rematch."""
        # The caller's own command is saved, so it must not be reported as having failed.
        with suppress(Refused, RedisError):
            record = await read_record(self._store, code)
            if record.table.rematch:
                await self._reconcile_offer(record)
            elif record.follows and record.table.stage == STAGE_CLOSED:
                await self._router.submit(record.follows, Command(withdraw_rematch=code))

    async def _reconcile_offer(self, finished: GameRecord) -> None:
        new_code = finished.table.rematch
        lobby = await self._read_lobby(new_code)
        if lobby is None:
            await self._router.submit(finished.table.code, Command(withdraw_rematch=new_code))
        elif lobby.table.stage == STAGE_LOBBY:
            for member in finished.table.members:
                if (member.left or member.declined_rematch) and member.player_id in awaited(lobby):
                    person = Member(player_id=member.player_id, name=member.name)
                    await self._router.submit(new_code, Command(stop_expecting=person))

    async def _read_lobby(self, code: str) -> GameRecord | None:
        """None if the lobby has closed or expired."""
        try:
            record = await read_record(self._store, code)
        except Refused as refusal:
            if refusal.reason == REASON_NO_SUCH_GAME:
                return None
            raise
        return None if record.table.stage == STAGE_CLOSED else record
