"""Counts exactly the deals that agree with the evidence.

Only the n unplaced cards matter, and a set of them is an n-bit number. The count has three steps:

1. For each holder, list the hands that its own clues allow, and tabulate how many of them lie
   within each of the 2**n sets.
2. Multiply the holders' tables. The product counts their choices of hands within each set,
   including choices in which the hands overlap.
3. Use inclusion and exclusion to keep only the choices that cover the whole set. Where the hands'
   sizes add up to the size of the set, hands that cover it cannot overlap.

Where hand sizes are not known, some hands are of a less usual size. Step 2 then keeps one product
for each number of such hands, and step 3 uses the one whose sizes add up.

The tables are unsigned and may wrap around. The results are right as long as they fit.
"""

from functools import cached_property, lru_cache
from math import factorial, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import ENVELOPE, Says, bits

Sets = NDArray[np.intp]
CountTable = NDArray[np.unsignedinteger[Any]]


class Count:
    """Counts the deals that agree with a deduction.

    Time and memory double with each unplaced card.
    """

    def __init__(self, deduction: Deduction) -> None:
        self._deduction = deduction
        self._cards = list(bits(deduction.unplaced))
        self._width = len(self._cards)
        self._low = self._width // 2
        evidence = deduction.evidence
        needs = {
            holder: [size - deduction.has[holder].bit_count()]
            for holder, size in evidence.sizes.items()
        }
        self._unusual = min(evidence.spare, len(evidence.uneven) - evidence.spare)
        for holder in evidence.uneven:
            (least,) = needs[holder]
            needs[holder] = [least, least + 1][:: 1 if self._unusual == evidence.spare else -1]
        # Each holder has its hands of the usual size, and then any of the other size.
        self._hands_by_size = {
            holder: [self._possible_hands(holder, need) for need in each[: self._unusual + 1]]
            for holder, each in needs.items()
            if any(each) or holder == ENVELOPE
        }
        self._hands = {holder: np.concatenate(each) for holder, each in self._hands_by_size.items()}
        narrow = not evidence.uneven and _fits_32_bits([needs[each][0] for each in self._hands])
        # Allocating memory costs as much as the arithmetic, so the tables use the smallest integer
        # type that fits, and these are reused.
        shape = (self._unusual + 1, 1 << self._width - self._low, 1 << self._low)
        self._products: CountTable = np.empty(shape, np.uint32 if narrow else np.uint64)
        self._tables: dict[tuple[str, int], CountTable] = {}
        self._counted: dict[tuple[bytes, ...], NDArray[np.uint64]] = {}

    @cached_property
    def envelopes(self) -> dict[int, int]:
        """Maps each possible envelope to the number of deals that have it."""
        known = self._deduction.has[ENVELOPE]
        hands, deals = self._hands[ENVELOPE], self._envelope_deals
        return {
            known | sum(1 << self._cards[bit] for bit in bits(hand)): count
            for hand, count in zip(hands.tolist(), deals.tolist(), strict=True)
            if count
        }

    @cached_property
    def deals(self) -> int:
        return int(self._envelope_deals.sum())

    @cached_property
    def holdings(self) -> dict[str, list[int]]:
        """Counts, for each holder and card, the deals in which that holder has that card."""
        numbers = range(len(self._deduction.evidence.cards))
        holdings = {
            holder: [self.deals * (has >> number & 1) for number in numbers]
            for holder, has in self._deduction.has.items()
        }
        for holder, hands in self._hands.items():
            deals = self._envelope_deals if holder == ENVELOPE else self._deals_by_hand(holder)
            contains = (hands >> np.arange(self._width)[:, None] & 1).astype(np.uint64)
            for card, count in zip(self._cards, (contains @ deals).tolist(), strict=True):
                holdings[holder][card] = count
        return holdings

    @cached_property
    def _envelope_deals(self) -> NDArray[np.uint64]:
        return self._deals_by_hand(ENVELOPE)

    def _renumber(self, cards: int) -> int:
        return sum(1 << bit for bit, card in enumerate(self._cards) if cards >> card & 1)

    def _possible_hands(self, holder: str, need: int) -> Sets:
        deduction = self._deduction
        every = _sets_of_size(self._width, need)
        hands: Sets = every[every & ~self._renumber(deduction.may[holder]) == 0]
        if holder == ENVELOPE:
            for kind in deduction.evidence.kinds:
                if not kind & deduction.has[holder]:
                    hands = hands[hands & self._renumber(kind) != 0]
        for clue in deduction.open_clues:
            if clue.holder == holder:
                cards = self._renumber(clue.cards)
                hands = hands[hands & cards != (0 if clue.says is Says.HOLDS_SOME else cards)]
        return hands

    def _deals_by_hand(self, holder: str) -> NDArray[np.uint64]:
        """Counts, for each hand of this holder, the ways in which the others can hold the rest."""
        # Holders about whom the same is known have the same counts, as many do at a large table.
        alike = tuple(hands.tobytes() for hands in self._hands_by_size[holder])
        if alike not in self._counted:
            self._multiply_all_but(holder)
            sized = zip(self._hands_by_size[holder], self._products[::-1], strict=False)
            counts = [self._covers(table, hands) for hands, table in sized]
            self._counted[alike] = np.concatenate(counts)
        return self._counted[alike]

    def _multiply_all_but(self, holder: str) -> None:
        products = self._products
        products[0], products[1:] = 1, 0
        for other, hands in self._hands_by_size.items():
            for unusual in range(self._unusual, -1, -1) if other != holder else ():
                products[unusual] *= self._hands_within(other, 0)
                if unusual and len(hands) > 1:
                    products[unusual] += products[unusual - 1] * self._hands_within(other, 1)

    def _covers(self, table: CountTable, hands: Sets) -> NDArray[np.uint64]:
        """Counts, for each hand, the choices in a product that cover all the other cards."""
        rows, row, column = self._split(hands ^ (1 << self._width) - 1)
        _combine_subsets(table, np.subtract)
        table = table[rows].T.copy()
        _combine_subsets(table, np.subtract)
        return table[column, row].astype(np.uint64)

    def _hands_within(self, holder: str, size: int) -> CountTable:
        """Counts, for every set of cards, the hands of this holder that lie within it."""
        if (holder, size) not in self._tables:
            rows, row, column = self._split(self._hands_by_size[holder][size])
            used = np.zeros((1 << self._low, len(rows)), np.min_scalar_type(len(row)))
            used[column, row] = 1
            _combine_subsets(used, np.add)
            table = np.zeros_like(self._products[0], used.dtype)
            table[rows] = used.T
            _combine_subsets(table, np.add)
            self._tables[holder, size] = table
        return self._tables[holder, size]

    def _split(self, sets: Sets) -> tuple[Sets, Sets, Sets]:
        """Returns the rows that these sets use, each set's index among them, and its column.

        A set's high bits are its row, and its low bits are its column. `_combine_subsets` works
        only on whole rows, and the table is transposed between the two halves, because that keeps
        numpy's inner loops long.
        """
        high = sets >> self._low
        rows = np.flatnonzero(np.bincount(high))
        return rows, rows.searchsorted(high), sets & (1 << self._low) - 1


def _fits_32_bits(sizes: list[int]) -> bool:
    """No hand can be part of more deals than there are ways to share out the other cards."""
    most = max(factorial(sum(sizes) - size) * factorial(size) for size in sizes)
    return most // prod(map(factorial, sizes)) < 2**32


def _combine_subsets(table: CountTable, combine: np.ufunc) -> None:
    """Adds to each row, in place, the rows that are its subsets. `np.subtract` undoes that."""
    run = table.shape[1]
    while run < table.size:
        pairs = table.reshape(-1, 2, run)
        combine(pairs[:, 1], pairs[:, 0], out=pairs[:, 1])
        run *= 2


@lru_cache(maxsize=128)
def _sets_of_size(width: int, size: int) -> Sets:
    return np.flatnonzero(np.bitwise_count(np.arange(1 << width, dtype=np.uint32)) == size)
