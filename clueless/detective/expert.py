"""The expert bot, and the hints that come from asking it."""

import random
from collections.abc import Callable
from functools import cached_property
from math import prod

from clueless.detective.easy import PLAIN, choose_simply
from clueless.detective.evidence import ENVELOPE
from clueless.detective.hints import Hint
from clueless.detective.hunch import Hunch
from clueless.detective.notepad import Notepad
from clueless.detective.reasons import listed, percent
from clueless.detective.rivals import threats
from clueless.detective.route import Route
from clueless.rules import Rulebook
from clueless.v1 import edition_pb2 as rules
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View

# The chance of losing before our next turn at which a rival counts as about to win.
_ALARM = 0.3
# How often waiting a turn would save us from a guess that is wrong.
_RECOVERY = 0.6
# How much better a turn must become for the one power to be spent on it.
_POWER_MARGIN = 1.15
# With fewer chances than this, a guess is never worth working out the danger for.
_LONG_SHOT = 0.3


class ExpertBot:
    def __init__(self, book: Rulebook, seat: str) -> None:
        self._notepad = Notepad(book, seat)
        self._latest: tuple[tuple[int, int], Hunch] | None = None

    def observe(self, event: Event) -> None:
        self._notepad.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        name = self._notepad.book.name
        return Decision(self._notepad, view, self._hunch, name, rng).best().action

    def _hunch(self) -> Hunch:
        known = len(self._notepad.evidence.clues), len(self._notepad.questions)
        if self._latest is None or self._latest[0] != known:
            self._latest = known, Hunch(self._notepad)
        return self._latest[1]


