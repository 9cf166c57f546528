"""The medium bot chooses as the easy one does, but knows everything that follows for certain."""

import random

from clueless.detective.deduction import Deduction
from clueless.detective.easy import choose_simply
from clueless.detective.notepad import Notepad
from clueless.detective.odds import candidates
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View


class MediumBot:
    def __init__(self, book: Rulebook, seat: str) -> None:
        self._notepad = Notepad(book, seat)
        self._counted = 0
        self._left: list[tuple[str, ...]] = []

    def observe(self, event: Event) -> None:
        self._notepad.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        if view.legal.show:
            return Action(show=rng.choice(view.legal.show))
        evidence = self._notepad.evidence
        if self._counted != len(evidence.clues):
            cards, _ = candidates(Deduction(evidence))
            self._left = [evidence.ids(cards & kind) for kind in evidence.kinds]
            self._counted = len(evidence.clues)
        return choose_simply(self._notepad.book, view, self._left, rng)
