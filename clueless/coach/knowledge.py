"""Holds what a seat could know of the envelope at one moment, for the coach to judge it by."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from clueless.detective.counting import Count
from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, Evidence
from clueless.detective.odds import countable
from clueless.detective.rating import Rater
from clueless.detective.sampling import sample
from clueless.rules.rulebook import cards_of
from clueless.v1.coach_pb2 import RatedSuggestion
from clueless.v1.edition_pb2 import Trio

_SAMPLE_SIZE = 10_000


class Knowledge:
    """Where there is too much to count, it knows only what a pencil finds, which is still true."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence.only(evidence.clues)
        self._deduction = Deduction(self.evidence)
        self._envelopes = Count(self._deduction).envelopes if countable(self._deduction) else {}
        may = reduce(or_, self._envelopes, 0) or self._deduction.may[ENVELOPE]
        self.inside = sum(may & kind for kind in evidence.kinds if (may & kind).bit_count() == 1)
        self.outside = evidence.everything & ~may
        self.sure = self.inside == may

    def chance(self, cards: Trio) -> float | None:
        """Returns the share of the possible deals that have this envelope, if it can be counted."""
        deals = self._envelopes.get(self.evidence.set_of(cards_of(cards)), 0)
        return deals / sum(self._envelopes.values()) if self._envelopes else None

    def compare(
        self, cards: Trio, rivals: Sequence[str]
    ) -> tuple[RatedSuggestion, RatedSuggestion] | None:
        """Rates a suggestion, and the best in the same room."""
        owners, weights, _ = sample(self._deduction, _SAMPLE_SIZE)
        if not len(weights):
            return None
        rater = Rater(self._deduction, rivals, (owners, weights), _SAMPLE_SIZE)
        numbers = [self.evidence.number[card] for card in cards_of(cards)]
        asked = RatedSuggestion(cards=cards, bits=rater.bits(*numbers))
        bits = rater.rate(numbers[2]).bits
        suspect, weapon = rater.best(bits)
        best = Trio(suspect=suspect, weapon=weapon, room=cards.room)
        better = bits.max() > asked.bits + 1e-9
        return asked, RatedSuggestion(cards=best, bits=bits.max()) if better else asked
