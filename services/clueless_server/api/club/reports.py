"""Files a player's report, with the chat as the server stored it."""

from dataclasses import dataclass
from hashlib import sha256

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.table.text import MAX_CHAT, read_line
from clueless.table.visibility import require_viewer
from clueless.v1.account_pb2 import ReportRequest, ReportResponse
from clueless.v1.admin_pb2 import PlayerReport, ReportedMessage
from clueless.v1.event_pb2 import Chat
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless_server.api.auth import Authenticator, Caller
from clueless_server.api.club.people import People
from clueless_server.api.limits import Limits
from clueless_server.logs import log
from clueless_server.store.club.moderation import file_report
from clueless_server.store.connection import Store
from clueless_server.store.games.desks import read_desk
from clueless_server.store.games.records import read_record, read_whole_log
from clueless_server.timing import now_ms

MAX_MESSAGES = 30
# This many follow the reported player's last, so that nobody can push it out by chatting.
MESSAGES_AFTER = 5


@dataclass
class Reports:
    store: Store
    auth: Authenticator
    limits: Limits
    people: People

    async def report(self, caller: Caller, request: ReportRequest) -> ReportResponse:
        reason = read_line(request.reason, "A reason", MAX_CHAT)
        code = read_code(request.code) if request.code else ""
        reported = await self.people.person((await self.people.find(request.player)).id)
        if reported.id == caller.id:
            raise Refused(REASON_BAD_REQUEST, "You cannot report yourself.")
        self.limits.reports.spend(caller.address)
        chat = await self._read_chat(caller, code) if code else []
        theirs = [at for at, message in enumerate(chat) if message.player_id == reported.id]
        report = PlayerReport(
            # A retry, or a second complaint about the same game, replaces the first.
            id=sha256(f"{caller.id} {reported.id} {code}".encode()).hexdigest()[:10],
            at_ms=now_ms(),
            reporter=await self.people.person(caller.id),
            reported=reported,
            reason=reason,
            code=code,
            chat=chat[: theirs[-1] + 1 + MESSAGES_AFTER if theirs else None][-MAX_MESSAGES:],
        )
        await file_report(self.store, report)
        log.info("player reported", report=report.id)
        return ReportResponse(person=reported, messages=len(report.chat))

    async def _read_chat(self, caller: Caller, code: str) -> list[ReportedMessage]:
        await self.auth.check_guesses(caller, code)
        with self.auth.counting_guesses(caller):
            record = await read_record(self.store, code)
        record, stored = await read_desk(self.store, record, caller.id)
        require_viewer(record, caller.id)
        messages = [_message(line.at_ms, line.chat, team=True) for line in stored.desk.team_chat]
        for entry in await read_whole_log(self.store, record):
            chats = (event.chat for event in entry.events if event.HasField("chat"))
            messages += (_message(entry.at_ms, chat, team=False) for chat in chats)
        return sorted(messages, key=lambda message: message.at_ms)


def _message(at_ms: int, chat: Chat, *, team: bool) -> ReportedMessage:
    return ReportedMessage(
        at_ms=at_ms, player_id=chat.player_id, name=chat.name, text=chat.text, team=team
    )
