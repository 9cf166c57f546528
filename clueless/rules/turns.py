"""Begins and ends turns, puts seats out, and finishes the game."""

from clueless.rules.context import GameContext
from clueless.rules.moving import clear_hallway
from clueless.rules.rulebook import TURN_LIMIT, cards_of
from clueless.v1 import position_pb2 as pb
from clueless.v1.edition_pb2 import Trio
from clueless.v1.position_pb2 import Outcome, Seat


def begin_turn(game: GameContext, seat: Seat, extra_turns: int = 0) -> None:
    turn, character = game.turn, seat.character
    number = turn.number + 1
    turn.Clear()
    began = game.add_public_event().turn_began
    began.number = turn.number = number
    began.seat = turn.seat = character
    turn.began_at = game.tokens[character]
    turn.may_suggest = seat.summoned
    turn.extra_turns = extra_turns
    game.prompt(character, pb.PHASE_TURN)


def continue_turn(game: GameContext) -> None:
    """Prompts the seat whose turn it is for whatever it has still to do."""
    turn = game.turn
    if turn.roll:
        game.prompt(turn.seat, pb.PHASE_MOVE)
    elif turn.must_suggest:
        game.prompt(turn.seat, pb.PHASE_SUGGEST)
    else:
        game.prompt(turn.seat, pb.PHASE_TURN)


def end_turn(game: GameContext) -> None:
    turn = game.turn
    seat = game.seat(turn.seat)
    seat.summoned = False
    following = next((other for other in game.seats_after(turn.seat) if not other.out), seat)
    if following.out:
        finish(game, pb.OUTCOME_ALL_OUT)
    elif wins_as_last_seat(game):
        finish(game, pb.OUTCOME_LAST_SEAT, following.character)
    elif turn.number >= TURN_LIMIT:
        finish(game, pb.OUTCOME_TURN_LIMIT)
    elif turn.extra_turns and not seat.out:
        begin_turn(game, seat, turn.extra_turns - 1)
    else:
        begin_turn(game, following)


def wins_as_last_seat(game: GameContext) -> bool:
    return game.book.edition.mechanisms.last_seat_wins and sum(not s.out for s in game.seats) == 1


def accuse(game: GameContext, cards: Trio) -> None:
    accuser, envelope = game.turn.seat, game.state.deal.envelope
    # Comparing the messages with `==` would also compare fields that only a newer client knows.
    right = cards_of(cards) == cards_of(envelope)
    event = game.add_public_event()
    claim = event.accused_rightly if right else event.accused_wrongly
    claim.seat = accuser
    claim.cards.suspect, claim.cards.weapon, claim.cards.room = cards_of(cards)
    if right:
        finish(game, pb.OUTCOME_SOLVED, accuser)
    else:
        _put_out(game, game.seat(accuser))
        end_turn(game)


def put_out_resigned(game: GameContext) -> None:
    """Puts out the seats that have resigned and are still in."""
    for seat in game.seats:
        if seat.resigned and not seat.out:
            game.add_public_event().resigned = seat.character
            _put_out(game, seat)


def finish(game: GameContext, outcome: Outcome.ValueType, winner: str = "") -> None:
    ending = game.position.ending
    ending.outcome = outcome
    ending.winner = winner
    ending.envelope.CopyFrom(game.state.deal.envelope)
    game.position.ClearField("prompt")
    game.add_public_event().ended.CopyFrom(ending)
    game.add_private_event(*(seat.character for seat in game.seats)).unsealed.CopyFrom(
        game.state.deal
    )


def _put_out(game: GameContext, seat: Seat) -> None:
    seat.out = True
    clear_hallway(game, seat.character)
