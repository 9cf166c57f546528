"""Lays a real table's notepad out, for people and for programs."""

from collections.abc import Iterable, Iterator

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from clueless.companion.solution import Solution
from clueless.detective import ENVELOPE, FACE_UP, Sheet, Verdict
from clueless.detective.reasons import percent
from clueless.rules.rulebook import cards_of
from clueless.v1.coach_pb2 import RatedSuggestion
from clueless_client.presenter.text import capital, clean, listed


def as_json(solution: Solution) -> dict[str, object]:
    cards, sheet, odds = solution.cards, solution.sheet, solution.odds
    in_envelope = zip(cards, odds.holdings[ENVELOPE], strict=True)
    return {
        "exact": odds.exact,
        "deals": odds.deals,
        "envelope_deals": {card: deals for card, deals in in_envelope if deals},
        "cards": {
            card: {
                holder: {
                    "mark": sheet.mark(card, holder).value,
                    "probability": sheet.probability(card, holder),
                    "why": solution.why(card, holder),
                }
                for holder in sheet.holders
            }
            for card in cards
        },
        "advice": [{"cards": cards_of(each.cards), "bits": each.bits} for each in solution.advice],
        "warnings": solution.notes.warnings,
    }


def page(solution: Solution) -> Iterator[RenderableType]:
    yield _grid(solution)
    yield Text(deals(solution))
    if known := envelope(solution):
        yield Text(known, "bold")
    for card in solution.in_envelope:
        yield Text(f"  {clean(solution.why(card, ENVELOPE))}")
    yield from map(Text, advice(solution, solution.advice[:3]))


def deals(solution: Solution) -> str:
    count = solution.odds.deals
    if not solution.odds.exact:
        return "Too many deals to count: the marks are certain, the percentages estimates."
    return f"{'Only one deal agrees' if count == 1 else f'{count:,} deals agree'} with the notes."


def envelope(solution: Solution) -> str:
    opening = "Solved:" if solution.sheet.solution else "In the envelope so far:"
    known = listed(map(solution.notes.book.name, solution.in_envelope))
    return f"{opening} {known}." if known else ""


def advice(solution: Solution, suggestions: Iterable[RatedSuggestion]) -> list[str]:
    name = solution.notes.book.name
    lines = [
        f"  {name(each.cards.room)}: {name(each.cards.suspect)} and {name(each.cards.weapon)} "
        f"({each.bits:.2f} bits)"
        for each in suggestions
    ]
    return ["What to ask next, by room. One bit halves the possibilities.", *lines] if lines else []


def reasons(solution: Solution, card: str) -> list[str]:
    return list(dict.fromkeys(solution.why(card, each) for each in solution.sheet.holders))


def _grid(solution: Solution) -> Table:
    book, sheet = solution.notes.book, solution.sheet
    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    grid.add_column(no_wrap=True)
    for holder in sheet.holders:
        heading = capital(holder) if holder == ENVELOPE else clean(holder)
        grid.add_column(Text(heading), justify="right", overflow="fold")
    for kind in (book.suspects, book.weapons, book.rooms):
        for card in kind:
            name = book.cards[card].short_name
            name += " (face up)" if sheet.holder(card) == FACE_UP else ""
            grid.add_row(Text(name), *(_box(sheet, card, each) for each in sheet.holders))
        grid.add_section()
    return grid


def _box(sheet: Sheet, card: str, holder: str) -> Text:
    match sheet.mark(card, holder):
        case Verdict.YES:
            return Text("YES", "bold green")
        case Verdict.NO:
            return Text("-", "dim")
    return Text(percent(sheet.probability(card, holder) or 0))
