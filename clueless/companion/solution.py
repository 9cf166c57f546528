"""Works out a real table's notes: every box, and what to ask next."""

from functools import cached_property

import numpy as np

from clueless.companion.conflicts import blame
from clueless.companion.notes import Notes
from clueless.detective import ENVELOPE, Sheet
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.odds import MAX_LIMIT, odds
from clueless.detective.rating import Rater, answering_order
from clueless.detective.sampling import sample
from clueless.v1.coach_pb2 import RatedSuggestion
from clueless.v1.edition_pb2 import Trio

_SAMPLE_SIZE = 4000
# Between suggestions that tell as much, this picks the one with the asker's own cards.
_OWN_CARD_BONUS = 1e-6


class Solution:
    """Raises ImpossibleNotes if no deal agrees with the notes.

    It counts with up to `limit` unplaced cards. The default can take seconds and half a gigabyte.
    """

    def __init__(self, notes: Notes, limit: int = MAX_LIMIT) -> None:
        self.notes = notes
        try:
            self._deduction = Deduction(notes.evidence())
            self.odds = odds(self._deduction, limit)
        except Contradiction:
            raise blame(notes, limit) from None
        self.sheet = Sheet(self._deduction, self.odds, notes.viewer, notes.book.name)
        self.cards = self._deduction.evidence.cards

    def why(self, card: str, holder: str) -> str:
        return self.sheet.why(card, holder, str)

    @cached_property
    def in_envelope(self) -> list[str]:
        return [card for card in self.cards if self.sheet.holder(card) == ENVELOPE]

    @cached_property
    def advice(self) -> list[RatedSuggestion]:
        """Lists the viewer's best suggestion in each room, best first, until the case is solved."""
        notes = self.notes
        if not notes.viewer or self.sheet.solution:
            return []
        owners, weights, _ = sample(self._deduction, _SAMPLE_SIZE)
        if not len(weights):
            return []
        rivals = answering_order(notes.players, notes.viewer)
        rater = Rater(self._deduction, rivals, (owners, weights), _SAMPLE_SIZE)
        own = _OWN_CARD_BONUS * np.isin(self.cards, notes.hand)
        advice = []
        for room in notes.book.rooms:
            bits = rater.rate(self.cards.index(room)).bits
            suspect, weapon = rater.best(bits + own[rater.suspects][:, None] + own[rater.weapons])
            cards = Trio(suspect=suspect, weapon=weapon, room=room)
            advice.append(RatedSuggestion(cards=cards, bits=bits.max()))
        return sorted(advice, key=lambda each: -each.bits)
