"""A desk holds a seat's marks, notes and team chat, which are stored outside the game's log."""

from clueless.refusal import Refused
from clueless.table import permissions, receipts
from clueless.table.text import read_chat, read_line, read_notes
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.edition_pb2 import Edition
from clueless.v1.event_pb2 import Chat
from clueless.v1.service_pb2 import SendTeamChatRequest, WriteNotesRequest
from clueless.v1.stored_pb2 import DeskRecord, GameRecord
from clueless.v1.table_pb2 import Member
from clueless.v1.view_pb2 import Desk, Mark

MAX_SYMBOL = 4
TEAM_MESSAGES_KEPT = 100

DeskRequest = WriteNotesRequest | SendTeamChatRequest


def owner(record: GameRecord, player_id: str) -> Member:
    return permissions.require_desk(permissions.facts_of(record), player_id)


def write(
    edition: Edition,
    record: GameRecord,
    before: DeskRecord,
    player_id: str,
    request: DeskRequest,
    now_ms: int,
) -> DeskRecord:
    """Returns the desk after a request, or `before` itself if the request is a repeat."""
    member = owner(record, player_id)
    if receipts.find(before.receipts, player_id, request.request_id):
        return before
    after = DeskRecord()
    after.CopyFrom(before)
    if isinstance(request, WriteNotesRequest):
        _write_notes(edition, record, after.desk, request)
        if after.desk.notes != before.desk.notes:
            _require_current_notes(before, request)
            after.notes_revision = before.desk.revision + 1
    else:
        permissions.require_send_team_chat(permissions.facts_of(record), player_id)
        _add_team_message(member, after.desk, request.text, now_ms)
    after.desk.revision += 1
    receipts.keep(after.receipts, player_id, request.request_id, after.desk.revision)
    return after


def _require_current_notes(before: DeskRecord, request: WriteNotesRequest) -> None:
    """Marks and team chat raise the desk's revision too, but do not make an edit stale."""
    if request.HasField("revision") and request.revision < before.notes_revision:
        raise Refused(reasons.REASON_STALE_NOTES, "The notes have changed since you read them.")


def _write_notes(
    edition: Edition, record: GameRecord, desk: Desk, request: WriteNotesRequest
) -> None:
    cards = {card.id for card in edition.cards}
    holders = {"envelope", "face-down", *(seat.character for seat in record.state.position.seats)}
    boxes = {(mark.card, mark.holder): mark.symbol for mark in desk.marks}
    for mark in request.marks:
        if mark.card not in cards or mark.holder not in holders:
            raise Refused(reasons.REASON_BAD_REQUEST, "The notepad has no such box.")
        symbol = mark.symbol and read_line(mark.symbol, "A mark", MAX_SYMBOL)
        boxes[mark.card, mark.holder] = symbol
    del desk.marks[:]
    desk.marks.extend(
        Mark(card=card, holder=holder, symbol=symbol)
        for (card, holder), symbol in boxes.items()
        if symbol
    )
    if request.HasField("notes"):
        desk.notes = read_notes(request.notes)


def _add_team_message(member: Member, desk: Desk, text: str, now_ms: int) -> None:
    chat = Chat(player_id=member.player_id, name=member.name, text=read_chat(text))
    number = desk.team_chat[-1].number + 1 if desk.team_chat else 1
    desk.team_chat.add(number=number, at_ms=now_ms, chat=chat)
    del desk.team_chat[:-TEAM_MESSAGES_KEPT]
