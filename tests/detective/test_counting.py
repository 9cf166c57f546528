"""The counter, the pencil deductions and the sampler, against a count made the slow way."""

import random
from collections import Counter
from contextlib import suppress
from itertools import combinations, product
from math import comb, factorial, prod

import pytest

from clueless.detective.counting import Count
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.evidence import ENVELOPE, Evidence, Says, Source
from clueless.detective.odds import MAX_LIMIT, candidates, odds
from clueless.detective.sampling import sample


def deck(*sizes):
    return [[f"{kind}{n}" for n in range(size)] for kind, size in zip("swr", sizes, strict=True)]


def hands(cards, sizes):
    if not sizes:
        yield {}
        return
    (holder, size), *others = sizes
    for hand in combinations(sorted(cards), size):
        for rest in hands(cards - set(hand), others):
            yield {holder: set(hand), **rest}


def every_deal(kinds, sizes):
    cards = {card for kind in kinds for card in kind}
    for envelope in map(set, product(*kinds)):
        for deal in hands(cards - envelope, list(sizes.items())):
            yield {**deal, ENVELOPE: envelope}


def is_true(deal, holder, says, cards):
    held = [card in deal[holder] for card in cards]
    return {
        Says.HOLDS_ALL: all(held),
        Says.HOLDS_SOME: any(held),
        Says.HOLDS_NONE: not any(held),
        Says.LACKS_SOME: not all(held),
    }[says]


def random_clue(rng, kinds, holders):
    trio = [rng.choice(kind) for kind in kinds]
    return rng.choice(
        [
            (rng.choice(holders), Says.HOLDS_SOME, trio),
            (rng.choice(holders), Says.HOLDS_SOME, trio),
            (rng.choice(holders), Says.HOLDS_NONE, trio),
            (rng.choice([*holders, ENVELOPE]), Says.HOLDS_NONE, [rng.choice(trio)]),
            (rng.choice([*holders, ENVELOPE]), Says.HOLDS_ALL, [rng.choice(trio)]),
            (ENVELOPE, Says.LACKS_SOME, trio),
        ]
    )


SMALL = [
    (deck(3, 3, 3), {"a": 2, "b": 2, "c": 2}),
    (deck(2, 3, 4), {"a": 3, "b": 2, "c": 1, "empty": 0}),
    (deck(3, 3, 4), {"a": 4, "b": 3}),
    (deck(1, 2, 5), {"a": 1, "b": 1, "c": 1, "d": 1, "e": 1}),
]


@pytest.mark.parametrize(("kinds", "sizes"), SMALL)
def test_every_count_equals_brute_force_until_the_clues_contradict(kinds, sizes):
    everything, rng = list(every_deal(kinds, sizes)), random.Random(1)
    holders = [holder for holder, size in sizes.items() if size]
    for _ in range(40):
        evidence, deals = Evidence(kinds, sizes), everything
        while True:
            clue = random_clue(rng, kinds, holders)
            evidence.add(*clue, Source.NOTED)
            deals = [deal for deal in deals if is_true(deal, *clue)]
            if not deals:
                break
            expected = Counter((h, card) for deal in deals for h in deal for card in deal[h])
            count = Count(Deduction(evidence))
            assert count.deals == len(deals)
            assert count.envelopes == Counter(evidence.set_of(deal[ENVELOPE]) for deal in deals)
            assert count.holdings == {
                holder: [expected[holder, card] for card in evidence.cards] for holder in deals[0]
            }
            # With room for every deal, the sampler must list each exactly once.
            drawn = sample(Deduction(evidence), 10_000)
            assert len({row.tobytes() for row in drawn.owners}) == len(deals)
            assert drawn.deals == pytest.approx(len(deals))
        with pytest.raises(Contradiction):
            odds(Deduction(evidence))


def test_counts_too_large_for_32_bits_are_exact():
    evidence = Evidence(deck(6, 6, 9), dict.fromkeys("abcdef", 3))
    assert Count(Deduction(evidence)).deals == 324 * factorial(18) // 6**6


