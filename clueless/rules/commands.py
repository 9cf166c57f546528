"""Everything that can happen to a game. Each command works on its own copy of the state."""

from collections.abc import Sequence

from clueless.refusal import Refused
from clueless.rules import dealing, questions, turns
from clueless.rules.phases import PHASES
from clueless.rules.play import Play, Step
from clueless.rules.refusals import check_action, check_in_play
from clueless.rules.rulebook import Rulebook
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.action_pb2 import Action
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.stored_pb2 import GameState


def deal(book: Rulebook, seats: Sequence[str], seed: bytes, *, deck: bool = True) -> Step:
    """Start a game for these characters, given in the order in which they joined.

    The seed, of at most 64 bytes, decides all chance in the game and must stay secret.
    """
    return _conclude(dealing.set_up(book, seats, seed, deck))


def act(book: Rulebook, state: GameState, seat: str, action: Action) -> Step:
    """The prompted seat takes one of its legal actions."""
    check_in_play(state)
    kind, value = check_action(book, state, seat, action)
    play = _take_up(book, state)
    PHASES[play.position.prompt.phase].takes[kind](play, value)
    return _conclude(play)


def time_out(book: Rulebook, state: GameState) -> Step:
    """The prompted seat's clock runs out: it shows the card that it owes, or loses its turn."""
    check_in_play(state)
    play = _take_up(book, state)
    play.announce().timed_out = play.position.prompt.seat
    if play.position.prompt.phase in questions.OWING:
        questions.show_for_seat(play)
    else:
        turns.end_turn(play)
    return _conclude(play)


def answer_for(book: Rulebook, state: GameState) -> Step:
    """The server shows the card that the prompted seat owes."""
    check_in_play(state)
    if state.position.prompt.phase not in questions.OWING:
        raise Refused(reasons.REASON_ILLEGAL_ACTION, "Nobody owes a card.")
    play = _take_up(book, state)
    questions.show_for_seat(play)
    return _conclude(play)


def resign(book: Rulebook, state: GameState, seat: str) -> Step:
    """A seat gives up. It goes out as soon as no card is owed."""
    check_in_play(state)
    play = _take_up(book, state)
    if play.index(seat) < 0:
        raise Refused(reasons.REASON_NOT_SEATED, "You have no seat in this game.")
    resigner, prompt = play.seat(seat), play.position.prompt
    if resigner.resigned:
        raise Refused(reasons.REASON_ILLEGAL_ACTION, "You have already resigned.")
    resigner.resigned = True
    if prompt.seat == seat and prompt.phase in questions.OWING:
        questions.show_for_seat(play)
    if resigner.out:
        play.announce().resigned = seat
    return _conclude(play)


def call_off(book: Rulebook, state: GameState) -> Step:
    """End the game with no winner."""
    check_in_play(state)
    play = _take_up(book, state)
    turns.retire_resigned(play)
    turns.finish(play, OUTCOME_CALLED_OFF)
    return _conclude(play)


def _take_up(book: Rulebook, state: GameState) -> Play:
    copy = GameState()
    copy.CopyFrom(state)
    copy.ClearField("legal")
    copy.steps += 1
    return Play(book, copy)


def _conclude(play: Play) -> Step:
    """Let waiting resignations take effect, and note what the prompted seat may do."""
    position = play.position
    for seat in play.seats:
        if seat.resigned and not seat.out and position.prompt.phase not in questions.OWING:
            turns.retire_resigned(play)
            if play.seat(play.turn.seat).out:
                turns.end_turn(play)
    if phase := position.prompt.phase:
        PHASES[phase].offer(play, play.state.legal)
    return Step(play.state, play.events)
