"""The expert bot plans its moves and suggestions. Hints are its choices, with its reasons."""

import random
from collections.abc import Callable
from functools import cached_property
from math import prod

import numpy as np

from clueless.detective.advice import Hint
from clueless.detective.belief import Belief
from clueless.detective.easy import PLAIN, choose_simply
from clueless.detective.evidence import ENVELOPE
from clueless.detective.giveaways import Giveaways
from clueless.detective.notepad import Notepad
from clueless.detective.reasons import join_names, percent
from clueless.detective.rivals import threats
from clueless.detective.route import Route
from clueless.rules import Rulebook
from clueless.rules.rulebook import cards_of
from clueless.v1 import edition_pb2 as rules
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View

# With a good guess in hand, the bot is ahead. This is a rival's chance of finishing first, as a
# share of its own, if the rival plays as well and does not finish on its very next turn.
_CATCHING_UP = 0.4
# A hint names a rival who is this likely to win on its next turn.
_ABOUT_TO_WIN = 0.2
# The bot uses its power only if that multiplies the value of the turn by this much.
_POWER_MARGIN = 1.15
# A guess that is less likely than this is never made, so the rivals need not be assessed.
_MIN_CHANCE_TO_GUESS = 0.3
# A card that another rival has seen is a little cheaper to show, as it keeps the rest hidden.
_SEEN_BY_ANOTHER = 0.03
# Less information than this is only a rounding error.
_NOTHING = 1e-9


class ExpertBot:
    def __init__(self, book: Rulebook, seat: str) -> None:
        self._notepad = Notepad(book, seat)
        self._latest: tuple[tuple[int, int], Belief] | None = None

    def observe(self, event: Event) -> None:
        self._notepad.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        name = self._notepad.book.name
        return Decision(self._notepad, view, self._belief, name, rng).best().action

    def _belief(self) -> Belief:
        known = len(self._notepad.evidence.clues), len(self._notepad.questions)
        if self._latest is None or self._latest[0] != known:
            self._latest = known, Belief(self._notepad)
        return self._latest[1]


