"""Traces a finding back to those that it rests on, so that an argument leaves the rest out."""

from collections.abc import Iterable, Iterator

from clueless.detective.deduction import Deduction, Finding, Rule
from clueless.detective.evidence import ENVELOPE, bits

Box = tuple[str, int]
"""A box is a holder and a card's number."""


def trace(deduction: Deduction, boxes: Iterable[Box]) -> dict[int, int]:
    """Maps the index of each finding that these boxes rest on to the cards it is needed for."""
    index = {
        (finding.holder, card): at
        for at, finding in enumerate(deduction.findings)
        for card in bits(finding.cards)
    }
    needed: dict[int, int] = {}
    queue = list(boxes)
    for holder, card in queue:
        at = index[holder, card]
        if not needed.get(at, 0) >> card & 1:
            needed[at] = needed.get(at, 0) | 1 << card
            finding = deduction.findings[at]._replace(cards=1 << card)
            queue += premises(deduction, finding, at)
    return dict(sorted(needed.items()))


def premises(deduction: Deduction, finding: Finding, at: int) -> Iterator[Box]:
    """Yields the boxes, all settled by the first `at` findings, from which a finding follows."""
    evidence, holder = deduction.evidence, finding.holder

    def settled(cards: int, held: bool, holders: Iterable[str]) -> Iterator[Box]:
        for earlier in deduction.findings[:at]:
            if earlier.held == held and earlier.holder in holders:
                yield from ((earlier.holder, card) for card in bits(earlier.cards & cards))

    match finding.rule:
        case Rule.ELSEWHERE | Rule.NOWHERE_ELSE:
            others = set(evidence.sizes) - {holder}
            yield from settled(finding.cards, not finding.held, others)
        case Rule.FULL | Rule.NEEDED:
            kinds = evidence.kinds if holder == ENVELOPE else (evidence.everything,)
            cards = next(kind for kind in kinds if kind & finding.cards)
            yield from settled(cards, not finding.held, {holder})
        case Rule.LAST_OF_CLUE if finding.clue:
            yield from settled(finding.clue.cards, not finding.held, {holder})


def clash(deduction: Deduction, failure: Finding) -> list[Box]:
    """Returns the boxes that make a failed finding both necessary and impossible."""
    boxes = list(premises(deduction, failure, len(deduction.findings)))
    if failure.rule not in (Rule.NOWHERE_ELSE, Rule.FULL, Rule.NEEDED):
        boxes += [(failure.holder, card) for card in bits(failure.cards)]
    return boxes
