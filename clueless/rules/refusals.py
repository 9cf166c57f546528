"""Checks an action against the legal ones, and tells a player why it is not among them.

No sentence repeats what was sent, or depends on anything that the seat cannot see.
"""

from typing import Any

from clueless.refusal import Refused
from clueless.rules.context import GameContext
from clueless.rules.moving import blocked_squares
from clueless.rules.rulebook import Rulebook
from clueless.v1 import position_pb2 as pb
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.action_pb2 import Action
from clueless.v1.stored_pb2 import GameState

_REQUIRED_ACTIONS = {
    pb.PHASE_MOVE: "You have rolled, so you must move.",
    pb.PHASE_SUGGEST: "You must {words.suggest} first.",
    pb.PHASE_ANSWER: "You must show one of your cards that the {words.suggestion} names.",
    pb.PHASE_SHOW_ANY: "You must show one of your cards.",
    pb.PHASE_LOOK: "You must look at a face-down card that you have not seen.",
    pb.PHASE_PICK_ROOM: "You must pick a room to go to, other than where you are.",
    pb.PHASE_PICK_SEAT: "You must pick another player.",
    pb.PHASE_NAME_CARD: "You must name a card that is not face up.",
}


def check_in_play(state: GameState) -> None:
    if state.position.HasField("ending"):
        raise Refused(reasons.REASON_GAME_OVER, "The game is over.")


def check_action(book: Rulebook, state: GameState, seat: str, action: Action) -> tuple[str, Any]:
    """Returns the kind and value of an action, or refuses it if `state.legal` does not allow it."""
    prompted = state.position.prompt.seat
    if seat != prompted:
        raise Refused(
            reasons.REASON_NOT_YOUR_TURN, f"The game is waiting for {book.name(prompted)}."
        )
    kind = action.WhichOneof("kind")
    if kind is None:
        raise Refused(reasons.REASON_BAD_REQUEST, "The action does not say what to do.")
    value, offered = getattr(action, kind), getattr(state.legal, kind)
    if problem := _why_malformed(book, kind, value):
        raise Refused(reasons.REASON_BAD_REQUEST, problem)
    if isinstance(offered, bool):
        allowed = offered
    else:
        allowed = (value.room if kind == "suggest" else value) in offered[:]
    if not allowed:
        raise Refused(
            reasons.REASON_ILLEGAL_ACTION, _why_not(GameContext(book, state), kind, value)
        )
    return kind, value


def accusing_place(book: Rulebook) -> str:
    """Says where a seat must be to accuse, in an edition that has such a rule."""
    return "the centre" if book.centre in book.accuse_from else "a room"


def _why_malformed(book: Rulebook, kind: str, value: Any) -> str:
    """Says why an action could never be legal in this edition, or returns "" if it could be."""
    match kind:
        case "move" if value not in book.places:
            return "There is no such place on this board."
        case "show" | "name_card" if value not in book.cards:
            return "There is no such card in this edition."
        case "pick_seat" if value not in book.suspects:
            return "There is no such character in this edition."
        case "suggest" | "accuse" if not (
            value.suspect in book.suspects
            and value.weapon in book.weapons
            and value.room in book.rooms
        ):
            return f"Name one suspect, one {book.edition.words.weapon} and one room."
    return ""


def _why_not(game: GameContext, kind: str, value: Any) -> str:
    book, legal, phase = game.book, game.state.legal, game.position.prompt.phase
    words = book.edition.words
    if kind == "move" and phase == pb.PHASE_MOVE:
        if value == game.turn.began_at and value in book.rooms:
            return "You cannot go back into the room that you left this turn."
        if value in blocked_squares(game):
            return "Someone is already on that square."
        return f"A roll of {game.turn.roll} cannot end there."
    if kind == "suggest" and legal.suggest:
        return f"Your {words.suggestion} must name the room you are in: {book.name(game.here)}."
    if kind == "use_power" and phase in (pb.PHASE_TURN, pb.PHASE_MOVE, pb.PHASE_SUGGEST):
        return _why_no_power(game)
    if phase != pb.PHASE_TURN:
        return _REQUIRED_ACTIONS[phase].format(words=words)
    match kind:
        case "move":
            return _why_no_move(game, value)
        case "roll" if not book.dice:
            return "Tokens move without dice in this edition."
        case "roll" if game.turn.moved:
            return _why_no_move(game, "")
        case "roll":
            return (
                "Every way out is blocked." if book.exits[game.here] else "This room has no door."
            )
        case "suggest":
            return _why_no_suggestion(game)
        case "accuse":
            return f"You can accuse only from {accusing_place(book)}."
        case "end_turn":
            return "You must move before you end your turn."
        case "draw":
            return _why_no_draw(game)
        case "show":
            return "Nobody has asked you for a card."
    return "Nothing calls for that choice now."


def _why_no_move(game: GameContext, destination: str) -> str:
    book, turn = game.book, game.turn
    if turn.HasField("suggestion"):
        return f"You cannot move after your {book.edition.words.suggestion}."
    if turn.moved:
        return "You have already moved this turn."
    if book.dice:
        return "Roll the dice first."
    if destination in book.exits[game.here]:
        return "Someone is already in that hallway."
    return "That is not one step from where you are."


def _why_no_suggestion(game: GameContext) -> str:
    words = game.book.edition.words
    if game.turn.HasField("suggestion"):
        return f"You get only one {words.suggestion} a turn."
    if game.here not in game.book.rooms:
        return f"You must be in a room to {words.suggest}."
    return (
        f"You can {words.suggest} only in a room that you have just entered, "
        f"or that another player's {words.suggestion} brought you to."
    )


def _why_no_draw(game: GameContext) -> str:
    words = game.book.edition.words
    if not game.position.deck_in_play:
        return "This game has no deck to draw from."
    if game.turn.drawn:
        return f"You can draw only one {words.deck_card} a turn."
    return f"You can draw only where a move has just brought you to a new {words.draw_space}."


def _why_no_power(game: GameContext) -> str:
    power = game.book.powers.get(game.turn.seat)
    if power is None:
        return "Your character has no power."
    if game.seat(game.turn.seat).power_used:
        return "You have already used your power."
    return f"You cannot use your power just now. It reads: {power.text}"