class Decision:
    """Chooses the answer to one prompt. The belief is computed only if the choice needs it."""

    def __init__(
        self,
        notepad: Notepad,
        view: View,
        belief: Callable[[], Belief],
        seat_name: Callable[[str], str],
        rng: random.Random,
    ) -> None:
        self._notepad = notepad
        self._book = notepad.book
        self._view = view
        self._legal = view.legal
        self._here = view.position.tokens[view.seat]
        self._get_belief = belief
        self._seat_name = seat_name
        self._rng = rng

    def best(self) -> Hint:
        legal = self._legal
        if legal.show:
            return self._show()
        if legal.look:
            return Hint(Action(look=legal.look[0]), "One unseen card is as good as another.")
        if [field.name for field, _ in legal.ListFields()] == ["end_turn"]:
            return Hint(Action(end_turn=PLAIN), "There is nothing else to do.")
        belief = self._belief
        if belief.sure:
            return self._choose_simply(
                belief.left, "Only one envelope agrees with all you have seen."
            )
        if not len(belief.deals[1]):
            return self._choose_simply(
                belief.left, "It follows up cards that are not yet ruled out."
            )
        if legal.pick_seat:
            return self._pick_seat()
        if legal.name_card:
            return self._name_card()
        return self._accuse_on_a_guess() or self._use_revealing_power() or self._best_step()

    @cached_property
    def _belief(self) -> Belief:
        return self._get_belief()

    @cached_property
    def _route(self) -> Route:
        values = {room: float(self._belief.values(room).max()) for room in self._book.rooms}
        return Route(self._book, values)

    @cached_property
    def _giveaways(self) -> Giveaways:
        return Giveaways(self._belief, self._view.position)

    def _show(self) -> Hint:
        asker, given = self._view.position.turn.seat, self._notepad.given_away
        cards = self._legal.show
        if len(cards) == 1:
            return Hint(Action(show=cards[0]), "It is the only card that you can show.")
        if seen := [card for card in cards if card in given[asker]]:
            return Hint(Action(show=seen[0]), f"{self._seat_name(asker)} has seen it already.")

        def cost(card: str) -> float:
            others = sum(card in shown for shown in given.values())
            return self._giveaways.of_showing(card, asker) - _SEEN_BY_ANOTHER * others

        card = min(cards, key=cost) if len(self._belief.deals[1]) else cards[0]
        return Hint(Action(show=card), "It gives least away.")

    def _choose_simply(self, left: list[tuple[str, ...]], reason: str) -> Hint:
        action = choose_simply(self._book, self._view, left, self._rng)
        if action.HasField("suggest") and all(len(kind) == 1 for kind in left):
            suspect, weapon = (
                min(kind, key=lambda card: card in answer)
                for kind, answer in ((self._book.suspects, left[0]), (self._book.weapons, left[1]))
            )
            action.suggest.suspect, action.suggest.weapon = suspect, weapon
            reason = "You must ask something, and this does not give the answer away."
        return Hint(action, reason)

    def _pick_seat(self) -> Hint:
        def unknown(seat: str) -> float:
            size = self._belief.evidence.sizes[seat]
            return (size - self._belief.deduction.has[seat].bit_count()) / max(size, 1)

        seat = max(self._legal.pick_seat, key=unknown)
        return Hint(Action(pick_seat=seat), f"You know least of {self._seat_name(seat)}'s hand.")

    def _name_card(self) -> Hint:
        doubts = [card for kind in self._belief.left if len(kind) > 1 for card in kind]
        card = max(doubts, key=lambda card: self._belief.chance(card, ENVELOPE))
        return Hint(Action(name_card=card), "Of the cards in doubt, it is the likeliest answer.")

    def _accuse_on_a_guess(self) -> Hint | None:
        """Accuses on a guess, or moves to where it can, if waiting is more likely to lose."""
        legal, position = self._legal, self._view.position
        # Unless it must go to the centre to accuse, a seat makes its move and its suggestion first.
        if self._book.centre not in self._book.accuse_from and not (
            legal.accuse and (position.turn.moved or not legal.move)
        ):
            return None
        cards, chance = self._belief.likeliest_envelope
        if legal.suggest or chance < _MIN_CHANCE_TO_GUESS:
            return None
        if not legal.accuse and set(self._book.accuse_from).isdisjoint(legal.move):
            return None
        rivals = threats(self._belief, position)
        safe = prod(1 - threat for threat in rivals.values())
        tells, weights = self._belief.tells, self._belief.deals[1]
        field = sum(tells.strength(rival, weights) for rival in rivals)
        if chance <= safe / (1 + _CATCHING_UP * field) or not rivals:
            return None
        leader = max(rivals, key=rivals.__getitem__)
        danger = "Waiting to be sure is the greater risk"
        if rivals[leader] >= _ABOUT_TO_WIN:
            danger = f"{self._seat_name(leader)} may be about to win"
        reason = f"{danger}, and the best guess has a {percent(chance)} chance."
        return self._choose_simply([(card,) for card in cards], reason)

    def _use_revealing_power(self) -> Hint | None:
        """Uses a power that only reveals a card, early on, so that it guides later turns."""
        if not self._legal.use_power:
            return None
        effect = self._book.powers[self._view.seat].effect
        if effect in _MOVING_EFFECTS or (
            effect == rules.EFFECT_PEEK and not self._peek_shows_new_card()
        ):
            return None
        return Hint(Action(use_power=PLAIN), "What it tells you now will sharpen every question.")

    def _peek_shows_new_card(self) -> bool:
        if self._view.position.face_down:
            return True
        evidence, deduction = self._belief.evidence, self._belief.deduction
        for suggestion in reversed(self._notepad.questions):
            if suggestion.answerer and not suggestion.shown:
                cards = evidence.set_of(suggestion.cards)
                return not cards & deduction.has[suggestion.answerer]
        return True

    def _best_step(self) -> Hint:
        """Picks the best suggestion, move, roll or draw, or the power if that is better."""
        legal, here = self._legal, self._here
        options = [self._suggest(room) for room in legal.suggest]
        if legal.end_turn:
            options = [each for each in options if not self._is_stale(each[1].action.suggest)]
        options += [self._move(place) for place in legal.move]
        if legal.roll:
            reason = "The dice offer more than anything at hand."
            options.append((self._route.rolling(here), Hint(Action(roll=PLAIN), reason)))
        if legal.draw:
            reason = "A card is likelier to help than to hinder."
            options.append((self._route.drawing(here), Hint(Action(draw=PLAIN), reason)))
        if not options:
            return Hint(Action(end_turn=PLAIN), "You are not yet sure enough to accuse.")
        value, best = max(options, key=lambda option: option[0])
        if legal.use_power and self._power_value() > value * _POWER_MARGIN:
            return Hint(Action(use_power=PLAIN), "It brings a much better question within reach.")
        return best

    def _is_stale(self, cards: Trio) -> bool:
        """An idle question, asked for ever, can keep a rival in the way and so stall the game."""
        asked = [each.cards for each in self._notepad.questions if each.asker == self._view.seat]
        if asked.count(cards_of(cards)) < 2:
            return False
        numbers = (self._belief.evidence.number[card] for card in cards_of(cards))
        return self._belief.rater.bits(*numbers) < _NOTHING

    def _power_value(self) -> float:
        power, route, here = self._book.powers[self._view.seat], self._route, self._here
        match power.effect:
            case rules.EFFECT_ROLL_AGAIN:
                return route.rolling(here, self._view.position.turn.roll)
            case rules.EFFECT_STAY_AND_ASK:
                return route.arriving(here)
            case rules.EFFECT_ASK_ANY_ROOM:
                return max(self._suggest(room)[0] for room in self._book.rooms)
            case rules.EFFECT_GO_TO_ROOM:
                rooms = [power.room] if power.room else self._book.rooms
                return max((route.arriving(room) for room in rooms if room != here), default=0)
        return 0

    def _suggest(self, room: str) -> tuple[float, Hint]:
        values = self._belief.values(room)
        # What a question gives away must never make the bot prefer one that can tell it nothing.
        idle = (values < _NOTHING) & (values.max() >= _NOTHING)
        net = np.where(idle, -np.inf, values - self._giveaways.of_asking(room))
        suspect, weapon = self._belief.rater.best(net)
        own = [self._book.name(card) for card in (suspect, weapon, room) if card in self._view.hand]
        reason = "Its answer should tell you much about the envelope, and the others little."
        if own:
            reason = (
                f"Nobody can show your own {join_names(own)}, which aims it at what is in doubt."
            )
        action = Action(suggest=Trio(suspect=suspect, weapon=weapon, room=room))
        return float(values.max()) + self._route.next_stop(self._here)[0], Hint(action, reason)

    def _move(self, place: str) -> tuple[float, Hint]:
        route, position = self._route, self._view.position
        may_draw = position.deck_in_play and not position.turn.drawn
        if place in self._book.rooms:
            value, reason = route.arriving(place), "Of the rooms in reach, it has most to tell."
        elif place in self._book.draw_spaces and may_draw and place != position.turn.began_at:
            value = route.drawing(place)
            reason = f"A {self._book.edition.words.deck_card} offers more than any room in reach."
        else:
            value, room = route.next_stop(place)
            reason = f"It leads towards {self._book.name(room)}, where there is most to learn."
        return value, Hint(Action(move=place), reason)


_MOVING_EFFECTS = (
    rules.EFFECT_ROLL_AGAIN,
    rules.EFFECT_STAY_AND_ASK,
    rules.EFFECT_ASK_ANY_ROOM,
    rules.EFFECT_GO_TO_ROOM,
)
