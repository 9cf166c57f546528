"""Carries out suggestions, and the other ways in which one seat comes to see a card."""

from collections.abc import Sequence

from clueless.rules import turns
from clueless.rules.context import GameContext
from clueless.rules.moving import move_token
from clueless.rules.rulebook import cards_of
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import WAY_SUMMONED
from clueless.v1.position_pb2 import PHASE_ANSWER, PHASE_LOOK, PHASE_SHOW_ANY, Phase, Seat

#: In these phases the prompted seat owes a card to the seat whose turn it is.
CARD_OWED_PHASES = (PHASE_ANSWER, PHASE_SHOW_ANY)


def suggest(game: GameContext, cards: Trio) -> None:
    turn = game.turn
    suggester, suggestion = turn.seat, turn.suggestion
    named = suggestion.suspect, suggestion.weapon, suggestion.room = cards_of(cards)
    turn.moved = True
    turn.may_suggest = turn.must_suggest = turn.any_room = game.seat(suggester).summoned = False
    claim = game.add_public_event().suggested
    claim.seat = suggester
    claim.cards.CopyFrom(suggestion)
    _summon(game, *named)

    for seat in game.seats_after(suggester):
        if not set(named).isdisjoint(game.hand(seat.character)):
            demand_card(game, seat, PHASE_ANSWER)
            return
        game.add_public_event().passed = seat.character
    game.add_public_event().unanswered.CopyFrom(claim)
    if unseen_face_down(game):
        game.prompt(suggester, PHASE_LOOK)
    else:
        turns.continue_turn(game)


def _summon(game: GameContext, suspect: str, weapon: str, room: str) -> None:
    if game.tokens[suspect] != room:
        move_token(game, suspect, room, WAY_SUMMONED)
        if suspect != game.turn.seat and (index := game.index(suspect)) >= 0:
            game.seats[index].summoned = True
    if weapon in game.tokens and game.tokens[weapon] != room:
        move_token(game, weapon, room, WAY_SUMMONED)


def demand_card(game: GameContext, seat: Seat, phase: Phase.ValueType) -> None:
    """Prompts a seat for a card, even if it has no choice: an instant answer would reveal that."""
    game.prompt(seat.character, phase)
    if seat.resigned:
        show_for_seat(game)


def owed_cards(game: GameContext) -> Sequence[str]:
    """Returns the cards among which the prompted seat must choose."""
    prompt = game.position.prompt
    hand = game.hand(prompt.seat)
    if prompt.phase == PHASE_SHOW_ANY:
        return hand
    named = cards_of(game.turn.suggestion)
    return [card for card in hand if card in named]


def show_for_seat(game: GameContext) -> None:
    """Shows a card for the prompted seat, preferring one that its viewer has already seen."""
    owed = owed_cards(game)
    seen = game.state.witnesses[game.index(game.turn.seat)].seen
    show(game, game.chance("show").pick([card for card in owed if card in seen] or owed))


def show(game: GameContext, card: str) -> None:
    """The prompted seat shows the card that it owes."""
    prompt = game.position.prompt
    reveal_card(game, prompt.seat, card, answering=prompt.phase == PHASE_ANSWER)
    turns.continue_turn(game)


def reveal_card(game: GameContext, holder: str, card: str, *, answering: bool = False) -> None:
    """Lets the seat whose turn it is see a card of another seat's hand."""
    suggester = game.turn.seat
    showed = game.add_public_event().showed
    showed.seat = holder
    showed.to = suggester
    if answering:
        showed.answers.CopyFrom(game.turn.suggestion)
    seen = game.add_private_event(holder, suggester).seen
    seen.seat = suggester
    seen.card = card
    seen.holder = holder
    note_seen(game, suggester, card)

    for peeker in game.book.peekers:
        if peeker not in (holder, suggester) and (index := game.index(peeker)) >= 0:
            witness = game.state.witnesses[index]
            witness.overheard.CopyFrom(showed)
            witness.overheard_card = card


def note_seen(game: GameContext, character: str, card: str) -> None:
    seen = game.state.witnesses[game.index(character)].seen
    if card not in seen:
        seen.append(card)


def unseen_face_down(game: GameContext) -> list[int]:
    """Returns the face-down positions that the seat whose turn it is has not looked at."""
    if not (count := game.position.face_down):
        return []
    looked_at = game.seat(game.turn.seat).looked_at[:]
    return [position for position in range(1, count + 1) if position not in looked_at]


def look(game: GameContext, position: int) -> None:
    looker = game.turn.seat
    game.seat(looker).looked_at.append(position)
    looked = game.add_public_event().looked
    seen = game.add_private_event(looker).seen
    looked.seat = seen.seat = looker
    looked.position = seen.position = position
    seen.card = game.state.deal.face_down[position - 1]
    turns.continue_turn(game)
