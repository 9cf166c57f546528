"""Solves notes into the API's message, for a client that has no deduction of its own."""

from clueless.companion.errors import BadNotes, ImpossibleNotes
from clueless.companion.notes import Notes
from clueless.companion.solution import Solution
from clueless.companion.text_notes import read_text
from clueless.detective.odds import LIVE_LIMIT
from clueless.detective.sheet_message import sheet_message
from clueless.v1.coach_pb2 import NotedShowing, NotesProblem, SolvedNotes
from clueless.v1.edition_pb2 import Edition, Trio

# The work grows with the players too, and is several times greater if hand sizes are unknown.
_LIMIT_FOR_LARGE_TABLES = 19


def report(text: str, edition: Edition, explain: str = "") -> SolvedNotes:
    """Solves notes in plain text, within about a second. A mistake in them is its `problem`."""
    solved = SolvedNotes()
    try:
        notes = read_text(text, edition)
        _describe(notes, solved)
        large = len(notes.players) > 6 or notes.evidence().uneven
        solution = Solution(notes, _LIMIT_FOR_LARGE_TABLES if large else LIVE_LIMIT)
    except BadNotes as bad:
        contradiction = isinstance(bad, ImpossibleNotes)
        problem = NotesProblem(message=str(bad), lines=bad.lines, contradiction=contradiction)
        solved.problem.CopyFrom(problem)
        return solved
    solved.sheet.CopyFrom(sheet_message(solution.sheet, solution.cards, explain, str))
    solved.warnings.extend(notes.warnings)
    solved.advice.extend(solution.advice)
    if solution.odds.exact:
        solved.deals = solution.odds.deals
    return solved


def _describe(notes: Notes, solved: SolvedNotes) -> None:
    edition = notes.book.edition
    solved.edition.CopyFrom(Edition(id=edition.id, words=edition.words, cards=edition.cards))
    solved.players.extend(notes.players)
    solved.viewer, solved.next_player = notes.viewer, notes.next_player
    for noted in notes.entries[1:]:
        entry = solved.entries.add(line=noted.place.line, summary=notes.in_full(noted))
        if asked := noted.asked:
            suspect, weapon, room = asked.cards
            entry.asker = asked.asker
            entry.cards.CopyFrom(Trio(suspect=suspect, weapon=weapon, room=room))
            entry.showings.extend(NotedShowing(player=p, card=c) for p, c in asked.shown.items())
