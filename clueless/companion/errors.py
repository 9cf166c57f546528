"""Says where in the notes a problem is."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from clueless.problem import Problem


class Place(NamedTuple):
    label: str
    """This begins a message: "Line 4", "Event 2", or a key of a JSON file."""
    line: int = 0


class BadNotes(Problem):
    """The notes cannot be read. `lines` are the lines of a text that are at fault."""

    def __init__(self, message: str, lines: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.lines = [line for line in lines if line]

    @property
    def cause(self) -> str:
        """Leaves the line's number out, for someone who has only just typed that line."""
        return re.sub(r"^Line \d+: ", "", str(self))


class ImpossibleNotes(BadNotes):
    """The notes can be read, but no deal agrees with them."""


class FaceUpMissing(BadNotes):
    """The edition leaves cards face up at this table, and the notes do not say which."""


@contextmanager
def at(place: Place) -> Iterator[None]:
    try:
        yield
    except BadNotes:
        raise
    except Problem as problem:
        raise BadNotes(f"{place.label}: {problem}", [place.line]) from None
