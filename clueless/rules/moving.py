"""Rolls the dice, and moves tokens from place to place."""

from collections.abc import Sequence

from clueless.rules.chance import Chance
from clueless.rules.context import GameContext
from clueless.v1 import event_pb2 as events
from clueless.v1.event_pb2 import Way


def throw_dice(chance: Chance) -> tuple[int, int]:
    first, second = divmod(chance.below(36), 6)
    return first + 1, second + 1


def roll(game: GameContext) -> None:
    """Adds two dice to the move. A seat that rolls can no longer suggest where it stands."""
    dice = throw_dice(game.chance("dice"))
    turn = game.turn
    rolled = game.add_public_event().rolled
    rolled.seat = turn.seat
    rolled.dice.extend(dice)
    turn.roll += sum(dice)
    turn.may_suggest = game.seat(turn.seat).summoned = False


def moves_without_dice(game: GameContext, here: str) -> Sequence[str]:
    book = game.book
    if book.dice:
        return book.shortcuts[here]
    tokens = game.tokens
    blocked = book.squares.intersection([tokens[seat.character] for seat in game.seats])
    return [place for place in book.exits[here] + book.shortcuts[here] if place not in blocked]


def moves_with_roll(game: GameContext) -> Sequence[str]:
    book, here, began_at = game.book, game.here, game.turn.began_at
    ends = book.reach(here, game.turn.roll)
    if began_at != here and began_at in book.rooms:
        # A second roll continues the same move, so the seat cannot go back to the room it left.
        return [place for place in ends if place != began_at]
    return ends


def walk(game: GameContext, destination: str) -> None:
    """Makes the turn's own move, by a step, a roll, a passage or a joining door."""
    book, here = game.book, game.here
    way = events.WAY_WALK
    if not game.turn.roll and destination in book.shortcuts[here]:
        secret = destination in book.places[here].passages
        way = events.WAY_PASSAGE if secret else events.WAY_JOINING_ROOM
    arrive(game, destination, way)


def arrive(game: GameContext, destination: str, way: Way.ValueType) -> None:
    """Ends this turn's move at a place. In a room the seat then may, or must, suggest."""
    turn = game.turn
    move_token(game, turn.seat, destination, way)
    turn.moved = True
    turn.roll = 0
    turn.may_suggest = entered = destination in game.book.rooms
    turn.must_suggest = entered and game.book.edition.mechanisms.must_suggest
    game.seat(turn.seat).summoned = False


def clear_hallway(game: GameContext, character: str) -> None:
    """Moves the token of a seat that is out into a room, so that it blocks no hallway."""
    book, here = game.book, game.tokens[character]
    if not book.dice and here in book.squares:
        nearest = min(book.rooms, key=lambda room: book.distance(here, room))
        move_token(game, character, nearest, events.WAY_CLEARED)


def move_token(game: GameContext, token: str, destination: str, way: Way.ValueType) -> None:
    moved = game.add_public_event().moved
    moved.token = token
    moved.origin = game.tokens[token]
    moved.destination = game.tokens[token] = destination
    moved.way = way
