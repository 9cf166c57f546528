"""How near the other seats are to winning, as far as one seat can tell."""

import random
from collections.abc import Iterable, Mapping
from math import prod
from statistics import fmean

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_UP, Clue, Says, Source
from clueless.detective.hunch import Hunch
from clueless.detective.notepad import Notepad
from clueless.v1.position_pb2 import Position

_IMAGINED = 6
# The chance that a rival gets to put its one question where it wants to.
_FINISH = 0.7
# How often a rival whose questions have all made sense is really reasoning from the table's play.
_SHARP = 0.7


def threats(hunch: Hunch, position: Position) -> dict[str, float]:
    """Each rival's chance of solving the case on its next turn.

    We imagine a few of the likely deals, and in each work out what the rival would know.
    """
    owners, weights = hunch.deals
    rng = random.Random(0)
    rows = rng.choices(range(len(weights)), weights.tolist(), k=_IMAGINED)
    deals = [
        dict(zip(hunch.evidence.cards, (hunch.holders[owner] for owner in row), strict=True))
        for row in owners[rows].tolist()
    ]
    return {
        seat.character: fmean(
            _Rival(hunch.notepad, seat.character, deal, rng).threat() for deal in deals
        )
        for seat in position.seats
        if not seat.out and seat.character != hunch.notepad.seat
    }


class _Rival:
    """Another seat in one imagined deal, which gives the holder of each card."""

    def __init__(
        self, notepad: Notepad, seat: str, deal: Mapping[str, str], rng: random.Random
    ) -> None:
        self._evidence = notepad.evidence
        self._seat = seat
        self._deal = deal
        self._dealt = [card for card, holder in deal.items() if holder in (seat, FACE_UP)]
        # One who has asked and asked knows all that it is going to.
        self._asked = [each for each in notepad.questions if each.asker == seat][-len(deal) :]
        self._shown = [
            each.shown or rng.choice([card for card in each.cards if deal[card] == each.answerer])
            if each.answerer
            else ""
            for each in self._asked
        ]

    def threat(self) -> float:
        ticking = self._chance(self._ticked())
        if self._has_blundered():
            return ticking
        reasoning = self._chance(self._deduced(len(self._evidence.clues), self._shown))
        return _SHARP * reasoning + (1 - _SHARP) * ticking

    def _chance(self, left: int) -> float:
        envelopes = prod((left & kind).bit_count() for kind in self._evidence.kinds)
        return 1.0 if envelopes == 1 else _FINISH / envelopes

    def _has_blundered(self) -> bool:
        """Whether a recent question named a card that it could have known was another's."""
        for number in range(len(self._asked))[-2:]:
            question = self._asked[number]
            left = self._deduced(question.clues, self._shown[:number])
            named = [card for card in question.cards[:2] if card not in self._dealt]
            if self._evidence.set_of(named) & ~left:
                return True
        return False

    def _ticked(self) -> int:
        """The cards left to a player who heeds only the answers to its own questions."""
        evidence = self._evidence
        left = evidence.everything & ~evidence.set_of(filter(None, self._dealt + self._shown))
        for question in self._asked:
            for card, kind in zip(question.cards, evidence.kinds, strict=True):
                if not question.answerer and self._deal[card] == ENVELOPE:
                    left &= ~kind | evidence.set_of([card])
        return left

    def _deduced(self, clues: int, shown: Iterable[str]) -> int:
        """The cards left to a player who reasons from all that was public, up to some clue."""
        evidence = self._evidence
        known = [c for c in evidence.clues[:clues] if c.source not in (Source.DEALT, Source.SEEN)]
        known += [
            Clue(self._deal[card], Says.HOLDS_ALL, evidence.set_of([card]), Source.SEEN)
            for card in filter(None, (*self._dealt, *shown))
        ]
        return Deduction(evidence.only(known)).may[ENVELOPE]
