"""Does the deduction in a bot worker, for a client that has none of its own."""

from enum import Enum, auto
from typing import NamedTuple

from google.protobuf.message import Message

from clueless.coach import coach, puzzle
from clueless.detective import Notepad, check_seal, hint, review
from clueless.detective.sheet_message import sheet_message
from clueless.problem import Problem
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1 import service_pb2 as pb
from clueless.v1.analysis_pb2 import NotepadSheet
from clueless.v1.event_pb2 import Event
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.view_pb2 import Replay, View


class AnalysisKind(Enum):
    NOTEPAD = auto()
    HINT = auto()
    REVIEW = auto()
    COACHING = auto()
    NOTES = auto()
    PUZZLE = auto()


class AnalysisRequest(NamedTuple):
    """It holds only what its caller may see, so no result can reveal a card."""

    kind: AnalysisKind
    edition: bytes
    # This is the caller's serialised View, a finished game's Replay, notes or a puzzle's id.
    subject: bytes
    events: tuple[bytes, ...] = ()
    # The notepad explains this card's row.
    explain: str = ""
    # The coach speaks to this seat.
    seat: str = ""


def analyse(book: Rulebook, request: AnalysisRequest) -> Message:
    """Returns the response of the call that asked, or raises Refused."""
    try:
        match request.kind:
            case AnalysisKind.REVIEW:
                return _review(book, Replay.FromString(request.subject))
            case AnalysisKind.COACHING:
                replay = Replay.FromString(request.subject)
                return pb.GetCoachingResponse(coaching=coach(replay, request.seat))
            case AnalysisKind.NOTES:
                return _solve(book, request.subject.decode(), request.explain)
            case AnalysisKind.PUZZLE:
                return pb.GetPuzzleResponse(puzzle=puzzle(request.subject.decode()))
            case _:
                return _for_seat(book, request)
    except Problem as problem:
        raise Refused(REASON_BAD_REQUEST, str(problem)) from None


def _solve(book: Rulebook, notes: str, explain: str) -> Message:
    # This loads numpy, which a gateway that imports the module has no need of.
    from clueless.companion.report import report

    return pb.SolveNotesResponse(solved=report(notes, book.edition, explain))


def _for_seat(book: Rulebook, request: AnalysisRequest) -> Message:
    view = View.FromString(request.subject)
    notepad = Notepad(book, view.seat)
    for event in request.events:
        notepad.observe(Event.FromString(event))
    if request.kind is AnalysisKind.HINT:
        action, reason = hint(notepad, view)
        return pb.GetHintResponse(prompt=view.position.prompt.id, action=action, reason=reason)
    return pb.GetNotepadResponse(sheet=_sheet(notepad, view, request.explain))


def _sheet(notepad: Notepad, view: View, explain: str) -> NotepadSheet:
    book, assist = notepad.book, view.table.settings.assist
    cards = (*book.suspects, *book.weapons, *book.rooms)
    message = sheet_message(notepad.sheet(assist), cards, explain)
    message.seq, message.assist = view.seq, assist
    for row in message.rows:
        row.shown_to.extend(seat for seat, seen in notepad.given_away.items() if row.card in seen)
    return message


def _review(book: Rulebook, replay: Replay) -> pb.GetReviewResponse:
    events = [event for update in replay.updates for event in update.events]
    response = pb.GetReviewResponse(contradictions=check_seal(events, book.name))
    for seat in review(replay).seats:
        response.seats.add(
            seat=seat.seat,
            hand=seat.hand,
            candidates=seat.candidates,
            exact=seat.exact,
            sure_on=seat.sure_on,
        )
    return response
