"""Finds where a roll can take a token."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple


class Floor(NamedTuple):
    """Holds what a walk needs to know about a board."""

    exits: Mapping[str, Sequence[str]]
    #: Entering one of these ends the move.
    rooms: frozenset[str]
    #: A move may end on these before all its steps are used. They include the rooms.
    stops: frozenset[str]


def ends_of_roll(
    floor: Floor, origin: str, roll: int, barred: Collection[str], *, retracing: bool
) -> set[str]:
    """Returns where a move may end without entering a barred place.

    If it can neither use the whole roll nor reach a stop, it goes as far as it can.
    """
    closed = {*barred, origin} if origin in floor.rooms or not retracing else set(barred)
    rings = list(_rings(floor, origin, roll, closed))
    stops = set().union(*rings) & floor.stops
    for steps in range(roll, 0, -1):
        squares = rings[steps - 1] - floor.stops
        if not retracing:
            squares = _PathSearch(floor, closed, squares).ends(origin, steps)
        if stops or squares:
            return stops | squares
    return set()


def _rings(floor: Floor, origin: str, steps: int, closed: Collection[str]) -> Iterator[set[str]]:
    """Yields where a walk that may retrace its steps can be after each of them."""
    walking = {origin}
    for _ in range(steps):
        arrived = {there for here in walking for there in floor.exits[here]}.difference(closed)
        yield arrived
        walking = arrived - floor.rooms


class _PathSearch:
    """Finds which of some squares end a path that visits no place twice.

    An open floor has 324,932 such paths of twelve steps, but only 168 ends. So the search follows a
    path only while it can still lead to a square for which none has been found.
    """

    def __init__(self, floor: Floor, closed: Collection[str], squares: set[str]) -> None:
        self._exits = floor.exits
        self._closed = {*closed, *floor.rooms}
        self._squares = squares
        self._wanted = set(squares)

    def ends(self, origin: str, steps: int) -> set[str]:
        self._extend(origin, steps)
        return self._squares - self._wanted

    def _extend(self, here: str, steps: int) -> None:
        for there in self._exits[here]:
            if there in self._closed:
                continue
            if steps == 1:
                self._wanted.discard(there)
                continue
            self._closed.add(there)
            if self._may_lead_on(there, steps - 1):
                self._extend(there, steps - 1)
            self._closed.remove(there)

    def _may_lead_on(self, here: str, steps: int) -> bool:
        """Says whether a wanted square is within `steps`, with an even number of them to spare."""
        exits, closed = self._exits, self._closed
        ring, before = {here}, set[str]()
        for left in range(steps - 1, -1, -1):
            earlier, before = before, ring
            ring = {there for each in ring for there in exits[each]} - closed - earlier
            if left % 2 == 0 and not self._wanted.isdisjoint(ring):
                return True
        return False
