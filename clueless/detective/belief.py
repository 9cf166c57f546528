"""The expert's belief about the deal, and what each question can be expected to add to it."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, bits
from clueless.detective.notepad import Notepad
from clueless.detective.odds import candidates
from clueless.detective.sampling import Floats, sample

_DEALS = 800
# Rivals do name their own cards, but less often than others: a suspect or weapon, and a room.
_OWN_CARD = 0.25
_OWN_ROOM = 0.5
# What doubt about the suspect, the weapon and the room costs. A room must be walked to.
_KIND_WEIGHTS = (1.0, 1.0, 1.3)
_ANY_NEWS = 0.03
_LOOK = 0.4
# The most cards of a kind that are tried in questions; it matters only in a large edition.
_CHOICES = 10


class Ask(NamedTuple):
    suspect: str
    weapon: str
    worth: float


class Hunch:
    """A sample of the possible deals, leaning towards those that explain the rivals' questions.

    The leaning only steers questions and gambles. `left` holds what is certain.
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
        owners, weights, _ = sample(self.deduction, _DEALS, self._leanings())
        return owners, weights

    def chance(self, card: str, holder: str) -> float:
        owners, weights = self.deals
        holds = owners[:, self.evidence.number[card]] == self.holders.index(holder)
        return float(weights[holds].sum())

    @cached_property
    def favourite(self) -> tuple[tuple[str, ...], float]:
        """The likeliest envelope, and its chance."""
        shape = [kind.bit_count() for kind in self.evidence.kinds]
        chances = np.bincount(np.ravel_multi_index(self._envelopes, shape), self.deals[1])
        best = np.unravel_index(chances.argmax(), shape)
        kinds = zip(self.evidence.kinds, best, strict=True)
        return tuple(self.evidence.ids(kind)[place] for kind, place in kinds), float(chances.max())

    @cached_property
    def asks(self) -> dict[str, Ask]:
        """For each room, the question that is expected to tell most about the envelope."""
        suspects, weapons, rooms = map(self._stand_ins, self.evidence.kinds)
        choices = [list(dict.fromkeys(kind.values())) for kind in (suspects, weapons, rooms)]
        choices[:2] = [sorted(kind, key=self._dullness)[:_CHOICES] for kind in choices[:2]]
        asks = {}
        for room in choices[2]:
            worths = self._worths(choices[0], choices[1], room)
            suspect, weapon = divmod(int(worths.argmax()), len(choices[1]))
            named = (
                self.evidence.cards[card] for card in (choices[0][suspect], choices[1][weapon])
            )
            asks[room] = Ask(next(named), next(named), float(worths.max()))
        return {self.evidence.cards[room]: asks[like] for room, like in rooms.items()}

    @cached_property
    def _envelopes(self) -> tuple[NDArray[np.intp], ...]:
        """For each kind, the place in it of each deal's envelope card."""
        inside = self.deals[0] == self.holders.index(ENVELOPE)
        return tuple(inside[:, list(bits(kind))].argmax(axis=1) for kind in self.evidence.kinds)

    @cached_property
    def _rivals(self) -> list[str]:
        """In the order in which they answer."""
        seats = [seat for seat in self.holders if seat in self.notepad.book.cards]
        me = seats.index(self.notepad.seat)
        return seats[me + 1 :] + seats[:me]

    def _leanings(self) -> dict[tuple[int, str], float]:
        leanings, bluffers = {}, set()
        for question in self.notepad.questions:
            for card, leaning in zip(
                question.cards, (_OWN_CARD, _OWN_CARD, _OWN_ROOM), strict=True
            ):
                number = self.evidence.number[card]
                leanings[number, question.asker] = leaning
                if self.deduction.has[question.asker] >> number & 1 and card != question.cards[2]:
                    bluffers.add(question.asker)
        # Nothing is read into the questions of a seat that is known to name its own cards.
        return {key: leaning for key, leaning in leanings.items() if key[1] not in bluffers}

    def _stand_ins(self, kind: int) -> dict[int, int]:
        """Maps each card to the first that would be answered in just the same way."""
        first: dict[object, int] = {}
        cards = sorted(bits(kind), key=lambda card: self.evidence.cards[card] in self._rivals)
        stand_ins = {}
        for card in cards:
            may = [seat for seat in self._rivals if self.deduction.may[seat] >> card & 1]
            settled = not may or self.deduction.has[may[0]] >> card & 1
            stand_ins[card] = first.setdefault(tuple(may) if settled else card, card)
        return stand_ins

    def _dullness(self, card: int) -> int:
        return sum(self.deduction.may[seat] >> card & 1 for seat in self._rivals)

    @cached_property
    def _precedence(self) -> NDArray[np.int16]:
        """By card and deal: of the cards in a question, the lowest is the one that gets shown.

        The earliest rival answers, with a card that we already know of if it can, else at random.
        """
        owners, _ = self.deals
        order = [
            self._rivals.index(holder) if holder in self._rivals else len(self._rivals)
            for holder in self.holders
        ]
        whim = np.random.default_rng(0).integers(1, 64, owners.T.shape, np.int16)
        whim[list(bits(self.evidence.everything ^ self.deduction.unplaced))] = 0
        precedence: NDArray[np.int16] = np.array(order, np.int16)[owners.T] * 256 + whim * 4
        return precedence

    def _worths(self, suspects: list[int], weapons: list[int], room: int) -> Floats:
        """The information about the envelope in the answer to each question in this room."""
        ranks, silence = self._precedence, 3 * len(self._rivals)
        lowest = np.minimum(
            ranks[suspects][:, None], np.minimum(ranks[weapons] + 1, ranks[room] + 2)
        )
        questions = len(suspects) * len(weapons)
        answers = np.minimum((lowest >> 8) * 3 + (lowest & 3), silence).reshape(questions, -1)
        cells = answers + np.arange(questions)[:, None] * (silence + 1)
        weights = np.tile(self.deals[1], questions)

        heard = np.bincount(cells.ravel(), weights, questions * (silence + 1))
        heard = heard.reshape(questions, -1)
        surprise = _entropy(heard)
        worths = _ANY_NEWS * surprise
        for left, places, weight in zip(self.left, self._envelopes, _KIND_WEIGHTS, strict=True):
            if len(left) > 1:
                before = np.bincount(places, self.deals[1])
                joint = np.bincount(
                    (cells * len(before) + places).ravel(), weights, heard.size * len(before)
                )
                after = _entropy(joint.reshape(questions, -1)) - surprise
                worths += weight * (_entropy(before) - after)
        if self.deduction.has.get(FACE_DOWN, 0).bit_count() < self.evidence.sizes.get(FACE_DOWN, 0):
            worths += _LOOK * heard[:, silence]
        return worths


def _entropy(chances: NDArray[Any]) -> Floats:
    entropy: Floats = -(chances * np.log(np.maximum(chances, 1e-300))).sum(axis=-1)
    return entropy
