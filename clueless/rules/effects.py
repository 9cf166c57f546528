"""Carries out powers and deck cards. Both take their effects from the table `EFFECTS`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from clueless.rules import moving, suggestions, turns
from clueless.rules.context import GameContext
from clueless.v1 import edition_pb2 as pb
from clueless.v1 import position_pb2 as phases
from clueless.v1.event_pb2 import WAY_EFFECT


def may_use_power(game: GameContext) -> bool:
    character = game.turn.seat
    power = game.book.powers.get(character)
    return (
        power is not None
        and not game.seat(character).power_used
        and EFFECTS[power.effect].usable(game, power.room)
    )


def use_power(game: GameContext) -> None:
    character = game.turn.seat
    power = game.book.powers[character]
    game.seat(character).power_used = True
    game.add_public_event().power_used = character
    EFFECTS[power.effect].begin(game, power.room)


def may_draw(game: GameContext, here: str) -> bool:
    turn = game.turn
    return (
        here in game.book.draw_spaces
        and game.position.deck_in_play
        and here != turn.began_at
        and not turn.drawn
    )


def draw(game: GameContext) -> None:
    cards, pile = game.book.edition.deck, game.state.deck
    if not pile:
        pile.extend(game.chance("deck").shuffled(range(len(cards))))
    card = cards[pile.pop()]
    game.turn.drawn = True
    drew = game.add_public_event().drew
    drew.seat = game.turn.seat
    drew.card.CopyFrom(card)
    EFFECTS[card.effect].begin(game, card.room)


# These functions carry out the choices that effects prompt for.


def go_to_room(game: GameContext, room: str) -> None:
    moving.arrive(game, room, WAY_EFFECT)
    _require_suggestion(game)


def see_random_card(game: GameContext, holder: str) -> None:
    suggestions.reveal_card(game, holder, game.chance("show").pick(game.hand(holder)))
    turns.continue_turn(game)


def name_card(game: GameContext, card: str) -> None:
    holder = next((hand.seat for hand in game.state.deal.hands if card in hand.cards), "")
    named = game.add_public_event().named
    named.seat = game.turn.seat
    named.card = card
    named.holder = holder
    if holder:
        for seat in game.seats_after(holder):
            suggestions.note_seen(game, seat.character, card)
    turns.continue_turn(game)


# These functions begin each effect. `room` is the one that the power or card names, if any.


def _roll_again(game: GameContext, room: str) -> None:
    moving.roll(game)
    turns.continue_turn(game)


def _go(game: GameContext, room: str) -> None:
    if room:
        go_to_room(game, room)
    else:
        game.prompt(game.turn.seat, phases.PHASE_PICK_ROOM)


def _require_suggestion(game: GameContext, room: str = "") -> None:
    turn = game.turn
    turn.moved = turn.may_suggest = turn.must_suggest = True
    turns.continue_turn(game)


def _suggest_any_room(game: GameContext, room: str) -> None:
    game.turn.any_room = True
    _require_suggestion(game)


def _peek(game: GameContext, room: str) -> None:
    peeker = game.turn.seat
    if suggestions.unseen_face_down(game):
        game.prompt(peeker, phases.PHASE_LOOK)
        return
    witness = game.state.witnesses[game.index(peeker)]
    # A power is offered only when there is a card to see, but a deck card can be drawn sooner.
    if witness.overheard_card:
        peeked = game.add_public_event().peeked
        seen = game.add_private_event(peeker).seen
        peeked.seat = seen.seat = peeker
        peeked.showing.CopyFrom(witness.overheard)
        seen.card = witness.overheard_card
        seen.holder = witness.overheard.seat
        suggestions.note_seen(game, peeker, seen.card)
    turns.continue_turn(game)


def _pick_seat(game: GameContext, room: str) -> None:
    game.prompt(game.turn.seat, phases.PHASE_PICK_SEAT)


def _demand_from_next_seat(game: GameContext, room: str) -> None:
    suggestions.demand_card(game, game.seats_after(game.turn.seat)[0], phases.PHASE_SHOW_ANY)


def _pick_card(game: GameContext, room: str) -> None:
    game.prompt(game.turn.seat, phases.PHASE_NAME_CARD)


def _extra_turn(game: GameContext, room: str) -> None:
    game.turn.extra_turns += 1
    turns.continue_turn(game)


# These functions say when each effect is usable as a power. None may depend on a hidden card.


def _any_time(game: GameContext, room: str) -> bool:
    return True


def _has_rolled(game: GameContext, room: str) -> bool:
    return game.turn.roll > 0


def _yet_to_move(game: GameContext, room: str) -> bool:
    return not game.turn.moved and not game.turn.roll and game.here != room


def _waiting_in_room(game: GameContext, room: str) -> bool:
    return _yet_to_move(game, room) and game.here in game.book.rooms


def _may_suggest(game: GameContext, room: str) -> bool:
    return game.turn.may_suggest and not game.turn.any_room


def _something_to_see(game: GameContext, room: str) -> bool:
    witness = game.state.witnesses[game.index(game.turn.seat)]
    return witness.HasField("overheard") or bool(suggestions.unseen_face_down(game))


class EffectRule(NamedTuple):
    usable: Callable[[GameContext, str], bool]
    begin: Callable[[GameContext, str], None]


EFFECTS: Mapping[pb.Effect.ValueType, EffectRule] = {
    pb.EFFECT_ROLL_AGAIN: EffectRule(_has_rolled, _roll_again),
    pb.EFFECT_GO_TO_ROOM: EffectRule(_yet_to_move, _go),
    pb.EFFECT_ASK_ANY_ROOM: EffectRule(_may_suggest, _suggest_any_room),
    pb.EFFECT_STAY_AND_ASK: EffectRule(_waiting_in_room, _require_suggestion),
    pb.EFFECT_PEEK: EffectRule(_something_to_see, _peek),
    pb.EFFECT_SEE_RANDOM_CARD: EffectRule(_any_time, _pick_seat),
    pb.EFFECT_SEE_CHOSEN_CARD: EffectRule(_any_time, _demand_from_next_seat),
    pb.EFFECT_NAME_CARD: EffectRule(_any_time, _pick_card),
    pb.EFFECT_EXTRA_TURN: EffectRule(_any_time, _extra_turn),
}
