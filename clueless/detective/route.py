"""What it is worth to the expert to stand in each place, looking a few questions ahead."""

from collections.abc import Mapping
from functools import lru_cache

from clueless.rules import Rulebook
from clueless.v1 import edition_pb2 as rules

# What a question is worth a turn later, and a second time in the same room.
_PATIENCE = 0.6
_REPEAT = 0.6
_QUESTIONS_AHEAD = 3
_ROLLS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}


class Route:
    """`worths` gives the worth of the best question in each room."""

    def __init__(self, book: Rulebook, worths: Mapping[str, float]) -> None:
        self._book = book
        self._worths = worths
        self._steps, self._discounts = _ways(book)
        self._onward = dict.fromkeys(worths, 0.0)
        for _ in range(_QUESTIONS_AHEAD - 1):
            self._onward = {room: self.next_stop(room)[0] for room in worths}

    def next_stop(self, place: str) -> tuple[float, str]:
        """The best room to make for after ending a turn here, and what that is worth."""
        return max(
            (
                self._discounts[room].get(place, 0.0)
                * (worth * (_REPEAT if room == place else 1) + self._onward[room]),
                room,
            )
            for room, worth in self._worths.items()
        )

    def arriving(self, place: str) -> float:
        """The worth of ending this turn's move here."""
        if place in self._worths:
            return self._worths[place] + self._onward[place]
        return self.next_stop(place)[0]

    def rolling(self, place: str, in_hand: int = 0) -> float:
        """The expected worth of rolling the dice here, with some steps already in hand."""
        rooms = [
            (steps[place], self.arriving(room))
            for room, steps in self._steps.items()
            if room != place and place in steps
        ]

        def best(roll: int) -> float:
            return max(
                (worth * _walk_discount(steps - roll) for steps, worth in rooms), default=0.0
            )

        return sum(chance * best(in_hand + roll) for roll, chance in _ROLLS.items())

    def drawing(self, place: str) -> float:
        """The expected worth of drawing from the deck here."""
        rolling, staying = self.rolling(place), self.arriving(place)
        anywhere = max(map(self.arriving, self._worths))

        def worth(card: rules.DeckCard) -> float:
            if card.effect in (rules.EFFECT_ROLL_AGAIN, rules.EFFECT_EXTRA_TURN):
                return rolling
            if card.effect == rules.EFFECT_GO_TO_ROOM:
                return self.arriving(card.room) if card.room else anywhere
            # The rest show a card, which tells about half as much as a good question.
            return staying + max(self._worths.values()) / 2

        return sum(map(worth, self._book.edition.deck)) / len(self._book.edition.deck)


@lru_cache(maxsize=4096)
def _walk_discount(steps: int) -> float:
    """What is left of a worth that lies so many steps away by dice."""
    if steps <= 0:
        return 1.0
    if steps > 60:
        return _walk_discount(60) * 60 / steps
    return _PATIENCE * sum(chance * _walk_discount(steps - roll) for roll, chance in _ROLLS.items())


@lru_cache(maxsize=8)
def _ways(book: Rulebook) -> tuple[dict[str, dict[str, int]], dict[str, dict[str, float]]]:
    """By room and then place: the steps to walk there, and the discount for the turns it takes."""
    steps = {room: walks_to(book, room) for room in book.rooms}
    discounts = {}
    for room, walks in steps.items():
        discounts[room] = {
            place: _walk_discount(walk) if book.dice else _PATIENCE**walk
            for place, walk in walks.items()
        }
        discounts[room][room] = _PATIENCE**2
        for near in book.shortcuts[room]:
            discounts[room][near] = _PATIENCE
    return steps, discounts


@lru_cache(maxsize=256)
def walks_to(book: Rulebook, goal: str) -> dict[str, int]:
    """The steps to a goal from each place that can walk there without passing through a room."""
    steps, queue = {goal: 0}, [goal]
    for place in queue:
        if place == goal or place not in book.rooms:
            for near in book.exits[place]:
                if near not in steps:
                    steps[near] = steps[place] + 1
                    queue.append(near)
    return steps
