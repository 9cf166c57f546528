"""A sheet is a notepad's page at one moment, with a mark in every box and the reason for it."""

from collections.abc import Callable
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_UP
from clueless.detective.reasons import Reasons
from clueless.detective.record import Showing, open_showings
from clueless.v1.edition_pb2 import Trio

if TYPE_CHECKING:
    from clueless.detective.odds import Odds


class Verdict(Enum):
    """A verdict says whether a holder has a card."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"


class Sheet:
    """A sheet has a box for every card and holder. It does not change as the game goes on."""

    def __init__(
        self, deduction: Deduction, odds: "Odds | None", viewer: str, name: Callable[[str], str]
    ) -> None:
        self._deduction = deduction
        self._evidence = deduction.evidence
        self._odds = odds
        self._viewer = viewer
        self._name = name

    @property
    def holders(self) -> tuple[str, ...]:
        """Lists the columns: seats in turn order, FACE_DOWN if any cards lie so, and ENVELOPE."""
        return tuple(holder for holder in self._evidence.sizes if holder != FACE_UP)

    @property
    def estimating(self) -> bool:
        """Tells whether the probabilities are estimates. The marks are certain either way."""
        return self._odds is not None and not self._odds.exact

    @property
    def solution(self) -> Trio | None:
        """Returns the envelope, once all three of its cards are marked."""
        cards = [card for card in self._evidence.cards if self.mark(card, ENVELOPE) is Verdict.YES]
        return Trio(suspect=cards[0], weapon=cards[1], room=cards[2]) if len(cards) == 3 else None

    def mark(self, card: str, holder: str) -> Verdict:
        number = self._evidence.number[card]
        if self._odds and self._odds.exact:
            deals = self._odds.holdings[holder][number]
            has, may = deals == self._odds.deals, deals > 0
        else:
            has = bool(self._deduction.has[holder] >> number & 1)
            may = bool(self._deduction.may[holder] >> number & 1)
        return Verdict.YES if has else Verdict.UNKNOWN if may else Verdict.NO

    def probability(self, card: str, holder: str) -> float | None:
        """Returns the share of possible deals in which the holder has the card.

        It returns None unless the sheet was made with full help.
        """
        if self._odds is None:
            return None
        return self._odds.holdings[holder][self._evidence.number[card]] / self._odds.deals

    def showings(self, card: str, holder: str) -> str:
        """Returns a letter for each time that the holder showed a card that may be this one.

        The other cards that it may be have the same letter. Only ASSIST_RECORD writes these.
        """
        return "".join(showing.letter for showing in self._showings_in(card, holder))

    def _showings_in(self, card: str, holder: str) -> list[Showing]:
        if self._odds is not None or self.mark(card, holder) is not Verdict.UNKNOWN:
            return []
        bit = self._evidence.set_of([card])
        return [s for s in self._showings if s.clue.holder == holder and s.clue.cards & bit]

    @cached_property
    def _showings(self) -> list[Showing]:
        return open_showings(self._deduction)

    def holder(self, card: str) -> str | None:
        """Returns who is known to have the card, which is one of `holders` or FACE_UP."""
        return next((h for h in self._evidence.sizes if self.mark(card, h) is Verdict.YES), None)

    def why(self, card: str, holder: str, seat_name: Callable[[str], str] | None = None) -> str:
        """Explains a box in one plain sentence."""
        reasons = Reasons(self._deduction, self._viewer, self._name, seat_name or self._name)
        mark = self.mark(card, holder)
        if mark is not Verdict.UNKNOWN:
            return reasons.settled(card, holder, mark is Verdict.YES)
        if showings := self._showings_in(card, holder):
            return reasons.showed([showing.clue for showing in showings])
        chance = self.probability(card, holder)
        if chance is None or self._odds is None:
            return reasons.unseen(card)
        return reasons.likely(card, holder, chance, None if self.estimating else self._odds.deals)
