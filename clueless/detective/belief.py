"""Models what the expert believes about the deal, and about what each rival knows of it."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import FACE_DOWN
from clueless.detective.notepad import Notepad
from clueless.detective.odds import candidates
from clueless.detective.rating import Rater, answering_order
from clueless.detective.sampling import Floats, Sample, sample
from clueless.detective.tells import Tells

_SAMPLE_SIZE = 800
# These weigh information about the suspect, the weapon and the room. The room counts for more
# because a seat must walk to a room to test it.
KIND_WEIGHTS = np.array([1.0, 1.0, 1.3])
_ANY_INFORMATION_WEIGHT = 0.03
_FACE_DOWN_LOOK_VALUE = 0.4


class Belief:
    """A belief is a sample of the possible deals, weighted by the rivals' suggestions.

    The weights affect only suggestions and guesses. `left` holds the suspects, weapons and rooms
    that can still be in the envelope, and does not depend on the weights.
    """

    def __init__(self, notepad: Notepad) -> None:
        self.notepad = notepad
        self.evidence = notepad.evidence
        self.deduction = Deduction(self.evidence)
        self.holders = list(self.evidence.sizes)
        seats = [seat for seat in self.holders if seat in notepad.book.cards]
        self.rivals = answering_order(seats, notepad.seat)
        cards, envelopes = candidates(self.deduction)
        self.left = [self.evidence.ids(cards & kind) for kind in self.evidence.kinds]
        self.sure = envelopes == 1

    @cached_property
    def deals(self) -> tuple[NDArray[np.int8], Floats]:
        owners, weights, _ = self._sample
        if len(weights):
            weights = weights * self.tells.likelihoods()
            weights /= weights.sum()
        return owners, weights

    @cached_property
    def tells(self) -> Tells:
        return Tells(self.notepad, self._sample.owners)

    @cached_property
    def rater(self) -> Rater:
        return Rater(self.deduction, self.rivals, self.deals, _SAMPLE_SIZE // 2)

    def chances(self, holder: str) -> Floats:
        """Returns the chance that the holder has each card."""
        owners, weights = self.deals
        chances: Floats = weights @ (owners == self.holders.index(holder))
        return chances

    def chance(self, card: str, holder: str) -> float:
        return float(self.chances(holder)[self.evidence.number[card]])

    @cached_property
    def likeliest_envelope(self) -> tuple[tuple[str, ...], float]:
        """Returns the likeliest envelope and its probability."""
        shape = [kind.bit_count() for kind in self.evidence.kinds]
        chances = np.bincount(np.ravel_multi_index(self.rater.envelopes, shape), self.rater.weights)
        best = np.unravel_index(chances.argmax(), shape)
        kinds = zip(self.evidence.kinds, best, strict=True)
        return tuple(self.evidence.ids(kind)[place] for kind, place in kinds), float(chances.max())

    def values(self, room: str) -> Floats:
        """Rates each of the rater's suspects and weapons by what asking in a room would reveal."""
        ratings = self.rater.rate(self.evidence.number[room])
        values: Floats = ratings.about_kinds.T.dot(KIND_WEIGHTS).T
        values += _ANY_INFORMATION_WEIGHT * ratings.about_anything
        if self.deduction.has.get(FACE_DOWN, 0).bit_count() < self.evidence.sizes.get(FACE_DOWN, 0):
            values += _FACE_DOWN_LOOK_VALUE * ratings.unanswered
        return values

    @cached_property
    def _sample(self) -> Sample:
        return sample(self.deduction, _SAMPLE_SIZE)
