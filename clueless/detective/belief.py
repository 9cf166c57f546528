"""Models what the expert believes about the deal, and how much each suggestion would reveal."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, bits
from clueless.detective.notepad import Notepad
from clueless.detective.odds import candidates
from clueless.detective.sampling import Floats, sample

_SAMPLE_SIZE = 800
# Rivals name their own cards less often than other cards. These factors scale the weight of a deal
# in which a rival holds a suspect or weapon, or a room, that it has named.
_OWN_CARD_BIAS = 0.25
_OWN_ROOM_BIAS = 0.5
# These weigh information about the suspect, the weapon and the room. The room counts for more
# because a seat must walk to a room to test it.
_KIND_WEIGHTS = (1.0, 1.0, 1.3)
_ANY_INFORMATION_WEIGHT = 0.03
_FACE_DOWN_LOOK_VALUE = 0.4
# At most this many cards of a kind are tried in suggestions. Only a large edition has more.
_MAX_CHOICES = 10


class RatedSuggestion(NamedTuple):
    suspect: str
    weapon: str
    value: float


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
        cards, envelopes = candidates(self.deduction)
        self.left = [self.evidence.ids(cards & kind) for kind in self.evidence.kinds]
        self.sure = envelopes == 1

    @cached_property
    def deals(self) -> tuple[NDArray[np.int8], Floats]:
        owners, weights, _ = sample(self.deduction, _SAMPLE_SIZE, self._biases())
        return owners, weights

    def chance(self, card: str, holder: str) -> float:
        owners, weights = self.deals
        holds = owners[:, self.evidence.number[card]] == self.holders.index(holder)
        return float(weights[holds].sum())

    @cached_property
    def likeliest_envelope(self) -> tuple[tuple[str, ...], float]:
        """Returns the likeliest envelope and its probability."""
        shape = [kind.bit_count() for kind in self.evidence.kinds]
        chances = np.bincount(np.ravel_multi_index(self._envelopes, shape), self.deals[1])
        best = np.unravel_index(chances.argmax(), shape)
        kinds = zip(self.evidence.kinds, best, strict=True)
        return tuple(self.evidence.ids(kind)[place] for kind, place in kinds), float(chances.max())

    @cached_property
    def best_suggestions(self) -> dict[str, RatedSuggestion]:
        """Maps each room to the suggestion there that should reveal most about the envelope."""
        suspects, weapons, rooms = map(self._equivalent_cards, self.evidence.kinds)
        choices = [list(dict.fromkeys(kind.values())) for kind in (suspects, weapons, rooms)]
        choices[:2] = [
            sorted(kind, key=self._possible_holders)[:_MAX_CHOICES] for kind in choices[:2]
        ]
        best_suggestions = {}
        for room in choices[2]:
            values = self._values(choices[0], choices[1], room)
            suspect, weapon = divmod(int(values.argmax()), len(choices[1]))
            named = (
                self.evidence.cards[card] for card in (choices[0][suspect], choices[1][weapon])
            )
            best_suggestions[room] = RatedSuggestion(next(named), next(named), float(values.max()))
        return {self.evidence.cards[room]: best_suggestions[like] for room, like in rooms.items()}

    @cached_property
    def _envelopes(self) -> tuple[NDArray[np.intp], ...]:
        """Returns, for each kind of card, the index of the envelope's card in each sampled deal."""
        inside = self.deals[0] == self.holders.index(ENVELOPE)
        return tuple(inside[:, list(bits(kind))].argmax(axis=1) for kind in self.evidence.kinds)

    @cached_property
    def _rivals(self) -> list[str]:
        """Lists the other seats in the order in which they answer this seat's suggestions."""
        seats = [seat for seat in self.holders if seat in self.notepad.book.cards]
        me = seats.index(self.notepad.seat)
        return seats[me + 1 :] + seats[:me]

    def _biases(self) -> dict[tuple[int, str], float]:
        biases, bluffers = {}, set()
        for suggestion in self.notepad.questions:
            for card, bias in zip(
                suggestion.cards, (_OWN_CARD_BIAS, _OWN_CARD_BIAS, _OWN_ROOM_BIAS), strict=True
            ):
                number = self.evidence.number[card]
                biases[number, suggestion.asker] = bias
                if (
                    self.deduction.has[suggestion.asker] >> number & 1
                    and card != suggestion.cards[2]
                ):
                    bluffers.add(suggestion.asker)
        # Nothing is inferred from the suggestions of a seat that is known to name its own cards.
        return {key: bias for key, bias in biases.items() if key[1] not in bluffers}

    def _equivalent_cards(self, kind: int) -> dict[int, int]:
        """Maps each card to the first card that would be answered in exactly the same way."""
        first: dict[object, int] = {}
        cards = sorted(bits(kind), key=lambda card: self.evidence.cards[card] in self._rivals)
        equivalents = {}
        for card in cards:
            may = [seat for seat in self._rivals if self.deduction.may[seat] >> card & 1]
            settled = not may or self.deduction.has[may[0]] >> card & 1
            equivalents[card] = first.setdefault(tuple(may) if settled else card, card)
        return equivalents

    def _possible_holders(self, card: int) -> int:
        return sum(self.deduction.may[seat] >> card & 1 for seat in self._rivals)

    @cached_property
    def _precedence(self) -> NDArray[np.int16]:
        """Ranks each card in each deal, so that a suggestion's lowest card is the one shown.

        The earliest rival answers. It shows a card that this seat already knows of if it can, and
        otherwise a random one.
        """
        owners, _ = self.deals
        order = [
            self._rivals.index(holder) if holder in self._rivals else len(self._rivals)
            for holder in self.holders
        ]
        tie_break = np.random.default_rng(0).integers(1, 64, owners.T.shape, np.int16)
        tie_break[list(bits(self.evidence.everything ^ self.deduction.unplaced))] = 0
        precedence: NDArray[np.int16] = np.array(order, np.int16)[owners.T] * 256 + tie_break * 4
        return precedence

    def _values(self, suspects: list[int], weapons: list[int], room: int) -> Floats:
        """Rates each suggestion in a room by what its answer would reveal about the envelope."""
        ranks, unanswered = self._precedence, 3 * len(self._rivals)
        lowest = np.minimum(
            ranks[suspects][:, None], np.minimum(ranks[weapons] + 1, ranks[room] + 2)
        )
        pairs = len(suspects) * len(weapons)
        answers = np.minimum((lowest >> 8) * 3 + (lowest & 3), unanswered).reshape(pairs, -1)
        cells = answers + np.arange(pairs)[:, None] * (unanswered + 1)
        weights = np.tile(self.deals[1], pairs)

        answer_chances = np.bincount(cells.ravel(), weights, pairs * (unanswered + 1))
        answer_chances = answer_chances.reshape(pairs, -1)
        answer_entropy = _entropy(answer_chances)
        values = _ANY_INFORMATION_WEIGHT * answer_entropy
        for left, places, weight in zip(self.left, self._envelopes, _KIND_WEIGHTS, strict=True):
            if len(left) > 1:
                before = np.bincount(places, self.deals[1])
                joint = np.bincount(
                    (cells * len(before) + places).ravel(),
                    weights,
                    answer_chances.size * len(before),
                )
                after = _entropy(joint.reshape(pairs, -1)) - answer_entropy
                values += weight * (_entropy(before) - after)
        if self.deduction.has.get(FACE_DOWN, 0).bit_count() < self.evidence.sizes.get(FACE_DOWN, 0):
            values += _FACE_DOWN_LOOK_VALUE * answer_chances[:, unanswered]
        return values


def _entropy(chances: NDArray[Any]) -> Floats:
    entropy: Floats = -(chances * np.log(np.maximum(chances, 1e-300))).sum(axis=-1)
    return entropy
