"""The table of phases: what each one offers the prompted seat, and how it takes the answer.

Until the game ends exactly one seat is prompted, and it has at least one legal action. Only
ANSWER and SHOW_ANY prompt a seat out of its turn. What is offered depends on nothing that the
prompted seat cannot see.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

from clueless.rules import effects, moving, questions, turns
from clueless.rules.play import Play
from clueless.rules.rulebook import Rulebook
from clueless.v1 import position_pb2 as pb
from clueless.v1.action_pb2 import Action, LegalActions
from clueless.v1.edition_pb2 import Trio
from clueless.v1.stored_pb2 import GameState


def legal_actions(book: Rulebook, state: GameState) -> LegalActions:
    """Everything that the prompted seat may do; nothing, once the game is over."""
    legal = LegalActions()
    if state.position.HasField("prompt"):
        PHASES[state.position.prompt.phase].offer(Play(book, state), legal)
    return legal


def every_action(book: Rulebook, legal: LegalActions) -> Iterator[Action]:
    """Spell out each action that `legal` allows."""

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


def _offer_turn(play: Play, legal: LegalActions) -> None:
    book, turn, here = play.book, play.turn, play.here
    if turn.moved:
        legal.end_turn = True
        legal.draw = effects.may_draw(play, here)
    else:
        legal.move.extend(moving.moves_without_dice(play, here))
        legal.roll = book.dice and bool(book.exits[here])
        legal.end_turn = not book.dice
    if turn.may_suggest:
        legal.suggest.append(here)
    legal.accuse = book.accuse_anywhere or here == book.centre
    legal.use_power = effects.may_use_power(play)


def _offer_move(play: Play, legal: LegalActions) -> None:
    legal.move.extend(moving.moves_with_roll(play))
    legal.accuse = play.book.accuse_anywhere
    legal.use_power = effects.may_use_power(play)


def _offer_suggestion(play: Play, legal: LegalActions) -> None:
    legal.suggest.extend(play.book.rooms if play.turn.any_room else [play.here])
    legal.accuse = play.book.accuse_anywhere
    legal.use_power = effects.may_use_power(play)


def _offer_owed_cards(play: Play, legal: LegalActions) -> None:
    legal.show.extend(questions.owed_cards(play))


def _offer_face_down(play: Play, legal: LegalActions) -> None:
    legal.look.extend(questions.unseen_face_down(play))


def _offer_rooms(play: Play, legal: LegalActions) -> None:
    legal.move.extend(room for room in play.book.rooms if room != play.here)


def _offer_seats(play: Play, legal: LegalActions) -> None:
    legal.pick_seat.extend(seat.character for seat in play.after(play.turn.seat))


def _offer_cards(play: Play, legal: LegalActions) -> None:
    legal.name_card.extend(card for card in play.book.cards if card not in play.position.face_up)


def _roll(play: Play, _: Action.Plain) -> None:
    moving.roll(play)
    turns.carry_on(play)


def _walk(play: Play, destination: str) -> None:
    moving.walk(play, destination)
    turns.carry_on(play)


#: Carries out one kind of action, given the value of that field of `Action`.
Handler = Callable[[Play, Any], None]


class PhaseRule(NamedTuple):
    offer: Callable[[Play, LegalActions], None]
    takes: Mapping[str, Handler]


_AT_LEISURE: Mapping[str, Handler] = {
    "accuse": turns.accuse,
    "use_power": lambda play, _: effects.use_power(play),
}

PHASES: Mapping[pb.Phase.ValueType, PhaseRule] = {
    pb.PHASE_TURN: PhaseRule(
        _offer_turn,
        {
            "roll": _roll,
            "move": _walk,
            "suggest": questions.suggest,
            "draw": lambda play, _: effects.draw(play),
            "end_turn": lambda play, _: turns.end_turn(play),
            **_AT_LEISURE,
        },
    ),
    pb.PHASE_MOVE: PhaseRule(_offer_move, {"move": _walk, **_AT_LEISURE}),
    pb.PHASE_SUGGEST: PhaseRule(_offer_suggestion, {"suggest": questions.suggest, **_AT_LEISURE}),
    pb.PHASE_ANSWER: PhaseRule(_offer_owed_cards, {"show": questions.show}),
    pb.PHASE_SHOW_ANY: PhaseRule(_offer_owed_cards, {"show": questions.show}),
    pb.PHASE_LOOK: PhaseRule(_offer_face_down, {"look": questions.look}),
    pb.PHASE_PICK_ROOM: PhaseRule(_offer_rooms, {"move": effects.go_to_room}),
    pb.PHASE_PICK_SEAT: PhaseRule(_offer_seats, {"pick_seat": effects.see_random_card}),
    pb.PHASE_NAME_CARD: PhaseRule(_offer_cards, {"name_card": effects.name_card}),
}
