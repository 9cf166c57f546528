"""Finds how likely each holder is to have each card, by counting or, if that is slow, sampling."""

from functools import reduce
from math import prod
from operator import or_
from typing import NamedTuple

import numpy as np

from clueless.detective.counting import Count
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.evidence import ENVELOPE
from clueless.detective.sampling import sample

# During play, deals are counted for up to this many unplaced cards. No built-in edition has more.
LIVE_LIMIT = 21
# With ten players, the counts fit in 64 bits up to this many, or two fewer if sizes are unknown.
MAX_LIMIT = 24
_SAMPLE_SIZE = 4000


class Odds(NamedTuple):
    deals: int
    holdings: dict[str, list[int]]
    """This counts, for each holder and card, the deals in which that holder has that card."""
    exact: bool


def countable(deduction: Deduction, limit: int = LIVE_LIMIT) -> bool:
    most = MAX_LIMIT - 2 if deduction.evidence.uneven else MAX_LIMIT
    return deduction.unplaced.bit_count() <= min(limit, most)


def odds(deduction: Deduction, limit: int = LIVE_LIMIT) -> Odds:
    """Returns the odds of every box, or raises Contradiction if counting finds no deal."""
    if not countable(deduction, limit):
        return _estimate(deduction)
    count = Count(deduction)
    if not count.deals:
        raise Contradiction
    return Odds(count.deals, count.holdings, exact=True)


def _estimate(deduction: Deduction) -> Odds:
    drawn = sample(deduction, _SAMPLE_SIZE)
    cards = range(len(deduction.evidence.cards))
    allowed = np.array([[may >> card & 1 for card in cards] for may in deduction.may.values()])
    # A sample that misses a case does not rule it out, so every open box gets a small share.
    shares = allowed / _SAMPLE_SIZE
    for holder, row in enumerate(shares):
        row += drawn.weights @ (drawn.owners == holder)
    shares /= shares.sum(axis=0)
    # The total must be large enough that such a small share does not round to zero.
    deals = max(round(drawn.deals), _SAMPLE_SIZE * 10)
    holdings = {
        holder: [deals if share == 1 else round(share * deals) for share in row]
        for holder, row in zip(deduction.may, shares.tolist(), strict=True)
    }
    return Odds(deals, holdings, exact=False)


def candidates(deduction: Deduction) -> tuple[int, int]:
    """Returns the cards that could be in the envelope, and how many envelopes they can make.

    Where there is too much to count, both may be more than are truly possible, but never fewer.
    """
    if not countable(deduction):
        may = deduction.may[ENVELOPE]
        return may, prod((may & kind).bit_count() for kind in deduction.evidence.kinds)
    envelopes = Count(deduction).envelopes
    if not envelopes:
        raise Contradiction
    return reduce(or_, envelopes), len(envelopes)
