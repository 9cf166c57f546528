"""What each seat may see. The seat "" is a spectator."""

from collections.abc import Iterable

from clueless.v1.event_pb2 import Event
from clueless.v1.stored_pb2 import GameState
from clueless.v1.view_pb2 import View


def visible(events: Iterable[Event], seat: str) -> list[Event]:
    """The events that are public, or addressed to this seat."""
    return [event for event in events if event.public or (seat and seat in event.audience)]


def view_of(state: GameState, seat: str) -> View:
    """The position, with the seat's secrets."""
    view = View(position=state.position)
    add_secrets(view, state, seat)
    return view


def add_secrets(view: View, state: GameState, seat: str) -> None:
    """Adds the seat's own hand and, if the game waits for it, its legal actions."""
    for hand in state.deal.hands[:]:
        if hand.seat == seat:
            view.seat = seat
            view.hand.extend(hand.cards[:])
            if state.position.prompt.seat == seat:
                view.legal.CopyFrom(state.legal)
            return
