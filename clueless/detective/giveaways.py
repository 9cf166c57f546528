"""Weighs what the expert's own suggestions and answers would give to its rivals.

Costs are in the units of a suggestion's value, and are shared among the rivals who are still in.
"""

from functools import cached_property

import numpy as np

from clueless.detective.belief import Belief
from clueless.detective.evidence import ENVELOPE
from clueless.detective.route import Route
from clueless.detective.sampling import Floats
from clueless.v1.position_pb2 import Position

# When everyone passes on the envelope's card, the rivals learn this share of what the asker does.
_LEAK = 0.12
# An own card that a rival cannot place may be taken for the envelope's.
_DECOY = 0.02
_DECOY_AGAIN = 0.01
# These are what a rival's suggestion is worth in any room, and more in one that it cannot place.
_ANY_ROOM_VALUE = 0.35
_OPEN_ROOM_VALUE = 0.35
# A room costs most to show, because the rival would have had to walk there to test it.
_SHOWING_COSTS = (1.0, 1.0, 2.0)


class Giveaways:
    def __init__(self, belief: Belief, position: Position) -> None:
        self._belief = belief
        self._position = position
        self._book = belief.notepad.book
        self._number = belief.evidence.number
        self._seats = {
            seat.character: seat
            for seat in position.seats
            if not seat.out and seat.character in belief.rivals
        }

    def of_asking(self, room: str) -> Floats:
        """Returns the cost of naming each of the rater's suspects with each of its weapons."""
        costs, rater = self._of_naming.copy(), self._belief.rater
        for rival in self._seats:
            costs[self._number[rival]] += self._of_summoning(rival, room) / len(self._seats)
        total: Floats = costs[rater.suspects][:, None] + costs[rater.weapons]
        return total

    def of_showing(self, card: str, rival: str) -> float:
        """Returns about how much the rival would learn of the envelope from seeing the card."""
        number, tells = self._number[card], self._belief.tells
        kind = next(n for n, cards in enumerate(self._belief.evidence.kinds) if cards >> number & 1)
        doubts = tells.doubts(rival)[kind]
        learned = np.log(doubts / np.maximum(doubts - 1, 1)) * tells.unplaced(rival)[number]
        return float(_SHOWING_COSTS[kind] * learned @ self._belief.deals[1])

    @cached_property
    def _of_naming(self) -> Floats:
        belief, evidence = self._belief, self._belief.evidence
        costs = np.zeros(len(evidence.cards))
        inside, own = belief.chances(ENVELOPE), belief.chances(belief.notepad.seat)
        sizes = [kind.bit_count() for kind in evidence.kinds]
        for rival in self._seats:
            to_learn = np.log(belief.tells.doubts(rival)) @ belief.deals[1]
            costs += _LEAK * inside * to_learn.repeat(sizes) - _DECOY * own * self._unplaced(rival)
        # Naming the same own cards each time hides the rest of the hand.
        asked = [each for each in belief.notepad.questions if each.asker == belief.notepad.seat]
        again = list({self._number[card] for each in asked for card in each.cards})
        costs /= max(len(self._seats), 1)
        costs[again] -= _DECOY_AGAIN * own[again]
        return costs

    def _of_summoning(self, rival: str, room: str) -> float:
        """Naming a rival's character moves it, which may save it a walk or cost it one."""
        place, route = self._position.tokens[rival], self._routes[rival]
        if place == room:
            return 0.0
        before = route.summoned(place) if self._seats[rival].summoned else route.next_stop(place)[0]
        return route.summoned(room) - before

    @cached_property
    def _routes(self) -> dict[str, Route]:
        routes = {}
        for rival in self._seats:
            in_doubt = np.minimum(self._belief.tells.doubts(rival)[2] - 1, 1)
            open_rooms = self._belief.tells.unplaced(rival) @ (in_doubt * self._belief.deals[1])
            values = _ANY_ROOM_VALUE + _OPEN_ROOM_VALUE * open_rooms
            rooms = {room: float(values[self._number[room]]) for room in self._book.rooms}
            routes[rival] = Route(self._book, rooms)
        return routes

    def _unplaced(self, rival: str) -> Floats:
        chances: Floats = self._belief.tells.unplaced(rival) @ self._belief.deals[1]
        return chances
