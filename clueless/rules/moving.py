"""Rolls the dice, and moves tokens from place to place."""

from collections.abc import Sequence

from clueless.rules.chance import Chance
from clueless.rules.context import GameContext
from clueless.v1 import event_pb2 as events
from clueless.v1.event_pb2 import Way


def throw_dice(chance: Chance, count: int = 2) -> tuple[int, ...]:
    throw = chance.below(6**count)
    return tuple(throw // 6**die % 6 + 1 for die in reversed(range(count)))


def roll(game: GameContext) -> None:
    """Adds a roll to the move. A seat that rolls can no longer suggest where it stands."""
    dice = throw_dice(game.chance("dice"), game.book.dice_count)
    turn = game.turn
    rolled = game.add_public_event().rolled
    rolled.seat = turn.seat
    rolled.dice.extend(dice)
    turn.roll += sum(dice)
    turn.may_suggest = game.seat(turn.seat).summoned = False


def blocked_squares(game: GameContext) -> frozenset[str]:
    """Returns the squares that other seats' tokens bar to the seat whose turn it is."""
    if not game.book.blocking:
        return frozenset()
    tokens, mover = game.tokens, game.turn.seat
    return game.book.squares.intersection(
        [tokens[seat.character] for seat in game.seats if seat.character != mover]
    )


def open_exits(game: GameContext, here: str) -> list[str]:
    blocked = blocked_squares(game)
    return [place for place in game.book.exits[here] if place not in blocked]


def moves_with_roll(game: GameContext) -> Sequence[str]:
    book, here, began_at = game.book, game.here, game.turn.began_at
    barred = blocked_squares(game)
    if began_at != here and began_at in book.rooms:
        # A second roll continues the same move, so the seat cannot go back to the room it left.
        barred |= {began_at}
    # Only a second roll can find the token shut in, and it then stays where it is.
    return book.reach(here, game.turn.roll, barred) or (here,)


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
    """Moves the token of a seat that is out into a room, if it would block the way for good.

    With steps, any hallway is the way. With dice there is a way round, except at a door.
    """
    book, here = game.book, game.tokens[character]
    if book.blocking and here in book.squares:
        nearest = min(book.rooms, key=lambda room: book.distance(here, room))
        if not book.dice or nearest in book.exits[here]:
            move_token(game, character, nearest, events.WAY_CLEARED)


def move_token(game: GameContext, token: str, destination: str, way: Way.ValueType) -> None:
    moved = game.add_public_event().moved
    moved.token = token
    moved.origin = game.tokens[token]
    moved.destination = game.tokens[token] = destination
    moved.way = way
