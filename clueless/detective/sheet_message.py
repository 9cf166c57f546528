"""Puts a sheet into the API's message, for a client that has no deduction."""

from collections.abc import Callable, Iterable

from clueless.detective.sheet import Sheet, Verdict
from clueless.v1 import analysis_pb2 as pb

_VERDICTS = {
    Verdict.YES: pb.BOX_VERDICT_YES,
    Verdict.NO: pb.BOX_VERDICT_NO,
    Verdict.UNKNOWN: pb.BOX_VERDICT_UNKNOWN,
}


def sheet_message(
    sheet: Sheet, cards: Iterable[str], explain: str, seat_name: Callable[[str], str] | None = None
) -> pb.NotepadSheet:
    """Returns a row for each card. Only the boxes of the card to `explain` have reasons."""
    message = pb.NotepadSheet(
        holders=sheet.holders, estimating=sheet.estimating, solution=sheet.solution
    )
    for card in cards:
        row = message.rows.add(card=card, holder=sheet.holder(card))
        for holder in sheet.holders:
            row.boxes.add(
                verdict=_VERDICTS[sheet.mark(card, holder)],
                probability=sheet.probability(card, holder),
                showings=sheet.showings(card, holder),
                why=sheet.why(card, holder, seat_name) if card == explain else "",
            )
    return message
