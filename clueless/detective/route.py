"""Rates each place on the board for the expert, by the next few suggestions that it leads to."""

from collections.abc import Mapping
from functools import lru_cache

from clueless.rules import Rulebook
from clueless.v1 import edition_pb2 as rules

# A suggestion keeps this share of its value for each turn of delay, and when a room is repeated.
_TURN_DISCOUNT = 0.6
_SAME_ROOM_DISCOUNT = 0.6
_SUGGESTIONS_AHEAD = 3
# For one die and for two, this gives the chance of each total.
_ROLLS = {
    1: dict.fromkeys(range(1, 7), 1 / 6),
    2: {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)},
}


class Route:
    """Rates places and moves. `values` gives the value of the best suggestion in each room."""

    def __init__(self, book: Rulebook, values: Mapping[str, float]) -> None:
        self._book = book
        self._values = values
        self._steps, self._discounts = _steps_and_discounts(book)
        self._onward = dict.fromkeys(values, 0.0)
        for _ in range(_SUGGESTIONS_AHEAD - 1):
            self._onward = {room: self.next_stop(room)[0] for room in values}

    def next_stop(self, place: str) -> tuple[float, str]:
        """Returns the value of ending a turn here, and the best room to go to next."""
        return max(
            (
                self._discounts[room].get(place, 0.0)
                * (value * (_SAME_ROOM_DISCOUNT if room == place else 1) + self._onward[room]),
                room,
            )
            for room, value in self._values.items()
        )

    def arriving(self, place: str) -> float:
        """Returns the value of ending this turn's move here."""
        if place in self._values:
            return self._values[place] + self._onward[place]
        return self.next_stop(place)[0]

    def summoned(self, room: str) -> float:
        """Returns the value of being brought to a room, where the next turn may ask or leave."""
        return max(_TURN_DISCOUNT * self.arriving(room), self.next_stop(room)[0])

    def rolling(self, place: str, rolled: int = 0) -> float:
        """Returns the expected value of rolling here, with `rolled` steps from an earlier roll."""
        dice = self._book.dice_count or 2
        rooms = [
            (steps[place], self.arriving(room))
            for room, steps in self._steps.items()
            if room != place and place in steps
        ]

        def best(roll: int) -> float:
            return max(
                (value * _walk_discount(steps - roll, dice) for steps, value in rooms), default=0.0
            )

        return sum(chance * best(rolled + roll) for roll, chance in _ROLLS[dice].items())

    def drawing(self, place: str) -> float:
        """Returns the expected value of drawing from the deck here."""
        rolling, staying = self.rolling(place), self.arriving(place)
        anywhere = max(map(self.arriving, self._values))

        def value(card: rules.DeckCard) -> float:
            if card.effect in (rules.EFFECT_ROLL_AGAIN, rules.EFFECT_EXTRA_TURN):
                return rolling
            if card.effect == rules.EFFECT_GO_TO_ROOM:
                return self.arriving(card.room) if card.room else anywhere
            # The other effects show a card, which reveals about half as much as a good suggestion.
            return staying + max(self._values.values()) / 2

        return sum(map(value, self._book.edition.deck)) / len(self._book.edition.deck)


@lru_cache(maxsize=4096)
def _walk_discount(steps: int, dice: int) -> float:
    """Returns the share of a value that is left when it lies this many steps away by dice."""
    if steps <= 0:
        return 1.0
    if steps > 60:
        return _walk_discount(60, dice) * 60 / steps
    return _TURN_DISCOUNT * sum(
        chance * _walk_discount(steps - roll, dice) for roll, chance in _ROLLS[dice].items()
    )


@lru_cache(maxsize=8)
def _steps_and_discounts(
    book: Rulebook,
) -> tuple[dict[str, dict[str, int]], dict[str, dict[str, float]]]:
    """Returns the steps to each room from each place, and the discount for the turns they take."""
    steps = {room: walks_to(book, room) for room in book.rooms}
    discounts = {}
    for room, walks in steps.items():
        discounts[room] = {
            place: _walk_discount(walk, book.dice_count) if book.dice else _TURN_DISCOUNT**walk
            for place, walk in walks.items()
        }
        discounts[room][room] = _TURN_DISCOUNT**2
        for near in book.shortcuts[room]:
            discounts[room][near] = _TURN_DISCOUNT
    return steps, discounts


@lru_cache(maxsize=256)
def walks_to(book: Rulebook, goal: str) -> dict[str, int]:
    """Returns the steps to a goal from each place that can reach it without crossing a room."""
    steps, queue = {goal: 0}, [goal]
    for place in queue:
        if place == goal or place not in book.rooms:
            for near in book.exits[place]:
                if near not in steps:
                    steps[near] = steps[place] + 1
                    queue.append(near)
    return steps
