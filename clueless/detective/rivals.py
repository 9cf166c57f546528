"""Estimates how near the other seats are to winning, from what one seat knows."""

import random
from collections.abc import Iterable, Mapping
from math import prod
from statistics import fmean

from clueless.detective.belief import Belief
from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_UP, Clue, Says, Source
from clueless.detective.notepad import Notepad
from clueless.v1.position_pb2 import Position

_DEALS_TRIED = 6
# This is the chance that a rival reaches the room where it wants to make its next suggestion.
_REACHES_ROOM = 0.7
# This is the chance that a rival who has missed no deduction really does deduce from all play.
_DEDUCES = 0.7


def threats(belief: Belief, position: Position) -> dict[str, float]:
    """Returns each rival's chance of solving the case on its next turn.

    It draws a few of the likely deals, and works out what the rival would know in each.
    """
    owners, weights = belief.deals
    rng = random.Random(0)
    rows = rng.choices(range(len(weights)), weights.tolist(), k=_DEALS_TRIED)
    deals = [
        dict(zip(belief.evidence.cards, (belief.holders[owner] for owner in row), strict=True))
        for row in owners[rows].tolist()
    ]
    return {
        seat.character: fmean(
            _Rival(belief.notepad, seat.character, deal, rng).threat() for deal in deals
        )
        for seat in position.seats
        if not seat.out and seat.character != belief.notepad.seat
    }


class _Rival:
    """Models another seat in one possible deal. `deal` gives the holder of each card."""

    def __init__(
        self, notepad: Notepad, seat: str, deal: Mapping[str, str], rng: random.Random
    ) -> None:
        self._evidence = notepad.evidence
        self._seat = seat
        self._deal = deal
        self._dealt = [card for card, holder in deal.items() if holder in (seat, FACE_UP)]
        # Only the latest suggestions are used, which bounds the work in a very long game.
        self._asked = [each for each in notepad.questions if each.asker == seat][-len(deal) :]
        self._shown = [
            each.shown or rng.choice([card for card in each.cards if deal[card] == each.answerer])
            if each.answerer
            else ""
            for each in self._asked
        ]

    def threat(self) -> float:
        by_crossing_off = self._chance(self._left_by_crossing_off())
        if self._has_missed_a_deduction():
            return by_crossing_off
        by_deduction = self._chance(self._left_by_deduction(len(self._evidence.clues), self._shown))
        return _DEDUCES * by_deduction + (1 - _DEDUCES) * by_crossing_off

    def _chance(self, left: int) -> float:
        envelopes = prod((left & kind).bit_count() for kind in self._evidence.kinds)
        return 1.0 if envelopes == 1 else _REACHES_ROOM / envelopes

    def _has_missed_a_deduction(self) -> bool:
        """Tells whether the rival lately named a card that it could have known was another's."""
        for number in range(len(self._asked))[-2:]:
            suggestion = self._asked[number]
            left = self._left_by_deduction(suggestion.clues, self._shown[:number])
            named = [card for card in suggestion.cards[:2] if card not in self._dealt]
            if self._evidence.set_of(named) & ~left:
                return True
        return False

    def _left_by_crossing_off(self) -> int:
        """Returns the cards left to a player who uses only the answers to their own suggestions."""
        evidence = self._evidence
        left = evidence.everything & ~evidence.set_of(filter(None, self._dealt + self._shown))
        for suggestion in self._asked:
            for card, kind in zip(suggestion.cards, evidence.kinds, strict=True):
                if not suggestion.answerer and self._deal[card] == ENVELOPE:
                    left &= ~kind | evidence.set_of([card])
        return left

    def _left_by_deduction(self, clues: int, shown: Iterable[str]) -> int:
        """Returns the cards left to a player who deduces from the first `clues`, if public."""
        evidence = self._evidence
        known = [c for c in evidence.clues[:clues] if c.source not in (Source.DEALT, Source.SEEN)]
        known += [
            Clue(self._deal[card], Says.HOLDS_ALL, evidence.set_of([card]), Source.SEEN)
            for card in filter(None, (*self._dealt, *shown))
        ]
        return Deduction(evidence.only(known)).may[ENVELOPE]
