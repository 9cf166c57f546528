"""Suggestions, and every way in which one seat comes to see a card."""

from collections.abc import Sequence

from clueless.rules import turns
from clueless.rules.moving import carry
from clueless.rules.play import Play
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import WAY_SUMMONED
from clueless.v1.position_pb2 import PHASE_ANSWER, PHASE_LOOK, PHASE_SHOW_ANY, Phase, Seat

#: The phases in which the prompted seat owes a card to the seat whose turn it is.
OWING = (PHASE_ANSWER, PHASE_SHOW_ANY)


def suggest(play: Play, cards: Trio) -> None:
    turn = play.turn
    asker, suggestion = turn.seat, turn.suggestion
    named = suggestion.suspect, suggestion.weapon, suggestion.room = turns.ids(cards)
    turn.moved = True
    turn.may_suggest = turn.must_suggest = turn.any_room = play.seat(asker).summoned = False
    claim = play.announce().suggested
    claim.seat = asker
    claim.cards.CopyFrom(suggestion)
    _summon(play, *named)

    for seat in play.after(asker):
        if not set(named).isdisjoint(play.hand(seat.character)):
            demand_card(play, seat, PHASE_ANSWER)
            return
        play.announce().passed = seat.character
    play.announce().unanswered.CopyFrom(claim)
    if unseen_face_down(play):
        play.prompt(asker, PHASE_LOOK)
    else:
        turns.carry_on(play)


def _summon(play: Play, suspect: str, weapon: str, room: str) -> None:
    if play.tokens[suspect] != room:
        carry(play, suspect, room, WAY_SUMMONED)
        if suspect != play.turn.seat and (index := play.index(suspect)) >= 0:
            play.seats[index].summoned = True
    if weapon in play.tokens and play.tokens[weapon] != room:
        carry(play, weapon, room, WAY_SUMMONED)


def demand_card(play: Play, seat: Seat, phase: Phase.ValueType) -> None:
    """Ask a seat for a card, even if it has only one to give: haste would betray that."""
    play.prompt(seat.character, phase)
    if seat.resigned:
        show_for_seat(play)


def owed_cards(play: Play) -> Sequence[str]:
    """The cards among which the prompted seat must choose."""
    prompt = play.position.prompt
    hand = play.hand(prompt.seat)
    if prompt.phase == PHASE_SHOW_ANY:
        return hand
    named = turns.ids(play.turn.suggestion)
    return [card for card in hand if card in named]


def show_for_seat(play: Play) -> None:
    """Choose for the prompted seat, giving away nothing new if that can be helped."""
    owed = owed_cards(play)
    seen = play.state.witnesses[play.index(play.turn.seat)].seen
    show(play, play.chance("show").pick([card for card in owed if card in seen] or owed))


def show(play: Play, card: str) -> None:
    """The prompted seat shows the card that it owes."""
    prompt = play.position.prompt
    pass_card(play, prompt.seat, card, answering=prompt.phase == PHASE_ANSWER)
    turns.carry_on(play)


def pass_card(play: Play, holder: str, card: str, *, answering: bool = False) -> None:
    """Let the seat whose turn it is see a card of another's hand."""
    asker = play.turn.seat
    showed = play.announce().showed
    showed.seat = holder
    showed.to = asker
    if answering:
        showed.answers.CopyFrom(play.turn.suggestion)
    seen = play.confide(holder, asker).seen
    seen.seat = asker
    seen.card = card
    seen.holder = holder
    remember(play, asker, card)

    for peeker in play.book.peekers:
        if peeker not in (holder, asker) and (index := play.index(peeker)) >= 0:
            witness = play.state.witnesses[index]
            witness.overheard.CopyFrom(showed)
            witness.overheard_card = card


def remember(play: Play, character: str, card: str) -> None:
    seen = play.state.witnesses[play.index(character)].seen
    if card not in seen:
        seen.append(card)


def unseen_face_down(play: Play) -> list[int]:
    """The face-down positions at which the seat whose turn it is has not yet looked."""
    if not (count := play.position.face_down):
        return []
    looked_at = play.seat(play.turn.seat).looked_at[:]
    return [position for position in range(1, count + 1) if position not in looked_at]


def look(play: Play, position: int) -> None:
    looker = play.turn.seat
    play.seat(looker).looked_at.append(position)
    looked = play.announce().looked
    seen = play.confide(looker).seen
    looked.seat = seen.seat = looker
    looked.position = seen.position = position
    seen.card = play.state.deal.face_down[position - 1]
    turns.carry_on(play)
