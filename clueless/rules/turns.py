"""How turns begin and end, how seats go out, and how the game finishes."""

from clueless.rules.moving import clear_hallway
from clueless.rules.play import Play
from clueless.rules.rulebook import TURN_LIMIT
from clueless.v1 import position_pb2 as pb
from clueless.v1.edition_pb2 import Trio
from clueless.v1.position_pb2 import Outcome, Seat


def begin_turn(play: Play, seat: Seat, extra_turns: int = 0) -> None:
    turn, character = play.turn, seat.character
    number = turn.number + 1
    turn.Clear()
    began = play.announce().turn_began
    began.number = turn.number = number
    began.seat = turn.seat = character
    turn.began_at = play.tokens[character]
    turn.may_suggest = seat.summoned
    turn.extra_turns = extra_turns
    play.prompt(character, pb.PHASE_TURN)


def carry_on(play: Play) -> None:
    """Hand play back to the seat whose turn it is, for whatever it has still to do."""
    turn = play.turn
    if turn.roll:
        play.prompt(turn.seat, pb.PHASE_MOVE)
    elif turn.must_suggest:
        play.prompt(turn.seat, pb.PHASE_SUGGEST)
    else:
        play.prompt(turn.seat, pb.PHASE_TURN)


def end_turn(play: Play) -> None:
    turn = play.turn
    seat = play.seat(turn.seat)
    seat.summoned = False
    following = next((other for other in play.after(turn.seat) if not other.out), seat)
    if following.out:
        finish(play, pb.OUTCOME_ALL_OUT)
    elif turn.number >= TURN_LIMIT:
        finish(play, pb.OUTCOME_TURN_LIMIT)
    elif turn.extra_turns and not seat.out:
        begin_turn(play, seat, turn.extra_turns - 1)
    else:
        begin_turn(play, following)


def accuse(play: Play, cards: Trio) -> None:
    accuser, envelope = play.turn.seat, play.state.deal.envelope
    # Not `==`, which would also compare fields that only a newer client knows.
    right = ids(cards) == ids(envelope)
    event = play.announce()
    claim = event.accused_rightly if right else event.accused_wrongly
    claim.seat = accuser
    claim.cards.suspect, claim.cards.weapon, claim.cards.room = ids(cards)
    if right:
        finish(play, pb.OUTCOME_SOLVED, accuser)
    else:
        _put_out(play, play.seat(accuser))
        end_turn(play)


def ids(cards: Trio) -> tuple[str, str, str]:
    return cards.suspect, cards.weapon, cards.room


def retire_resigned(play: Play) -> None:
    """Put out the seats that have resigned and are still in."""
    for seat in play.seats:
        if seat.resigned and not seat.out:
            play.announce().resigned = seat.character
            _put_out(play, seat)


def finish(play: Play, outcome: Outcome.ValueType, winner: str = "") -> None:
    ending = play.position.ending
    ending.outcome = outcome
    ending.winner = winner
    ending.envelope.CopyFrom(play.state.deal.envelope)
    play.position.ClearField("prompt")
    play.announce().ended.CopyFrom(ending)
    play.confide(*(seat.character for seat in play.seats)).unsealed.CopyFrom(play.state.deal)


def _put_out(play: Play, seat: Seat) -> None:
    seat.out = True
    clear_hallway(play, seat.character)
