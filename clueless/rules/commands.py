"""These commands are all that can happen to a game. Each works on its own copy of the state."""

from collections.abc import Sequence

from clueless.refusal import Refused
from clueless.rules import dealing, suggestions, turns
from clueless.rules.context import GameContext, Step
from clueless.rules.phases import PHASES
from clueless.rules.refusals import check_action, check_in_play
from clueless.rules.rulebook import Rulebook
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.action_pb2 import Action
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.stored_pb2 import GameState


def deal(
    book: Rulebook, seats: Sequence[str], seed: bytes, *, deck: bool = True, in_order: bool = False
) -> Step:
    """Starts a game for these characters, given in the order in which they joined.

    The seed, of at most 64 bytes, decides all chance in the game and must stay secret. With
    `in_order`, the seats play in the order given, whatever the edition says.
    """
    return _finish_step(dealing.set_up(book, seats, seed, deck, in_order))


def act(book: Rulebook, state: GameState, seat: str, action: Action) -> Step:
    """The prompted seat takes one of its legal actions."""
    return act_in_place(book, _copy(state), seat, action)


def act_in_place(book: Rulebook, state: GameState, seat: str, action: Action) -> Step:
    """This is `act` for a caller who has made a copy already."""
    check_in_play(state)
    kind, value = check_action(book, state, seat, action)
    game = _begin_step(book, state)
    PHASES[game.position.prompt.phase].handlers[kind](game, value)
    return _finish_step(game)


def time_out(book: Rulebook, state: GameState) -> Step:
    """The prompted seat's clock runs out: it shows the card that it owes, or loses its turn."""
    check_in_play(state)
    game = _working_copy(book, state)
    game.add_public_event().timed_out = game.position.prompt.seat
    if game.position.prompt.phase in suggestions.CARD_OWED_PHASES:
        suggestions.show_for_seat(game)
    else:
        turns.end_turn(game)
    return _finish_step(game)


def answer_for(book: Rulebook, state: GameState) -> Step:
    """The server shows the card that the prompted seat owes."""
    check_in_play(state)
    if state.position.prompt.phase not in suggestions.CARD_OWED_PHASES:
        raise Refused(reasons.REASON_ILLEGAL_ACTION, "Nobody owes a card.")
    game = _working_copy(book, state)
    suggestions.show_for_seat(game)
    return _finish_step(game)


def resign(book: Rulebook, state: GameState, seat: str) -> Step:
    """A seat gives up. It goes out as soon as no card is owed."""
    check_in_play(state)
    game = _working_copy(book, state)
    if game.index(seat) < 0:
        raise Refused(reasons.REASON_NOT_SEATED, "You have no seat in this game.")
    resigner, prompt = game.seat(seat), game.position.prompt
    if resigner.resigned:
        raise Refused(reasons.REASON_ILLEGAL_ACTION, "You have already resigned.")
    resigner.resigned = True
    if prompt.seat == seat and prompt.phase in suggestions.CARD_OWED_PHASES:
        suggestions.show_for_seat(game)
    if resigner.out:
        game.add_public_event().resigned = seat
    return _finish_step(game)


def call_off(book: Rulebook, state: GameState) -> Step:
    """Ends the game with no winner."""
    check_in_play(state)
    game = _working_copy(book, state)
    turns.put_out_resigned(game)
    turns.finish(game, OUTCOME_CALLED_OFF)
    return _finish_step(game)


def _working_copy(book: Rulebook, state: GameState) -> GameContext:
    return _begin_step(book, _copy(state))


def _copy(state: GameState) -> GameState:
    copy = GameState()
    copy.CopyFrom(state)
    return copy


def _begin_step(book: Rulebook, state: GameState) -> GameContext:
    state.ClearField("legal")
    state.steps += 1
    return GameContext(book, state)


def _finish_step(game: GameContext) -> Step:
    """Lets pending resignations take effect, and records what the prompted seat may do."""
    position = game.position
    for seat in game.seats:
        if (
            seat.resigned
            and not seat.out
            and position.prompt.phase not in suggestions.CARD_OWED_PHASES
        ):
            turns.put_out_resigned(game)
            if game.seat(game.turn.seat).out or turns.wins_as_last_seat(game):
                turns.end_turn(game)
    if phase := position.prompt.phase:
        PHASES[phase].offer(game, game.state.legal)
    return Step(game.state, game.events)
