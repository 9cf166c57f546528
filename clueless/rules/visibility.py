"""Decides what each seat may see. The seat "" is a spectator."""

from collections.abc import Iterable

from clueless.v1.event_pb2 import Event
from clueless.v1.stored_pb2 import GameState
from clueless.v1.view_pb2 import View


def visible(events: Iterable[Event], seat: str) -> list[Event]:
    """Returns the events that are public or are addressed to this seat."""
    return [event for event in events if event.public or (seat and seat in event.audience)]


def view_of(state: GameState, seat: str) -> View:
    """Returns a view of the position, with the seat's own hand and legal actions."""
    view = View(position=state.position)
    add_hand(view, state, seat)
    add_legal_actions(view, state, seat)
    return view


def add_hand(view: View, state: GameState, seat: str) -> None:
    for hand in state.deal.hands[:]:
        if hand.seat == seat:
            view.seat = seat
            view.hand.extend(hand.cards[:])
            return


def add_legal_actions(view: View, state: GameState, seat: str) -> None:
    """Adds the seat's legal actions, if the game waits for it."""
    if seat and state.position.prompt.seat == seat:
        view.legal.CopyFrom(state.legal)
