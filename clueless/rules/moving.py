"""Dice, and tokens going from place to place."""

from collections.abc import Sequence

from clueless.rules.chance import Chance
from clueless.rules.play import Play
from clueless.v1 import event_pb2 as events
from clueless.v1.event_pb2 import Way


def throw_dice(chance: Chance) -> tuple[int, int]:
    first, second = divmod(chance.below(36), 6)
    return first + 1, second + 1


def roll(play: Play) -> None:
    """Add two dice to the move. A seat that rolls has given up asking where it stands."""
    dice = throw_dice(play.chance("dice"))
    turn = play.turn
    rolled = play.announce().rolled
    rolled.seat = turn.seat
    rolled.dice.extend(dice)
    turn.roll += sum(dice)
    turn.may_suggest = play.seat(turn.seat).summoned = False


def moves_without_dice(play: Play, here: str) -> Sequence[str]:
    book = play.book
    if book.dice:
        return book.shortcuts[here]
    tokens = play.tokens
    blocked = book.squares.intersection([tokens[seat.character] for seat in play.seats])
    return [place for place in book.exits[here] + book.shortcuts[here] if place not in blocked]


def moves_with_roll(play: Play) -> Sequence[str]:
    book, here, began_at = play.book, play.here, play.turn.began_at
    ends = book.reach(here, play.turn.roll)
    if began_at != here and began_at in book.rooms:
        # A second roll carries on with the same move, so the room that was left stays shut.
        return [place for place in ends if place != began_at]
    return ends


def walk(play: Play, destination: str) -> None:
    """Make the turn's own move: a step, a rolled move, a passage or a joining door."""
    book, here = play.book, play.here
    way = events.WAY_WALK
    if not play.turn.roll and destination in book.shortcuts[here]:
        secret = destination in book.places[here].passages
        way = events.WAY_PASSAGE if secret else events.WAY_JOINING_ROOM
    arrive(play, destination, way)


def arrive(play: Play, destination: str, way: Way.ValueType) -> None:
    """End this turn's move at a place. A room brings the right, or the duty, to suggest."""
    turn = play.turn
    carry(play, turn.seat, destination, way)
    turn.moved = True
    turn.roll = 0
    turn.may_suggest = entered = destination in play.book.rooms
    turn.must_suggest = entered and play.book.edition.mechanisms.must_suggest
    play.seat(turn.seat).summoned = False


def clear_hallway(play: Play, character: str) -> None:
    """Take a token that will never move again out of the others' way."""
    book, here = play.book, play.tokens[character]
    if not book.dice and here in book.squares:
        nearest = min(book.rooms, key=lambda room: book.distance(here, room))
        carry(play, character, nearest, events.WAY_CLEARED)


def carry(play: Play, token: str, destination: str, way: Way.ValueType) -> None:
    moved = play.announce().moved
    moved.token = token
    moved.origin = play.tokens[token]
    moved.destination = play.tokens[token] = destination
    moved.way = way
