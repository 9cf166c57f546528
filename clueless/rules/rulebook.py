"""A rulebook is an edition with the indexes that play needs."""

from collections.abc import Collection, Iterable, Mapping

from clueless.rules.reach import Floor, ends_of_roll
from clueless.v1 import edition_pb2 as pb
from clueless.v1.edition_pb2 import Card, Edition, Place, Power, Trio

MIN_SEATS = 2
MAX_SEATS = 10
TURN_LIMIT = 2000

# A rolled move may end on these kinds of place before all its steps are used.
_STOPS = (pb.PLACE_KIND_ROOM, pb.PLACE_KIND_CENTRE, pb.PLACE_KIND_DRAW_SPACE)
_SQUARES = (pb.PLACE_KIND_HALLWAY, pb.PLACE_KIND_DRAW_SPACE)


def cards_of(trio: Trio) -> tuple[str, str, str]:
    return trio.suspect, trio.weapon, trio.room


class Rulebook:
    """Holds the cards and board of one edition. Make one and share it, as it caches routes."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.cards: Mapping[str, Card] = {card.id: card for card in edition.cards}
        self.places: Mapping[str, Place] = {place.id: place for place in edition.board.places}
        self.powers: Mapping[str, Power] = {power.character: power for power in edition.powers}
        self.suspects = self._cards_of(pb.CARD_KIND_SUSPECT)
        self.weapons = self._cards_of(pb.CARD_KIND_WEAPON)
        self.rooms = self._cards_of(pb.CARD_KIND_ROOM)
        self.max_seats = min(MAX_SEATS, len(self.suspects))

        places = self.places.values()
        #: This is the centre's id, or "" on a board without one.
        self.centre = next((p.id for p in places if p.kind == pb.PLACE_KIND_CENTRE), "")
        self.squares = frozenset(p.id for p in places if p.kind in _SQUARES)
        self.draw_spaces = frozenset(p.id for p in places if p.kind == pb.PLACE_KIND_DRAW_SPACE)
        #: This maps each place to the places one step away.
        self.exits: Mapping[str, tuple[str, ...]] = {p.id: tuple(p.exits) for p in places}
        #: This maps each place to the rooms that a secret passage or a joining door leads to.
        self.shortcuts: Mapping[str, tuple[str, ...]] = {
            p.id: (*p.passages, *p.joins) for p in places
        }

        mechanisms = edition.mechanisms
        self.dice = mechanisms.movement == pb.MOVEMENT_DICE
        self.dice_count = (mechanisms.dice or 2) if self.dice else 0
        self.blocking = mechanisms.blocking if mechanisms.HasField("blocking") else not self.dice
        self.retracing = mechanisms.retracing or not mechanisms.HasField("retracing")
        self.must_move = mechanisms.must_move if mechanisms.HasField("must_move") else self.dice
        self.accuse_anywhere = mechanisms.accusing == pb.ACCUSING_ANYWHERE
        #: These are the only places from which a seat may accuse, unless it may from anywhere.
        self.accuse_from = {pb.ACCUSING_CENTRE: (self.centre,), pb.ACCUSING_ROOM: self.rooms}.get(
            mechanisms.accusing, ()
        )
        #: These characters have a way to peek at a card shown between two other seats.
        self.peekers = frozenset(
            self.suspects
            if any(card.effect == pb.EFFECT_PEEK for card in edition.deck)
            else (power.character for power in edition.powers if power.effect == pb.EFFECT_PEEK)
        )

        stops = frozenset(p.id for p in places if p.kind in _STOPS)
        self._floor = Floor(self.exits, frozenset(self.rooms), stops)
        self._reach: dict[tuple[str, int], tuple[str, ...]] = {}
        self._distances: dict[str, dict[str, int]] = {}

    def name(self, id: str) -> str:
        """Returns the name that people use for a card or a place."""
        return (self.cards.get(id) or self.places[id]).name

    def reach(self, origin: str, roll: int, barred: Collection[str] = ()) -> tuple[str, ...]:
        """Returns where a move of `roll` steps may end, in the board's order, so rooms first.

        The move enters none of the `barred` places.
        """
        if barred:
            return self._walk(origin, roll, barred)
        if (ends := self._reach.get((origin, roll))) is None:
            ends = self._reach[origin, roll] = self._walk(origin, roll, ())
        return ends

    def distance(self, origin: str, goal: str) -> int:
        """Returns the fewest steps between two places.

        A passage or a joining door counts as one step. A starting square is never entered, so it is
        further away than any other place.
        """
        if (steps := self._distances.get(origin)) is None:
            steps = self._distances[origin] = self._steps_from(origin)
        return steps.get(goal, len(self.places))

    def towards(self, goal: str, moves: Iterable[str]) -> str:
        """Returns the one of `moves` that ends nearest to `goal`, or the first if several do."""
        return min(moves, key=lambda place: self.distance(place, goal))

    def _cards_of(self, kind: pb.CardKind.ValueType) -> tuple[str, ...]:
        return tuple(card.id for card in self.edition.cards if card.kind == kind)

    def _walk(self, origin: str, roll: int, barred: Collection[str]) -> tuple[str, ...]:
        ends = ends_of_roll(self._floor, origin, roll, barred, retracing=self.retracing)
        return tuple(place for place in self.places if place in ends)

    def _steps_from(self, origin: str) -> dict[str, int]:
        steps = {origin: 0}
        queue = [origin]
        for here in queue:
            for there in self.exits[here] + self.shortcuts[here]:
                if there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps
