"""Rates suggestions by how much their answers should tell, in a sample of the possible deals."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, bits
from clueless.detective.sampling import Floats

# At most this many cards of a kind are tried in suggestions. Only a large edition has more.
_MAX_CHOICES = 10


class Ratings(NamedTuple):
    """These describe the suggestions in one room. Each array ends in a suspect and a weapon."""

    about_kinds: Floats
    """For each kind, this is what the answer should tell of the envelope's card, in nats."""
    about_anything: Floats
    unanswered: Floats
    """This is the chance that nobody shows a card."""

    @property
    def bits(self) -> Floats:
        """Returns what the answer should tell of the envelope's three cards together."""
        total: Floats = np.maximum(self.about_kinds.sum(axis=0), 0) / np.log(2)
        return total


class Rater:
    """Rates one seat's suggestions. `rivals` are in the order in which they would answer.

    The earliest rival who can answers. It shows a card that the asker already knows of if it can,
    and otherwise any of the three.
    """

    def __init__(
        self,
        deduction: Deduction,
        rivals: Sequence[str],
        deals: tuple[NDArray[np.int8], Floats],
        size: int,
    ) -> None:
        owners, weights = deals
        # A small sample is repeated up to `size`, so that each deal is answered in every way.
        repeats = max(size // len(weights), 1)
        self._deduction = deduction
        self._evidence = deduction.evidence
        self._rivals = rivals
        self._owners = owners.repeat(repeats, axis=0)
        self.weights = weights.repeat(repeats) / repeats
        self._alike = self._cards_answered_alike()
        self._ratings: dict[int, Ratings] = {}
        self.suspects, self.weapons = (self._worth_naming(k) for k in self._evidence.kinds[:2])
        """These are the numbers of the cards that are rated."""

    def rate(self, room: int) -> Ratings:
        room = self._alike[room]
        if room not in self._ratings:
            (suspects, rows), (weapons, columns) = (
                np.unique([self._alike[card] for card in cards], return_inverse=True)
                for cards in (self.suspects, self.weapons)
            )
            rated = self._rate(suspects, weapons, room)
            self._ratings[room] = Ratings(*(each[..., rows[:, None], columns] for each in rated))
        return self._ratings[room]

    def best(self, values: Floats) -> tuple[str, str]:
        """Returns the suspect and the weapon that have the greatest of these values."""
        row, column = divmod(int(values.argmax()), len(self.weapons))
        return self._evidence.cards[self.suspects[row]], self._evidence.cards[self.weapons[column]]

    def bits(self, suspect: int, weapon: int, room: int) -> float:
        """Rates any one suggestion, even with cards that are not worth naming."""
        suspects, weapons = (np.array([self._alike[card]]) for card in (suspect, weapon))
        return float(self._rate(suspects, weapons, self._alike[room]).bits.item())

    @cached_property
    def envelopes(self) -> tuple[NDArray[np.intp], ...]:
        """Returns, for each kind of card, the index of the envelope's card in each sampled deal."""
        inside = self._owners == list(self._evidence.sizes).index(ENVELOPE)
        return tuple(inside[:, list(bits(kind))].argmax(axis=1) for kind in self._evidence.kinds)

    def _cards_answered_alike(self) -> dict[int, int]:
        """Maps each card to the first of its kind that would be answered in just the same way."""
        alike = {}
        for kind in self._evidence.kinds:
            first: dict[object, int] = {}
            for card in bits(kind):
                may = self._possible_holders(card)
                settled = not may or self._deduction.has[may[0]] >> card & 1
                alike[card] = first.setdefault(may if settled else card, card)
        return alike

    def _possible_holders(self, card: int) -> tuple[str, ...]:
        return tuple(seat for seat in self._rivals if self._deduction.may[seat] >> card & 1)

    def _worth_naming(self, kind: int) -> list[int]:
        def rank(card: int) -> tuple[bool, int]:
            ruled_out = not self._deduction.may[ENVELOPE] >> card & 1
            holders = self._possible_holders(card)
            return ruled_out and bool(holders), len(holders)

        return sorted(bits(kind), key=rank)[:_MAX_CHOICES]

    @cached_property
    def _precedence(self) -> NDArray[np.int16]:
        """Ranks each card in each deal, so that a suggestion's lowest card is the one shown."""
        order = [
            self._rivals.index(holder) if holder in self._rivals else len(self._rivals)
            for holder in self._evidence.sizes
        ]
        holders = self._owners.T
        tie_break = np.random.default_rng(0).integers(1, 64, holders.shape, np.int16)
        tie_break[list(bits(self._evidence.everything ^ self._deduction.unplaced))] = 0
        precedence: NDArray[np.int16] = np.array(order, np.int16)[holders] * 256 + tie_break * 4
        return precedence

    def _rate(self, suspects: NDArray[np.intp], weapons: NDArray[np.intp], room: int) -> Ratings:
        ranks, unanswered = self._precedence, 3 * len(self._rivals)
        lowest = np.minimum(
            ranks[suspects][:, None], np.minimum(ranks[weapons] + 1, ranks[room] + 2)
        )
        shape, pairs = (len(suspects), len(weapons), -1), len(suspects) * len(weapons)
        answers = np.minimum((lowest >> 8) * 3 + (lowest & 3), unanswered).reshape(pairs, -1)
        cells = answers + np.arange(pairs)[:, None] * (unanswered + 1)
        weights = np.tile(self.weights, pairs)

        chances = np.bincount(cells.ravel(), weights, pairs * (unanswered + 1)).reshape(shape)
        about_anything = entropy(chances)
        about_kinds = np.zeros((len(self.envelopes), *about_anything.shape))
        for about, places in zip(about_kinds, self.envelopes, strict=True):
            before = np.bincount(places, self.weights)
            if np.count_nonzero(before) > 1:
                joint = np.bincount(
                    (cells * len(before) + places).ravel(), weights, chances.size * len(before)
                )
                about += entropy(before) + about_anything - entropy(joint.reshape(shape))
        return Ratings(about_kinds, about_anything, chances[..., unanswered].astype(float))


def entropy(chances: NDArray[Any]) -> Floats:
    nats: Floats = -(chances * np.log(np.maximum(chances, 1e-300))).sum(axis=-1)
    return nats


def answering_order(seats: Sequence[str], asker: str) -> list[str]:
    at = seats.index(asker)
    return [*seats[at + 1 :], *seats[:at]]
