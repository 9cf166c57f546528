"""How near the other seats are to winning, as far as one seat can tell."""

import random
from math import prod
from statistics import fmean

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, FACE_UP, Clue, Says, Source
from clueless.detective.hunch import Hunch
from clueless.v1.position_pb2 import Position

_IMAGINED = 6
_FINISH = 1.0


def threats(hunch: Hunch, position: Position) -> dict[str, float]:
    """Each rival's chance of solving the case on its next turn.

    We imagine a few of the likely deals, and in each work out what the rival would know.
    """
    owners, weights = hunch.deals
    rng = random.Random(0)
    deals = owners[rng.choices(range(len(weights)), weights.tolist(), k=_IMAGINED)].tolist()
    return {
        seat.character: fmean(
            min(1, _FINISH / _envelopes_left(hunch, seat.character, deal, rng)) for deal in deals
        )
        for seat in position.seats
        if not seat.out and seat.character != hunch.notepad.seat
    }


def _envelopes_left(hunch: Hunch, rival: str, deal: list[int], rng: random.Random) -> int:
    evidence, notepad = hunch.evidence, hunch.notepad
    holder = dict(zip(evidence.cards, (hunch.holders[owner] for owner in deal), strict=True))
    known = {card for card in evidence.cards if holder[card] in (rival, FACE_UP)}
    known |= notepad.given_away[rival]
    for question in notepad.questions:
        if question.asker == rival and question.answerer not in ("", notepad.seat):
            held = [card for card in question.cards if holder[card] == question.answerer]
            known.add(rng.choice(held))
    clues = [clue for clue in evidence.clues if clue.source not in (Source.DEALT, Source.SEEN)]
    clues += [
        Clue(holder[card], Says.HOLDS_ALL, evidence.set_of([card]), Source.SEEN) for card in known
    ]
    may = Deduction(evidence.only(clues)).may[ENVELOPE]
    return prod((may & kind).bit_count() for kind in evidence.kinds)
