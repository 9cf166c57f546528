"""Finds the entries that are to blame when no deal agrees with the notes."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from clueless.companion.errors import ImpossibleNotes
from clueless.companion.notes import Entry, Notes
from clueless.detective.counting import Count
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.odds import countable
from clueless.text import listed

# The search tries many sets of entries, so it counts only those that are quick to count.
_SEARCH_LIMIT = 15
_MAX_CONFLICT = 8


def blame(notes: Notes, limit: int) -> ImpossibleNotes:
    """Names the first entry that cannot be true, those that it clashes with, and the culprit."""

    def impossible(entries: Sequence[Entry], limit: int = _SEARCH_LIMIT) -> bool:
        try:
            deduction = Deduction(notes.evidence(entries))
        except Contradiction:
            return True
        return countable(deduction, limit) and not Count(deduction).deals

    entries = notes.entries
    size = bisect_left(range(len(entries)), True, key=lambda n: impossible(entries[:n], limit))
    *earlier, first = entries[:size]
    message = f"{first} cannot be true: no deal agrees with it and with everything noted before it."
    others = _clashing(first, earlier, impossible)
    # Later entries may show which one of those that clash is the mistake.
    culprits = [
        entry
        for entry in (first, *others)
        if others and not impossible([each for each in entries if each is not entry], limit)
    ]
    if others:
        message += f" It clashes with {listed(map(_mid_sentence, others))}."
    if len(culprits) == 1:
        message += f" If only one entry is wrong, it is {culprits[0].place.label.lower()}."
    lines = [entry.place.line for entry in (culprits if len(culprits) == 1 else (first, *others))]
    return ImpossibleNotes("\n".join([message, *notes.warnings]), lines)


def _clashing(
    first: Entry, earlier: Sequence[Entry], impossible: Callable[[Sequence[Entry]], bool]
) -> list[Entry]:
    """Returns a few earlier entries that cannot all be true with this one, or none."""
    if not impossible([first, *earlier]):
        return []
    found: list[Entry] = []
    while not impossible([first, *found]):
        if len(found) == _MAX_CONFLICT:
            return []
        size = _fewest(earlier, [first, *found], impossible)
        found.insert(0, earlier[size - 1])
        earlier = earlier[: size - 1]
    return found


def _fewest(
    entries: Sequence[Entry], kept: Sequence[Entry], impossible: Callable[[Sequence[Entry]], bool]
) -> int:
    """Returns how many of the entries, from the first, are impossible with those kept."""
    return bisect_left(range(len(entries)), True, key=lambda n: impossible([*kept, *entries[:n]]))


def _mid_sentence(entry: Entry) -> str:
    return str(entry)[0].lower() + str(entry)[1:]
