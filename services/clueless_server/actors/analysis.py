"""Works out a notepad, a hint or a review in a bot worker, for a client with no deduction."""

from enum import Enum, auto
from typing import NamedTuple

from google.protobuf.message import Message

from clueless.detective import Notepad, Verdict, check_seal, hint, review
from clueless.rules import Rulebook
from clueless.v1 import analysis_pb2 as pb
from clueless.v1.event_pb2 import Event
from clueless.v1.service_pb2 import GetHintResponse, GetNotepadResponse, GetReviewResponse
from clueless.v1.view_pb2 import Replay, View

_VERDICTS = {
    Verdict.YES: pb.BOX_VERDICT_YES,
    Verdict.NO: pb.BOX_VERDICT_NO,
    Verdict.UNKNOWN: pb.BOX_VERDICT_UNKNOWN,
}


class AnalysisKind(Enum):
    NOTEPAD = auto()
    HINT = auto()
    REVIEW = auto()


class AnalysisRequest(NamedTuple):
    """It holds only what its caller may see, so no result can reveal a card."""

    kind: AnalysisKind
    edition: bytes
    # This is the caller's serialised View or, for a review, the game's Replay.
    subject: bytes
    events: tuple[bytes, ...] = ()
    # The notepad explains this card's row.
    explain: str = ""


def analyse(book: Rulebook, request: AnalysisRequest) -> Message:
    """Returns the response of the call that asked, or raises Refused."""
    if request.kind is AnalysisKind.REVIEW:
        return _review(book, Replay.FromString(request.subject))
    view = View.FromString(request.subject)
    notepad = Notepad(book, view.seat)
    for event in request.events:
        notepad.observe(Event.FromString(event))
    if request.kind is AnalysisKind.HINT:
        action, reason = hint(notepad, view)
        return GetHintResponse(prompt=view.position.prompt.id, action=action, reason=reason)
    return GetNotepadResponse(sheet=_sheet(notepad, view, request.explain))


def _sheet(notepad: Notepad, view: View, explain: str) -> pb.NotepadSheet:
    book, assist = notepad.book, view.table.settings.assist
    sheet = notepad.sheet(assist)
    message = pb.NotepadSheet(
        seq=view.seq,
        assist=assist,
        holders=sheet.holders,
        estimating=sheet.estimating,
        solution=sheet.solution,
    )
    for card in (*book.suspects, *book.weapons, *book.rooms):
        shown_to = [seat for seat, cards in notepad.given_away.items() if card in cards]
        row = message.rows.add(card=card, holder=sheet.holder(card), shown_to=shown_to)
        for holder in sheet.holders:
            row.boxes.add(
                verdict=_VERDICTS[sheet.mark(card, holder)],
                probability=sheet.probability(card, holder),
                why=sheet.why(card, holder) if card == explain else "",
            )
    return message


def _review(book: Rulebook, replay: Replay) -> GetReviewResponse:
    events = [event for update in replay.updates for event in update.events]
    response = GetReviewResponse(contradictions=check_seal(events, book.name))
    for seat in review(replay).seats:
        response.seats.add(
            seat=seat.seat,
            hand=seat.hand,
            candidates=seat.candidates,
            exact=seat.exact,
            sure_on=seat.sure_on,
        )
    return response