class Decision:
    """One prompt, thought through. The hunch is asked for only if the choice needs it."""

    def __init__(
        self,
        notepad: Notepad,
        view: View,
        hunch: Callable[[], Hunch],
        seat_name: Callable[[str], str],
        rng: random.Random,
    ) -> None:
        self._notepad = notepad
        self._book = notepad.book
        self._view = view
        self._legal = view.legal
        self._here = view.position.tokens[view.seat]
        self._get_hunch = hunch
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
        hunch = self._hunch
        if hunch.sure:
            return self._close_in(hunch.left, "Only one envelope agrees with all you have seen.")
        if not len(hunch.deals[1]):
            return self._close_in(hunch.left, "It follows up cards that are not yet ruled out.")
        if legal.pick_seat:
            return self._pick_seat()
        if legal.name_card:
            return self._name_card()
        return self._gamble() or self._look_by_power() or self._best_step()

    @cached_property
    def _hunch(self) -> Hunch:
        return self._get_hunch()

    @cached_property
    def _route(self) -> Route:
        return Route(self._book, {room: ask.worth for room, ask in self._hunch.asks.items()})

    def _show(self) -> Hint:
        asker, given = self._view.position.turn.seat, self._notepad.given_away

        def cost(card: str) -> tuple[bool, bool, int]:
            seen_by = sum(card in cards for cards in given.values())
            return card not in given[asker], card in self._book.rooms, -seen_by

        card = min(self._legal.show, key=cost)
        if len(self._legal.show) == 1:
            reason = "It is the only card that you can show."
        elif card in given[asker]:
            reason = f"{self._seat_name(asker)} has seen it already."
        else:
            reason = "It gives least away."
        return Hint(Action(show=card), reason)

    def _close_in(self, left: list[tuple[str, ...]], reason: str) -> Hint:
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
            size = self._hunch.evidence.sizes[seat]
            return (size - self._hunch.deduction.has[seat].bit_count()) / max(size, 1)

        seat = max(self._legal.pick_seat, key=unknown)
        return Hint(Action(pick_seat=seat), f"You know least of {self._seat_name(seat)}'s hand.")

    def _name_card(self) -> Hint:
        doubts = [card for kind in self._hunch.left if len(kind) > 1 for card in kind]
        card = max(doubts, key=lambda card: self._hunch.chance(card, ENVELOPE))
        return Hint(Action(name_card=card), "Of the cards in doubt, it is the likeliest answer.")

    def _gamble(self) -> Hint | None:
        """Accuse on a guess, or set off to, if waiting would more probably lose."""
        legal, position = self._legal, self._view.position
        # Where it costs nothing to wait, the turn's question comes first.
        if self._book.accuse_anywhere and not (
            legal.accuse and (position.turn.moved or not legal.move)
        ):
            return None
        cards, chance = self._hunch.favourite
        if legal.suggest or chance < _LONG_SHOT:
            return None
        if not (legal.accuse or self._book.centre in legal.move):
            return None
        rivals = threats(self._hunch, position)
        safe = prod(1 - threat for threat in rivals.values())
        if 1 - safe < _ALARM or chance <= safe * (chance + (1 - chance) * _RECOVERY):
            return None
        leader = self._seat_name(max(rivals, key=rivals.__getitem__))
        reason = f"{leader} may be about to win, and the best guess has a {percent(chance)} chance."
        return self._close_in([(card,) for card in cards], reason)

    def _look_by_power(self) -> Hint | None:
        """A power that only adds knowledge is worth most early, when it can steer the rest."""
        if not self._legal.use_power:
            return None
        effect = self._book.powers[self._view.seat].effect
        if effect in _MOVING_EFFECTS or (effect == rules.EFFECT_PEEK and not self._peek_is_news()):
            return None
        return Hint(Action(use_power=PLAIN), "What it tells you now will sharpen every question.")

    def _peek_is_news(self) -> bool:
        if self._view.position.face_down:
            return True
        evidence, deduction = self._hunch.evidence, self._hunch.deduction
        for question in reversed(self._notepad.questions):
            if question.answerer and not question.shown:
                cards = evidence.set_of(question.cards)
                return not cards & deduction.has[question.answerer]
        return True

    def _best_step(self) -> Hint:
        """The best of asking, moving, rolling and drawing, or the power if it beats them."""
        legal, route, here = self._legal, self._route, self._here
        options = [self._ask(room) for room in legal.suggest]
        options += [self._move(place) for place in legal.move]
        if legal.roll:
            reason = "The dice offer more than anything at hand."
            options.append((route.rolling(here), Hint(Action(roll=PLAIN), reason)))
        if legal.draw:
            reason = "A card is likelier to help than to hinder."
            options.append((route.drawing(here), Hint(Action(draw=PLAIN), reason)))
        if not options:
            return Hint(Action(end_turn=PLAIN), "You are not yet sure enough to accuse.")
        worth, best = max(options, key=lambda option: option[0])
        if legal.use_power and self._power_worth() > worth * _POWER_MARGIN:
            return Hint(Action(use_power=PLAIN), "It brings a much better question within reach.")
        return best

    def _power_worth(self) -> float:
        power, route, here = self._book.powers[self._view.seat], self._route, self._here
        match power.effect:
            case rules.EFFECT_ROLL_AGAIN:
                return route.rolling(here, self._view.position.turn.roll)
            case rules.EFFECT_STAY_AND_ASK:
                return route.arriving(here)
            case rules.EFFECT_ASK_ANY_ROOM:
                return max(self._ask(room)[0] for room in self._book.rooms)
            case rules.EFFECT_GO_TO_ROOM:
                rooms = [power.room] if power.room else self._book.rooms
                return max((route.arriving(room) for room in rooms if room != here), default=0)
        return 0

    def _ask(self, room: str) -> tuple[float, Hint]:
        suspect, weapon, worth = self._hunch.asks[room]
        own = [self._book.name(card) for card in (suspect, weapon, room) if card in self._view.hand]
        reason = "Its answer should tell you most about the envelope."
        if own:
            reason = f"Nobody can show your own {listed(own)}, which aims it at what is in doubt."
        action = Action(suggest=Trio(suspect=suspect, weapon=weapon, room=room))
        return worth + self._route.next_stop(self._here)[0], Hint(action, reason)

    def _move(self, place: str) -> tuple[float, Hint]:
        route, position = self._route, self._view.position
        may_draw = position.deck_in_play and not position.turn.drawn
        if place in self._book.rooms:
            worth, reason = route.arriving(place), "Of the rooms in reach, it has most to tell."
        elif place in self._book.draw_spaces and may_draw and place != position.turn.began_at:
            worth = route.drawing(place)
            reason = f"A {self._book.edition.words.deck_card} offers more than any room in reach."
        else:
            worth, room = route.next_stop(place)
            reason = f"It leads towards {self._book.name(room)}, where there is most to learn."
        return worth, Hint(Action(move=place), reason)


_MOVING_EFFECTS = (
    rules.EFFECT_ROLL_AGAIN,
    rules.EFFECT_STAY_AND_ASK,
    rules.EFFECT_ASK_ANY_ROOM,
    rules.EFFECT_GO_TO_ROOM,
)
