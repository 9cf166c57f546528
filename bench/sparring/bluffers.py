"""Opponents that name their own cards to mislead, as people do."""

import random

from bench.sparring.released import ReleasedExpert, ReleasedMedium
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View


class Bluffer:
    """Plays as the released `medium`, but often swaps a suspect or a weapon for one of its own."""

    honest: type[ReleasedExpert] = ReleasedMedium
    bluffing = 0.4

    def __init__(self, book: Rulebook, seat: str) -> None:
        self._book = book
        self._bot = self.honest(book, seat)

    def observe(self, event: Event) -> None:
        self._bot.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        action = self._bot.choose(view, rng)
        if action.HasField("suggest"):
            for field, kind in (("suspect", self._book.suspects), ("weapon", self._book.weapons)):
                own = [card for card in kind if card in view.hand]
                if own and rng.random() < self.bluffing:
                    setattr(action.suggest, field, rng.choice(own))
        return action


class ExpertBluffer(Bluffer):
    """Plays as the released `expert`, which aims with its own cards, and bluffs on top of that."""

    honest = ReleasedExpert
    bluffing = 0.25
