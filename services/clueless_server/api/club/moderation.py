"""The calls of AdminService that concern players, and the log of what operators do."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.table.names import shapes
from clueless.table.text import MAX_CHAT, read_line, read_name
from clueless.v1 import admin_pb2 as pb
from clueless.v1.record_pb2 import Person
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.api.auth import Caller
from clueless_server.api.club.departures import Departures
from clueless_server.api.club.people import People
from clueless_server.api.player_changes import POLL_SECONDS
from clueless_server.logs import log
from clueless_server.store import keys
from clueless_server.store.backup.scanning import names_under
from clueless_server.store.club import moderation, ratings
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record
from clueless_server.store.players.records import is_account, read_players
from clueless_server.timing import now_ms

MAX_FOUND = 50
MAX_REPORTS = 100
USUAL_ACTIONS, MAX_ACTIONS = 50, 10_000

# A move waits behind one batch at most.
_BATCH = 100


@dataclass
class Moderation:
    store: Store
    people: People
    departures: Departures

    async def find_players(
        self, _: Caller, request: pb.FindPlayersRequest
    ) -> pb.FindPlayersResponse:
        """It reads every player's name, which only an operator may ask for."""
        text = read_name(request.text)
        wanted, seated, found = shapes(text), await self._seated_at(text), []
        ids = await names_under(self.store, keys.GUEST)
        for start in range(0, len(ids), _BATCH):
            for each in (await read_players(self.store, ids[start : start + _BATCH])).values():
                named = any(part in shape for shape in shapes(each.name) for part in wanted)
                if named or each.id == text or each.id in seated:
                    found.append(each)
        found.sort(key=lambda each: (not is_account(each), len(each.name), each.name, each.id))
        return pb.FindPlayersResponse(players=[await self._status(p) for p in found[:MAX_FOUND]])

    async def _seated_at(self, text: str) -> set[str]:
        with suppress(Refused):
            record = await read_record(self.store, read_code(text))
            return {member.player_id for member in record.table.members}
        return set()

    async def moderate(self, admin: Caller, request: pb.ModerateRequest) -> pb.ModerateResponse:
        action = request.WhichOneof("action")
        if action is None or getattr(request, action) is False:
            raise Refused(REASON_BAD_REQUEST, "Choose one of ban, unban, rename and revoke.")
        before = await self.people.find(request.player)
        if action == "rename":
            record = await self._rename(before, read_name(request.rename))
            await self.record(admin, action, record.id, f"{before.name} to {record.name}")
        else:
            detail = read_line(request.ban, "A reason", MAX_CHAT) if request.ban else ""
            # The log is kept where changes are announced, so a ban that could not be is not made.
            await self.record(admin, action, before.id, detail)
            record = await self.people.change(
                before.id, lambda record: _restrict(record, action, detail), when_full=True
            )
        if action in ("ban", "unban") and is_account(record):
            await ratings.set_status(self.store, record.id, ratings.BANNED * (action == "ban"))
        # By then every gateway has heard, so a banned player cannot take another seat.
        await asyncio.sleep(2 * POLL_SECONDS)
        if action == "ban":
            await self.departures.leave_games(record.id)
        return pb.ModerateResponse(player=await self._status(record))

    async def _rename(self, player: PlayerRecord, name: str) -> PlayerRecord:
        if is_account(player):
            return await self.people.change_and_claim(player.id, name, lambda _: None)

        def rename(record: PlayerRecord) -> None:
            if is_account(record):
                raise Refused(REASON_BAD_REQUEST, "That guest has just registered. Try again.")
            record.name = name

        return await self.people.change(player.id, rename)

    async def _status(self, record: PlayerRecord) -> pb.PlayerStatus:
        return pb.PlayerStatus(
            person=Person(id=record.id, name=record.name, account=is_account(record)),
            ban=record.ban if record.HasField("ban") else None,
            devices=len(record.devices),
            games=await self.departures.unfinished_games(record.id),
        )

    async def list_reports(
        self, _admin: Caller, _: pb.ListReportsRequest
    ) -> pb.ListReportsResponse:
        reports = await moderation.read_reports(self.store)
        return pb.ListReportsResponse(reports=reports[:MAX_REPORTS], open=len(reports))

    async def close_report(
        self, admin: Caller, request: pb.CloseReportRequest
    ) -> pb.CloseReportResponse:
        if not await moderation.close_report(self.store, request.id):
            raise Refused(REASON_BAD_REQUEST, "No open report has that id.")
        await self.record(admin, "close-report", request.id)
        return pb.CloseReportResponse()

    async def get_admin_log(
        self, _: Caller, request: pb.GetAdminLogRequest
    ) -> pb.GetAdminLogResponse:
        count = min(request.count or USUAL_ACTIONS, MAX_ACTIONS)
        return pb.GetAdminLogResponse(actions=await moderation.read_actions(self.store, count))

    async def record(self, admin: Caller, action: str, target: str, detail: str = "") -> None:
        # The server's own log holds no text that a user wrote, so it lacks the detail.
        log.info("admin action", action=action, target=target)
        done = pb.AdminAction(
            at_ms=now_ms(), action=action, target=target, detail=detail, address=admin.address
        )
        await moderation.log_action(self.store, done)


def _restrict(record: PlayerRecord, action: str, reason: str) -> None:
    if action == "ban":
        record.ban = reason
    elif action == "unban":
        record.ClearField("ban")
    else:
        del record.devices[:]
