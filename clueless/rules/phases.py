"""The table `PHASES` says what each phase offers the prompted seat, and what handles its action.

Until the game ends exactly one seat is prompted, and it has at least one legal action. Only
ANSWER and SHOW_ANY prompt a seat out of its turn. What is offered depends on nothing that the
prompted seat cannot see.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from clueless.rules import effects, moving, suggestions, turns
from clueless.rules.context import GameContext
from clueless.rules.rulebook import Rulebook
from clueless.v1 import position_pb2 as pb
from clueless.v1.action_pb2 import Action, LegalActions
from clueless.v1.edition_pb2 import Trio
from clueless.v1.stored_pb2 import GameState


def legal_actions(book: Rulebook, state: GameState) -> LegalActions:
    """Returns everything that the prompted seat may do, which is nothing once the game is over."""
    legal = LegalActions()
    if state.position.HasField("prompt"):
        PHASES[state.position.prompt.phase].offer(GameContext(book, state), legal)
    return legal


def every_action(book: Rulebook, legal: LegalActions) -> Iterator[Action]:
    """Yields each action that `legal` allows."""

    def trios(rooms: Iterable[str]) -> Iterator[Trio]:
        for suspect, weapon, room in product(book.suspects, book.weapons, rooms):
            yield Trio(suspect=suspect, weapon=weapon, room=room)

    yield from (Action(move=place) for place in legal.move)
    if legal.roll:
        yield Action(roll=Action.Plain())
    yield from (Action(suggest=cards) for cards in trios(legal.suggest))
    yield from (Action(show=card) for card in legal.show)
    if legal.accuse:
        yield from (Action(accuse=cards) for cards in trios(book.rooms))
    if legal.end_turn:
        yield Action(end_turn=Action.Plain())
    if legal.draw:
        yield Action(draw=Action.Plain())
    if legal.use_power:
        yield Action(use_power=Action.Plain())
    yield from (Action(pick_seat=seat) for seat in legal.pick_seat)
    yield from (Action(name_card=card) for card in legal.name_card)
    yield from (Action(look=position) for position in legal.look)


def _offer_turn(game: GameContext, legal: LegalActions) -> None:
    book, turn, here = game.book, game.turn, game.here
    if turn.moved:
        legal.end_turn = True
        legal.draw = effects.may_draw(game, here)
    else:
        exits, shortcuts = moving.open_exits(game, here), book.shortcuts[here]
        legal.move.extend(shortcuts if book.dice else (*exits, *shortcuts))
        legal.roll = book.dice and bool(exits)
        shut_in = not exits and bool(book.exits[here])
        legal.end_turn = shut_in or not book.must_move
    if turn.may_suggest:
        legal.suggest.append(here)
    legal.accuse = book.accuse_anywhere or here in book.accuse_from
    legal.use_power = effects.may_use_power(game)


def _offer_move(game: GameContext, legal: LegalActions) -> None:
    legal.move.extend(moving.moves_with_roll(game))
    legal.accuse = game.book.accuse_anywhere
    legal.use_power = effects.may_use_power(game)


def _offer_suggestion(game: GameContext, legal: LegalActions) -> None:
    legal.suggest.extend(game.book.rooms if game.turn.any_room else [game.here])
    legal.accuse = game.book.accuse_anywhere or (
        game.here in game.book.rooms and game.here in game.book.accuse_from
    )
    legal.use_power = effects.may_use_power(game)


def _offer_owed_cards(game: GameContext, legal: LegalActions) -> None:
    legal.show.extend(suggestions.owed_cards(game))


def _offer_face_down(game: GameContext, legal: LegalActions) -> None:
    legal.look.extend(suggestions.unseen_face_down(game))


def _offer_rooms(game: GameContext, legal: LegalActions) -> None:
    legal.move.extend(room for room in game.book.rooms if room != game.here)


def _offer_seats(game: GameContext, legal: LegalActions) -> None:
    legal.pick_seat.extend(seat.character for seat in game.seats_after(game.turn.seat))


def _offer_cards(game: GameContext, legal: LegalActions) -> None:
    legal.name_card.extend(card for card in game.book.cards if card not in game.position.face_up)


def _roll(game: GameContext, _: Action.Plain) -> None:
    moving.roll(game)
    turns.continue_turn(game)


def _walk(game: GameContext, destination: str) -> None:
    moving.walk(game, destination)
    turns.continue_turn(game)


#: A handler carries out one kind of action, given the value of that field of `Action`.
Handler = Callable[[GameContext, Any], None]


class PhaseRule(NamedTuple):
    offer: Callable[[GameContext, LegalActions], None]
    handlers: Mapping[str, Handler]


_ACCUSE_OR_USE_POWER: Mapping[str, Handler] = {
    "accuse": turns.accuse,
    "use_power": lambda game, _: effects.use_power(game),
}

PHASES: Mapping[pb.Phase.ValueType, PhaseRule] = {
    pb.PHASE_TURN: PhaseRule(
        _offer_turn,
        {
            "roll": _roll,
            "move": _walk,
            "suggest": suggestions.suggest,
            "draw": lambda game, _: effects.draw(game),
            "end_turn": lambda game, _: turns.end_turn(game),
            **_ACCUSE_OR_USE_POWER,
        },
    ),
    pb.PHASE_MOVE: PhaseRule(_offer_move, {"move": _walk, **_ACCUSE_OR_USE_POWER}),
    pb.PHASE_SUGGEST: PhaseRule(
        _offer_suggestion, {"suggest": suggestions.suggest, **_ACCUSE_OR_USE_POWER}
    ),
    pb.PHASE_ANSWER: PhaseRule(_offer_owed_cards, {"show": suggestions.show}),
    pb.PHASE_SHOW_ANY: PhaseRule(_offer_owed_cards, {"show": suggestions.show}),
    pb.PHASE_LOOK: PhaseRule(_offer_face_down, {"look": suggestions.look}),
    pb.PHASE_PICK_ROOM: PhaseRule(_offer_rooms, {"move": effects.go_to_room}),
    pb.PHASE_PICK_SEAT: PhaseRule(_offer_seats, {"pick_seat": effects.see_random_card}),
    pb.PHASE_NAME_CARD: PhaseRule(_offer_cards, {"name_card": effects.name_card}),
}
