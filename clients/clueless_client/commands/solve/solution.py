"""Works out a real table's notes, and lays the answer out for people and for programs."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from clueless.detective import ENVELOPE, FACE_UP, Sheet, Verdict
from clueless.detective.counting import Count
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.odds import Odds, odds
from clueless.detective.reasons import percent
from clueless.rules import Rulebook
from clueless_client.commands.solve.notes import TableNotes
from clueless_client.presenter.text import capital, clean, listed
from clueless_client.problem import Problem

# Nobody is waiting to move, so this counts more unplaced cards than a notepad does in play.
# At this limit it takes a few seconds and about half a gigabyte.
_LIMIT = 24


@dataclass(frozen=True)
class Solution:
    book: Rulebook
    notes: TableNotes
    odds: Odds
    sheet: Sheet

    def as_json(self) -> dict[str, object]:
        cards, sheet = self.notes.evidence.cards, self.sheet
        in_envelope = zip(cards, self.odds.holdings[ENVELOPE], strict=True)
        return {
            "exact": self.odds.exact,
            "deals": self.odds.deals,
            "envelope_deals": {card: deals for card, deals in in_envelope if deals},
            "cards": {
                card: {
                    holder: {
                        "mark": sheet.mark(card, holder).value,
                        "probability": sheet.probability(card, holder),
                        "why": self.why(card, holder),
                    }
                    for holder in sheet.holders
                }
                for card in cards
            },
        }

    def why(self, card: str, holder: str) -> str:
        return self.sheet.why(card, holder, str)

    def as_page(self) -> Iterator[RenderableType]:
        yield self._grid()
        deals = self.odds.deals
        if not self.odds.exact:
            yield Text("Too many deals to count: the marks are certain, the percentages estimates.")
        elif deals == 1:
            yield Text("Only one deal agrees with the notes.")
        else:
            yield Text(f"{deals:,} deals agree with the notes.")
        known = [card for card in self.book.cards if self.sheet.holder(card) == ENVELOPE]
        if known:
            opening = "Solved:" if self.sheet.solution else "In the envelope so far:"
            yield Text(f"{opening} {listed(map(self.book.name, known))}.", "bold")
        for card in known:
            yield Text(f"  {clean(self.why(card, ENVELOPE))}")

    def _grid(self) -> Table:
        grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        grid.add_column(no_wrap=True)
        for holder in self.sheet.holders:
            heading = capital(holder) if holder == ENVELOPE else clean(holder)
            grid.add_column(Text(heading), justify="right", overflow="fold")
        for kind in (self.book.suspects, self.book.weapons, self.book.rooms):
            for card in kind:
                name = self.book.cards[card].short_name
                name += " (face up)" if self.sheet.holder(card) == FACE_UP else ""
                grid.add_row(Text(name), *(self._box(card, each) for each in self.sheet.holders))
            grid.add_section()
        return grid

    def _box(self, card: str, holder: str) -> Text:
        match self.sheet.mark(card, holder):
            case Verdict.YES:
                return Text("YES", "bold green")
            case Verdict.NO:
                return Text("-", "dim")
        return Text(percent(self.sheet.probability(card, holder) or 0))


def solve_notes(notes: TableNotes, book: Rulebook) -> Solution:
    """Raises a Problem that names the first event that cannot be true, if there is one."""
    try:
        deduction = Deduction(notes.evidence)
        found = odds(deduction, _LIMIT)
    except Contradiction:
        first = bisect_left(notes.entries, True, key=lambda entry: _impossible(notes, entry[1]))
        raise Problem(
            f"{notes.entries[first][0]} cannot be true: "
            "no deal agrees with it and with everything noted before it."
        ) from None
    return Solution(book, notes, found, Sheet(deduction, found, notes.viewer, book.name))


def _impossible(notes: TableNotes, clues: int) -> bool:
    try:
        deduction = Deduction(notes.evidence.only(notes.evidence.clues[:clues]))
    except Contradiction:
        return True
    return deduction.unplaced.bit_count() <= _LIMIT and not Count(deduction).deals
