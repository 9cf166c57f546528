"""What powers and deck cards do. Both take their effects from the one table at the end."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from clueless.rules import moving, questions, turns
from clueless.rules.play import Play
from clueless.v1 import edition_pb2 as pb
from clueless.v1 import position_pb2 as phases
from clueless.v1.event_pb2 import WAY_EFFECT


def may_use_power(play: Play) -> bool:
    character = play.turn.seat
    power = play.book.powers.get(character)
    return (
        power is not None
        and not play.seat(character).power_used
        and EFFECTS[power.effect].timely(play, power.room)
    )


def use_power(play: Play) -> None:
    character = play.turn.seat
    power = play.book.powers[character]
    play.seat(character).power_used = True
    play.announce().power_used = character
    EFFECTS[power.effect].begin(play, power.room)


def may_draw(play: Play, here: str) -> bool:
    turn = play.turn
    return (
        here in play.book.draw_spaces
        and play.position.deck_in_play
        and here != turn.began_at
        and not turn.drawn
    )


def draw(play: Play) -> None:
    cards, pile = play.book.edition.deck, play.state.deck
    if not pile:
        pile.extend(play.chance("deck").shuffled(range(len(cards))))
    card = cards[pile.pop()]
    play.turn.drawn = True
    drew = play.announce().drew
    drew.seat = play.turn.seat
    drew.card.CopyFrom(card)
    EFFECTS[card.effect].begin(play, card.room)


# The choices that effects ask for.


def go_to_room(play: Play, room: str) -> None:
    moving.arrive(play, room, WAY_EFFECT)
    _ask_now(play)


def see_random_card(play: Play, holder: str) -> None:
    questions.pass_card(play, holder, play.chance("show").pick(play.hand(holder)))
    turns.carry_on(play)


def name_card(play: Play, card: str) -> None:
    holder = next((hand.seat for hand in play.state.deal.hands if card in hand.cards), "")
    named = play.announce().named
    named.seat = play.turn.seat
    named.card = card
    named.holder = holder
    if holder:
        for seat in play.after(holder):
            questions.remember(play, seat.character, card)
    turns.carry_on(play)


# How each effect begins. `room` is the one that the power or card names, if any.


def _roll_again(play: Play, room: str) -> None:
    moving.roll(play)
    turns.carry_on(play)


def _go(play: Play, room: str) -> None:
    if room:
        go_to_room(play, room)
    else:
        play.prompt(play.turn.seat, phases.PHASE_PICK_ROOM)


def _ask_now(play: Play, room: str = "") -> None:
    turn = play.turn
    turn.moved = turn.may_suggest = turn.must_suggest = True
    turns.carry_on(play)


def _ask_any_room(play: Play, room: str) -> None:
    play.turn.any_room = True
    _ask_now(play)


def _peek(play: Play, room: str) -> None:
    peeker = play.turn.seat
    if questions.unseen_face_down(play):
        play.prompt(peeker, phases.PHASE_LOOK)
        return
    witness = play.state.witnesses[play.index(peeker)]
    # A power waits until there is something to see, but a card may be drawn too soon.
    if witness.overheard_card:
        peeked = play.announce().peeked
        seen = play.confide(peeker).seen
        peeked.seat = seen.seat = peeker
        peeked.showing.CopyFrom(witness.overheard)
        seen.card = witness.overheard_card
        seen.holder = witness.overheard.seat
        questions.remember(play, peeker, seen.card)
    turns.carry_on(play)


def _pick_seat(play: Play, room: str) -> None:
    play.prompt(play.turn.seat, phases.PHASE_PICK_SEAT)


def _ask_next_seat(play: Play, room: str) -> None:
    questions.demand_card(play, play.after(play.turn.seat)[0], phases.PHASE_SHOW_ANY)


def _pick_card(play: Play, room: str) -> None:
    play.prompt(play.turn.seat, phases.PHASE_NAME_CARD)


def _extra_turn(play: Play, room: str) -> None:
    play.turn.extra_turns += 1
    turns.carry_on(play)


# When each may be used as a power. No answer may depend on a hidden card.


def _any_time(play: Play, room: str) -> bool:
    return True


def _has_rolled(play: Play, room: str) -> bool:
    return play.turn.roll > 0


def _yet_to_move(play: Play, room: str) -> bool:
    return not play.turn.moved and not play.turn.roll and play.here != room


def _waiting_in_room(play: Play, room: str) -> bool:
    return _yet_to_move(play, room) and play.here in play.book.rooms


def _entitled_to_ask(play: Play, room: str) -> bool:
    return play.turn.may_suggest and not play.turn.any_room


def _something_to_see(play: Play, room: str) -> bool:
    witness = play.state.witnesses[play.index(play.turn.seat)]
    return witness.HasField("overheard") or bool(questions.unseen_face_down(play))


class EffectRule(NamedTuple):
    timely: Callable[[Play, str], bool]
    begin: Callable[[Play, str], None]


EFFECTS: Mapping[pb.Effect.ValueType, EffectRule] = {
    pb.EFFECT_ROLL_AGAIN: EffectRule(_has_rolled, _roll_again),
    pb.EFFECT_GO_TO_ROOM: EffectRule(_yet_to_move, _go),
    pb.EFFECT_ASK_ANY_ROOM: EffectRule(_entitled_to_ask, _ask_any_room),
    pb.EFFECT_STAY_AND_ASK: EffectRule(_waiting_in_room, _ask_now),
    pb.EFFECT_PEEK: EffectRule(_something_to_see, _peek),
    pb.EFFECT_SEE_RANDOM_CARD: EffectRule(_any_time, _pick_seat),
    pb.EFFECT_SEE_CHOSEN_CARD: EffectRule(_any_time, _ask_next_seat),
    pb.EFFECT_NAME_CARD: EffectRule(_any_time, _pick_card),
    pb.EFFECT_EXTRA_TURN: EffectRule(_any_time, _extra_turn),
}
