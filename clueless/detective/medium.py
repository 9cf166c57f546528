"""The medium bot chooses as the easy one does, but knows everything that follows for certain."""

import random

from clueless.detective.deduction import Deduction
from clueless.detective.easy import choose_simply
from clueless.detective.notepad import Notepad
from clueless.detective.odds import candidates
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View


class MediumBot:
    def __init__(self, book: Rulebook, seat: str) -> None:
        self._notepad = Notepad(book, seat)
        self._counted = 0
        self._left: list[tuple[str, ...]] = []
        self._unplaced = 0

    def observe(self, event: Event) -> None:
        self._notepad.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        if view.legal.show:
            return Action(show=rng.choice(view.legal.show))
        evidence = self._notepad.evidence
        if self._counted != len(evidence.clues):
            deduction = Deduction(evidence)
            cards, _ = candidates(deduction)
            self._unplaced = deduction.unplaced
            self._left = [evidence.ids(cards & kind) for kind in evidence.kinds]
            self._counted = len(evidence.clues)
        action = choose_simply(self._notepad.book, view, self._left, rng)
        if action.HasField("end_turn") and view.legal.suggest:
            return self._ask_anyway(rng.choice(view.legal.suggest), rng) or action
        return action

    def _ask_anyway(self, room: str, rng: random.Random) -> Action | None:
        """A room that is crossed off still serves to ask about any card with no known holder."""
        evidence = self._notepad.evidence
        suspect, weapon = (
            rng.choice(left if len(left) > 1 else evidence.ids(self._unplaced & kind) or left)
            for left, kind in zip(self._left[:2], evidence.kinds, strict=False)
        )
        if not evidence.set_of((suspect, weapon, room)) & self._unplaced:
            return None
        return Action(suggest=Trio(suspect=suspect, weapon=weapon, room=room))
