"""Makes the deductions that a person could make with a pencil, each with its reason.

They are sound but not complete. They give the notepad its explanations, and they settle most
cards, so that counting has few left to place.
"""

from copy import copy
from enum import Enum, auto
from typing import NamedTuple

from clueless.detective.evidence import ENVELOPE, Clue, Evidence, Says


class Rule(Enum):
    """A rule says why a holder does or does not have a card."""

    TOLD = auto()  # A clue says so directly.
    ELSEWHERE = auto()  # Another holder has the card.
    NOWHERE_ELSE = auto()  # No other holder can have the card.
    FULL = auto()  # The holder has all its cards without this one.
    NEEDED = auto()  # The holder would have too few cards without this one.
    LAST_OF_CLUE = auto()  # No other card is left to make a clue true.
    SUPPOSED = auto()  # It is supposed, to see what would follow.
    REFUTED = auto()  # Supposing the opposite leads to a contradiction.
    COUNTED = auto()  # No deal has the opposite.


class Finding(NamedTuple):
    holder: str
    cards: int
    held: bool
    rule: Rule
    clue: Clue | None = None


class Contradiction(Exception):
    """No deal agrees with the evidence. `finding` is the step that failed, if one step did."""

    def __init__(self, finding: Finding | None = None) -> None:
        super().__init__("no deal agrees with the evidence")
        self.finding = finding


class Deduction:
    """Works out which cards each holder surely `has`, and which it `may` have.

    `may` includes `has`. With `reason=False` it records only what the clues say directly.
    """

    def __init__(self, evidence: Evidence, *, reason: bool = True) -> None:
        self.evidence = evidence
        self.has = dict.fromkeys(evidence.sizes, 0)
        self.may = dict.fromkeys(evidence.sizes, evidence.everything)
        self.findings: list[Finding] = []
        self.open_clues: list[Clue] = []
        """These clues are about some of several cards, and no finding satisfies them yet."""
        for clue in evidence.clues:
            if clue.says in (Says.HOLDS_ALL, Says.HOLDS_NONE):
                self._find(clue.holder, clue.cards, clue.says is Says.HOLDS_ALL, Rule.TOLD, clue)
            else:
                self.open_clues.append(clue)
        if reason:
            self.reason()

    def reason(self, *, clues: bool = True, hands: bool = True) -> None:
        """Finds all that follows. It can leave out the open clues, or the sizes of the hands."""
        found = -1
        while found < len(self.findings):
            found = len(self.findings)
            if clues:
                self._use_clues()
            self._use_quotas(hands)
            self._place_cards_with_one_holder()

    def copy(self) -> "Deduction":
        other = copy(self)
        other.has, other.may, other.findings = dict(self.has), dict(self.may), list(self.findings)
        return other

    def settle(self, holder: str, cards: int, held: bool, rule: Rule) -> None:
        """Records something that was found in another way, and finds all that follows."""
        self._find(holder, cards, held, rule)
        self.reason()

    @property
    def unplaced(self) -> int:
        """Returns the cards whose holder is not known."""
        return self.evidence.everything - sum(self.has.values())

    def finding(self, card: int, holder: str) -> Finding | None:
        """Returns the step that settled whether a holder has a card, if any step did."""
        return next((f for f in self.findings if f.holder == holder and f.cards >> card & 1), None)

    def _find(
        self, holder: str, cards: int, held: bool, rule: Rule, clue: Clue | None = None
    ) -> None:
        has, may = self.has[holder], self.may[holder]
        if clash := cards & (~may if held else has):
            raise Contradiction(Finding(holder, clash, held, rule, clue))
        if not (new_cards := cards & (~has if held else may)):
            return
        self.findings.append(Finding(holder, new_cards, held, rule, clue))
        if not held:
            self.may[holder] &= ~new_cards
            return
        self.has[holder] |= new_cards
        for other in self.may:
            if other != holder:
                self._find(other, new_cards, False, Rule.ELSEWHERE)

    def _use_clues(self) -> None:
        still_open = []
        for clue in self.open_clues:
            has, may = self.has[clue.holder], self.may[clue.holder]
            held = clue.says is Says.HOLDS_SOME
            if clue.cards & (has if held else ~may):
                continue
            left = clue.cards & may & ~has
            if left.bit_count() > 1:
                still_open.append(clue)
            else:
                self._find(clue.holder, left or clue.cards, held, Rule.LAST_OF_CLUE, clue)
        self.open_clues = still_open

    def _use_quotas(self, hands: bool) -> None:
        for holder, cards, least, most in self.evidence.quotas():
            if not hands and holder != ENVELOPE:
                continue
            has, may = self.has[holder] & cards, self.may[holder] & cards
            if has.bit_count() > most:
                raise Contradiction(Finding(holder, has, False, Rule.FULL))
            if may.bit_count() < least:
                raise Contradiction(Finding(holder, cards & ~may, True, Rule.NEEDED))
            if has.bit_count() == most:
                self._find(holder, may & ~has, False, Rule.FULL)
            elif may.bit_count() == least:
                self._find(holder, may, True, Rule.NEEDED)

    def _place_cards_with_one_holder(self) -> None:
        once = twice = 0
        for may in self.may.values():
            twice |= once & may
            once |= may
        if impossible := self.evidence.everything & ~once:
            raise Contradiction(Finding("", impossible, True, Rule.NOWHERE_ELSE))
        for holder, may in self.may.items():
            self._find(holder, may & ~twice, True, Rule.NOWHERE_ELSE)