def test_ten_players_are_counted_exactly():
    sizes = dict.fromkeys("abcdefgh", 2) | {"i": 1, "j": 1}
    found = odds(Deduction(Evidence(deck(10, 5, 6), sizes)))
    assert (found.exact, found.deals) == (True, 300 * factorial(18) // 2**8)
    assert found.holdings["j"][0] * 20 == found.deals


def test_the_largest_counts_allowed_fit_in_64_bits():
    def most_deals(cards):
        each, spare = divmod(cards - 3, 10)
        hands = factorial(cards - 3) // (factorial(each) ** 10 * (each + 1) ** spare)
        return (cards / 3) ** 3 * hands, comb(10, spare)

    assert most_deals(MAX_LIMIT)[0] < 2**64
    assert all(prod(most_deals(cards)) < 2**64 for cards in range(13, MAX_LIMIT - 1))


@pytest.mark.parametrize(
    ("players", "each"), [("abcd", 1), ("abcde", 1), ("abc", 2), ("abcdefghij", 0)]
)
def test_without_hand_sizes_the_count_is_the_sum_over_every_fair_deal(players, each):
    kinds, rng = deck(3, 3, 4), random.Random(2)
    for _ in range(2 if len(players) > 4 else 6):
        evidence = Evidence(kinds, dict.fromkeys(players, each), uneven=players)
        while True:
            evidence.add(*random_clue(rng, kinds, players), Source.NOTED)
            parts = []
            for way in evidence.with_known_sizes():
                with suppress(Contradiction):
                    parts.append(odds(Deduction(way)))
            if not parts:
                break
            found = odds(Deduction(evidence))
            assert found.deals == sum(part.deals for part in parts)
            for holder, row in found.holdings.items():
                rows = [part.holdings[holder] for part in parts]
                assert row == [sum(column) for column in zip(*rows, strict=True)]
            if len(players) <= 5:
                assert sample(Deduction(evidence), 10**6).deals == pytest.approx(found.deals)
        with pytest.raises(Contradiction):
            odds(Deduction(evidence))


def test_counting_finds_what_the_pencil_cannot():
    evidence = Evidence(deck(3, 3, 3), {"a": 2, "b": 2, "c": 2})
    for cards in (["s0", "w0"], ["s1", "w1"]):
        evidence.add("a", Says.HOLDS_SOME, cards, Source.ANSWERED)
    deduction, room = Deduction(evidence), evidence.number["r0"]
    assert deduction.may["a"] >> room & 1
    assert odds(deduction).holdings["a"][room] == 0


def clues_true_of_a_deal(kinds, sizes, clues, seed):
    rng = random.Random(seed)
    envelope = {rng.choice(kind) for kind in kinds}
    rest = [card for kind in kinds for card in kind if card not in envelope]
    rng.shuffle(rest)
    deal = {holder: {rest.pop() for _ in range(size)} for holder, size in sizes.items()}
    deal[ENVELOPE] = envelope
    evidence = Evidence(kinds, sizes)
    while len(evidence.clues) < clues:
        clue = random_clue(rng, kinds, list(sizes))
        if is_true(deal, *clue):
            evidence.add(*clue, Source.NOTED)
    return evidence, deal


@pytest.mark.parametrize("seed", range(5))
def test_an_estimate_is_near_the_count(seed):
    evidence, _ = clues_true_of_a_deal(deck(5, 5, 8), dict.fromkeys("abcde", 3), 12, seed)
    exact, estimate = odds(Deduction(evidence)), odds(Deduction(evidence), limit=0)
    assert exact.exact
    assert not estimate.exact
    for holder, row in exact.holdings.items():
        shares = [deals / estimate.deals for deals in estimate.holdings[holder]]
        assert shares == pytest.approx([deals / exact.deals for deals in row], abs=0.06)


def test_a_large_deck_is_estimated_the_same_each_time_and_keeps_the_truth():
    evidence, deal = clues_true_of_a_deal(deck(15, 15, 21), dict.fromkeys("abcdef", 8), 60, 0)
    estimate = odds(Deduction(evidence))
    assert not estimate.exact
    assert estimate == odds(Deduction(evidence))
    for holder, cards in deal.items():
        assert all(estimate.holdings[holder][evidence.number[card]] for card in cards)
    assert deal[ENVELOPE] <= set(evidence.ids(candidates(Deduction(evidence))[0]))
