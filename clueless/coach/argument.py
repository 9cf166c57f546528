"""Reaches a conclusion by the simplest reasoning that will do, and remembers the way there."""

from collections.abc import Callable
from typing import NamedTuple

from clueless.detective.deduction import Contradiction, Deduction, Finding, Rule
from clueless.detective.evidence import ENVELOPE, Evidence, bits
from clueless.v1.coach_pb2 import GRADE_EASY, GRADE_FIENDISH, GRADE_HARD, GRADE_MEDIUM, Grade

# Nobody could follow an argument with more suppositions than this, and they take time to find.
_MAX_SUPPOSITIONS = 12


class Refutation(NamedTuple):
    """Holds what followed from a supposition, and the finding that could not be true."""

    trial: Deduction
    failure: Finding


class Argument:
    def __init__(self, evidence: Evidence) -> None:
        self.deduction = Deduction(evidence, reason=False)
        self.refutations: dict[Finding, Refutation] = {}

    def reach(self, cards: int, held: bool, hardest: Grade.ValueType = GRADE_FIENDISH) -> bool:
        """Tries to show that the envelope has all of these cards, or else none of them."""
        deduction = self.deduction

        def reached() -> bool:
            return not cards & (~deduction.has[ENVELOPE] if held else deduction.may[ENVELOPE])

        for grade in (GRADE_EASY, GRADE_MEDIUM, GRADE_HARD):
            if grade <= hardest and not reached():
                deduction.reason(clues=grade >= GRADE_MEDIUM, hands=grade >= GRADE_HARD)
        if hardest == GRADE_FIENDISH:
            self._suppose_until(reached, cards)
        return reached()

    def take_as_counted(self, cards: int, held: bool) -> None:
        self.deduction.settle(ENVELOPE, cards, held, Rule.COUNTED)

    def _suppose_until(self, reached: Callable[[], bool], wanted: int) -> None:
        deduction = self.deduction
        while not reached() and len(self.refutations) < _MAX_SUPPOSITIONS:
            boxes = [
                (holder, 1 << card, held)
                for holder, may in deduction.may.items()
                for card in bits(may & deduction.unplaced)
                for held in (True, False)
            ]
            boxes.sort(key=lambda box: (box[0] != ENVELOPE, not box[1] & wanted))
            if not any(self._refute(*box) for box in boxes):
                return

    def _refute(self, holder: str, card: int, held: bool) -> bool:
        trial = self.deduction.copy()
        try:
            trial.settle(holder, card, held, Rule.SUPPOSED)
        except Contradiction as contradiction:
            assert contradiction.finding
            opposite = Finding(holder, card, not held, Rule.REFUTED)
            self.refutations[opposite] = Refutation(trial, contradiction.finding)
            self.deduction.settle(holder, card, not held, Rule.REFUTED)
            return True
        return False
