"""The working copy of a game while one command is carried out."""

from collections.abc import Sequence
from typing import NamedTuple

from clueless.rules.chance import Chance
from clueless.rules.rulebook import Rulebook
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import Phase, Seat
from clueless.v1.stored_pb2 import GameState


class Step(NamedTuple):
    """What one command led to. Each event carries its audience."""

    state: GameState
    events: list[Event]


class Play:
    """A state that may be changed, and the events so far."""

    __slots__ = ("book", "events", "position", "seats", "state", "tokens", "turn")

    def __init__(self, book: Rulebook, state: GameState) -> None:
        self.book = book
        self.state = state
        # Every protobuf lookup builds a Python object, so the busiest are made once.
        self.position = position = state.position
        self.turn = position.turn
        self.tokens = position.tokens
        self.seats: list[Seat] = position.seats[:]
        self.events: list[Event] = []

    def index(self, character: str) -> int:
        """A seat's place in turn order, or -1 if nobody plays that character."""
        for index, seat in enumerate(self.seats):
            if seat.character == character:
                return index
        return -1

    def seat(self, character: str) -> Seat:
        for seat in self.seats:
            if seat.character == character:
                return seat
        raise KeyError(character)

    def after(self, character: str) -> list[Seat]:
        """The other seats, going round from this one."""
        index = self.index(character)
        return self.seats[index + 1 :] + self.seats[:index]

    def hand(self, character: str) -> Sequence[str]:
        return self.state.deal.hands[self.index(character)].cards[:]

    @property
    def here(self) -> str:
        """Where the seat whose turn it is stands."""
        return self.tokens[self.turn.seat]

    def chance(self, purpose: str) -> Chance:
        """A stream for this command alone, so no later roll depends on how much of it is used."""
        return Chance(self.state.seed, f"{purpose} {self.state.steps}")

    def announce(self) -> Event:
        """Add an event that everyone sees, for the caller to fill in."""
        event = Event()
        event.public = True
        self.events.append(event)
        return event

    def confide(self, *audience: str) -> Event:
        """Add an event that only these seats see, for the caller to fill in."""
        event = Event()
        event.audience.extend(audience)
        self.events.append(event)
        return event

    def prompt(self, character: str, phase: Phase.ValueType) -> None:
        prompt = self.position.prompt
        prompt.id += 1
        prompt.seat = character
        prompt.phase = phase
