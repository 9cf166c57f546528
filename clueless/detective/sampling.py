"""Draws a weighted sample of the deals that agree with the evidence, in bounded work.

Cards are placed one at a time. Every partial deal is extended in every way that its clues allow,
and when that makes too many they are thinned at random, favouring those with the most ways left
to finish. If they never need thinning, the sample is every deal.
"""

from contextlib import suppress
from math import comb, factorial, perm, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.evidence import Evidence, Says, bits

Floats = NDArray[np.float64]


class Sample(NamedTuple):
    owners: NDArray[np.int8]
    """Each row is a deal and each column a card. A cell is the holder's index in `sizes`."""
    weights: Floats
    """Each deal has a weight. The weights add up to 1, unless no deal was found."""
    deals: float
    """This estimates how many deals there are."""


def sample(deduction: Deduction, size: int) -> Sample:
    """Returns up to `size` deals, which are the same ones each time."""
    evidence, rng = deduction.evidence, np.random.default_rng(0)
    if evidence.uneven:
        return _sample_each_way_of_dealing(evidence, size)
    index = {holder: number for number, holder in enumerate(evidence.sizes)}
    holders, wanted, allowed = [], [], []
    for holder, cards, quota, _ in evidence.quotas():
        if need := quota - (deduction.has[holder] & cards).bit_count():
            holders.append(holder)
            wanted.append(need)
            allowed.append(deduction.may[holder] & cards)

    owners = np.full((1, len(evidence.cards)), -1, np.int8)
    for holder, has in deduction.has.items():
        owners[0, list(bits(has))] = index[holder]
    needs, weights, left = np.array([wanted], np.intp), np.ones(1), deduction.unplaced
    owner_of = np.array([index[holder] for holder in holders], np.int8)

    for card in _hardest_first(deduction):
        left ^= 1 << card
        receivers = np.array([n for n, cards in enumerate(allowed) if cards >> card & 1])
        grown = weights[:, None].repeat(len(receivers), axis=1)
        for clue in deduction.open_clues:
            if clue.cards >> card & 1 and not clue.cards & left:
                held = clue.says is Says.HOLDS_SOME
                earlier = owners[:, list(bits(clue.cards ^ 1 << card))] == index[clue.holder]
                now = owner_of[receivers] == index[clue.holder]
                grown *= (earlier == held).any(axis=1)[:, None] | (now == held)
        completions = _completions(
            needs, receivers, [(c & left).bit_count() for c in allowed], left
        )
        kept, shares = _thin(grown * completions, size, rng)
        parent, choice = np.divmod(kept, len(receivers))
        weights = shares / completions[parent, choice]
        owners, needs = owners[parent], needs[parent]
        owners[:, card] = owner_of[receivers[choice]]
        needs[np.arange(len(kept)), receivers[choice]] -= 1
        if not len(kept):
            break
    total = float(weights.sum())
    return Sample(owners, weights / (total or 1), total)


def _sample_each_way_of_dealing(evidence: Evidence, size: int) -> Sample:
    ways = list(evidence.with_known_sizes())
    parts = [Sample(np.empty((0, len(evidence.cards)), np.int8), np.empty(0), 0.0)]
    for way in ways:
        with suppress(Contradiction):
            parts.append(sample(Deduction(way), max(size // len(ways), 1)))
    total = sum(part.deals for part in parts)
    weights = np.concatenate([part.weights * part.deals for part in parts])
    return Sample(np.concatenate([part.owners for part in parts]), weights / (total or 1), total)


def _hardest_first(deduction: Deduction) -> list[int]:
    """Orders the unplaced cards, those of short clues first, so impossible deals fail early."""
    order: dict[int, None] = {}
    unplaced = deduction.unplaced
    clues = [clue.cards & deduction.may[clue.holder] & unplaced for clue in deduction.open_clues]
    for cards in sorted(clues, key=int.bit_count):
        order.update(dict.fromkeys(bits(cards)))
    holder_counts = {
        card: sum(may >> card & 1 for may in deduction.may.values()) for card in bits(unplaced)
    }
    return [
        *order,
        *sorted(holder_counts.keys() - order.keys(), key=lambda card: (holder_counts[card], card)),
    ]


def _completions(
    needs: NDArray[np.intp], receivers: NDArray[np.intp], choices: list[int], left: int
) -> Floats:
    """Estimates the ways to complete each partial deal, if each receiver gets the next card.

    An estimate is zero only where there is truly no way.
    """
    remaining = left.bit_count()
    # A hand that was already full has a need of -1, which indexes the last entry, a zero.
    ways = np.zeros((len(choices), int(needs.max(initial=0)) + 2))
    for quota, choice in enumerate(choices):
        for need in range(min(choice, ways.shape[1] - 2) + 1):
            ways[quota, need] = comb(choice, need) / perm(remaining, need)
    without = [ways[quota][needs[:, quota]] for quota in range(len(choices))]
    completions = np.empty((len(needs), len(receivers)))
    for column, receiver in enumerate(receivers):
        others = prod(
            without[:receiver] + without[receiver + 1 :], start=float(factorial(remaining))
        )
        completions[:, column] = ways[receiver][needs[:, receiver] - 1] * others
    return completions


def _thin(shares: Floats, size: int, rng: np.random.Generator) -> tuple[NDArray[np.intp], Floats]:
    """Keeps at most `size` of the flat indexes, with new shares that on average equal the old.

    A row holds the extensions of one partial deal. Each row gets draws in proportion to its total,
    so that earlier choices keep their proportions. Chance decides only within a row.
    """
    if np.count_nonzero(shares) <= size:
        alive = np.flatnonzero(shares)
        return alive, shares.ravel()[alive]
    within = shares.cumsum(axis=1)
    running = within[:, -1].cumsum()
    step = running[-1] / size
    ends = (running / step + rng.random()).astype(np.intp)
    draws = np.diff(ends, prepend=0)
    rows = np.repeat(np.arange(len(shares)), draws)
    spots = (ends[rows] - np.arange(len(rows)) - rng.random(len(rows))) / draws[rows]
    columns = (within[rows] < (spots * within[rows, -1])[:, None]).sum(axis=1)
    hits = np.bincount(rows * shares.shape[1] + columns)
    alive = np.flatnonzero(hits)
    return alive, hits[alive] * step
