"""The easy bot crosses off the cards that it sees, and suggests those that are left."""

import random
from collections.abc import Collection, Sequence
from math import inf

from clueless.detective.route import walks_to
from clueless.rules import Rulebook
from clueless.v1 import edition_pb2 as rules
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import PHASE_SUGGEST
from clueless.v1.view_pb2 import View

PLAIN = Action.Plain()
_AVERAGE_DIE = 3.5


class EasyBot:
    """This bot remembers only two sets of cards, so every turn costs it the same."""

    def __init__(self, book: Rulebook, seat: str) -> None:
        self._book = book
        self._seat = seat
        self._crossed_off: set[str] = set()
        self._in_no_other_hand: set[str] = set()
        self._face_down = 0
        self._looked_at: set[int] = set()

    def observe(self, event: Event) -> None:
        match event.WhichOneof("kind"):
            case "dealt":
                self._crossed_off.update(event.dealt.face_up)
                self._face_down = event.dealt.face_down
            case "hand":
                self._crossed_off.update(event.hand.cards)
            case "seen":
                self._crossed_off.add(event.seen.card)
                if event.seen.position:
                    self._looked_at.add(event.seen.position)
            case "named" if event.named.holder:
                self._crossed_off.add(event.named.card)
            case "named" if event.named.seat == self._seat:
                self._in_no_other_hand.add(event.named.card)
            case "unanswered" if event.unanswered.seat == self._seat:
                cards = event.unanswered.cards
                self._in_no_other_hand.update((cards.suspect, cards.weapon, cards.room))

    def choose(self, view: View, rng: random.Random) -> Action:
        # A card that no hand holds may be face down, until all of those have been seen.
        answers = self._in_no_other_hand if len(self._looked_at) == self._face_down else ()
        left = []
        for kind in (self._book.suspects, self._book.weapons, self._book.rooms):
            cards = [card for card in kind if card not in self._crossed_off]
            left.append([card for card in cards if card in answers] or cards)
        return choose_simply(self._book, view, left, rng)


def choose_simply(
    book: Rulebook, view: View, left: Sequence[Sequence[str]], rng: random.Random
) -> Action:
    """Returns the easy bot's choice, given the suspects, weapons and rooms not crossed off."""
    legal = view.legal
    suspects, weapons, rooms = left
    if legal.show:
        return Action(show=rng.choice(legal.show))
    if legal.look:
        return Action(look=rng.choice(legal.look))
    if legal.pick_seat:
        return Action(pick_seat=rng.choice(legal.pick_seat))
    if legal.name_card:
        doubts = [card for kind in left if len(kind) > 1 for card in kind]
        return Action(name_card=rng.choice(doubts or legal.name_card))

    sure = len(suspects) == len(weapons) == len(rooms) == 1
    if sure and legal.accuse:
        return Action(accuse=Trio(suspect=suspects[0], weapon=weapons[0], room=rooms[0]))
    goals = (sure and book.accuse_from) or rooms
    useful_rooms = [room for room in legal.suggest if room in goals]
    if not useful_rooms and legal.use_power and _power_helps(book, view, goals, sure):
        return Action(use_power=PLAIN)
    if useful_rooms or view.position.prompt.phase == PHASE_SUGGEST:
        suspect, weapon = rng.choice(suspects), rng.choice(weapons)
        room = rng.choice(useful_rooms or legal.suggest)
        return Action(suggest=Trio(suspect=suspect, weapon=weapon, room=room))
    if legal.draw and not sure:
        return Action(draw=PLAIN)
    return _head_for(book, view, goals, rng, drawing=not sure)


def _power_helps(book: Rulebook, view: View, goals: Collection[str], sure: bool) -> bool:
    power = book.powers[view.seat]
    match power.effect:
        case rules.EFFECT_ROLL_AGAIN:
            return not any(place in goals for place in view.legal.move)
        case rules.EFFECT_STAY_AND_ASK:
            return view.position.tokens[view.seat] in goals
        case rules.EFFECT_GO_TO_ROOM if power.room:
            return power.room in goals
        case rules.EFFECT_GO_TO_ROOM:
            return not sure and any(goal != view.position.tokens[view.seat] for goal in goals)
    return not sure


def _head_for(
    book: Rulebook, view: View, goals: Collection[str], rng: random.Random, *, drawing: bool
) -> Action:
    legal, here = view.legal, view.position.tokens[view.seat]
    if not legal.move:
        return Action(roll=PLAIN) if legal.roll else Action(end_turn=PLAIN)

    def distance(place: str) -> int:
        return min(book.distance(place, goal) for goal in goals)

    away = {place: distance(place) for place in legal.move}
    nearest = min(away.values())
    if legal.roll and nearest:
        # A passage takes the whole turn, so it must save more steps than the dice would.
        on_foot = min(walks_to(book, goal).get(here, inf) for goal in goals)
        if on_foot <= nearest + _AVERAGE_DIE * book.dice_count or nearest >= distance(here):
            return Action(roll=PLAIN)
    if nearest and drawing and view.position.deck_in_play and not view.position.turn.drawn:
        # No wanted room is in reach, so the bot prefers a draw space that is on its way.
        on_the_way = {
            place: steps
            for place, steps in away.items()
            if place in book.draw_spaces and steps < distance(here)
        }
        away = on_the_way or away
        nearest = min(away.values())
    return Action(move=rng.choice([place for place, steps in away.items() if steps == nearest]))
