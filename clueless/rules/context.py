"""Holds the working copy of a game while one command is carried out."""

from collections.abc import Sequence
from typing import NamedTuple

from clueless.rules.chance import Chance
from clueless.rules.rulebook import Rulebook
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import Phase, Seat
from clueless.v1.stored_pb2 import GameState


class Step(NamedTuple):
    """A step is the result of one command. Each of its events says who may see it."""

    state: GameState
    events: list[Event]


class GameContext:
    """Holds a state that the rules may change, and the events of the command so far."""

    __slots__ = ("book", "events", "position", "seats", "state", "tokens", "turn")

    def __init__(self, book: Rulebook, state: GameState) -> None:
        self.book = book
        self.state = state
        # Every protobuf lookup builds a Python object, so the most used are looked up once.
        self.position = position = state.position
        self.turn = position.turn
        self.tokens = position.tokens
        self.seats: list[Seat] = position.seats[:]
        self.events: list[Event] = []

    def index(self, character: str) -> int:
        """Returns a seat's index in turn order, or -1 if nobody plays that character."""
        for index, seat in enumerate(self.seats):
            if seat.character == character:
                return index
        return -1

    def seat(self, character: str) -> Seat:
        for seat in self.seats:
            if seat.character == character:
                return seat
        raise KeyError(character)

    def seats_after(self, character: str) -> list[Seat]:
        """Returns the other seats in turn order, beginning with the one after this."""
        index = self.index(character)
        return self.seats[index + 1 :] + self.seats[:index]

    def hand(self, character: str) -> Sequence[str]:
        return self.state.deal.hands[self.index(character)].cards[:]

    @property
    def here(self) -> str:
        """Returns the place of the seat whose turn it is."""
        return self.tokens[self.turn.seat]

    def chance(self, purpose: str) -> Chance:
        """Returns a stream for this command alone, so its use cannot affect a later roll."""
        return Chance(self.state.seed, f"{purpose} {self.state.steps}")

    def add_public_event(self) -> Event:
        """Adds an event that everyone sees, for the caller to fill in."""
        event = Event()
        event.public = True
        self.events.append(event)
        return event

    def add_private_event(self, *audience: str) -> Event:
        """Adds an event that only these seats see, for the caller to fill in."""
        event = Event()
        event.audience.extend(audience)
        self.events.append(event)
        return event

    def prompt(self, character: str, phase: Phase.ValueType) -> None:
        prompt = self.position.prompt
        prompt.id += 1
        prompt.seat = character
        prompt.phase = phase
