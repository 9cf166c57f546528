"""Puts an argument into steps that a person can follow."""

from collections.abc import Callable

from clueless.coach.argument import Argument, Refutation
from clueless.coach.premises import Box, clash, trace
from clueless.detective.deduction import Deduction, Finding, Rule
from clueless.detective.evidence import ENVELOPE, Source, bits
from clueless.detective.reasons import Reasons
from clueless.text import capital
from clueless.v1.coach_pb2 import ProofStep


class Steps:
    """Explains an argument to its viewer, who is "you"."""

    def __init__(
        self,
        argument: Argument,
        viewer: str,
        card_name: Callable[[str], str],
        seat_name: Callable[[str], str],
    ) -> None:
        self._argument = argument
        self._deduction = argument.deduction
        self._viewer = viewer
        self._card_name = card_name
        self._seat_name = seat_name
        self._supposing: dict[Finding, list[str]] = {}

    def leading_to(self, cards: int) -> list[ProofStep]:
        """Returns the steps that settle whether these cards are in the envelope."""
        findings = self._deduction.findings
        boxes: list[Box] = [(ENVELOPE, card) for card in bits(cards)]
        needed = trace(self._deduction, boxes)
        while unexplained := [
            findings[at]
            for at in needed
            if findings[at].rule is Rule.REFUTED and findings[at] not in self._supposing
        ]:
            for finding in unexplained:
                boxes += self._follow(finding, self._argument.refutations[finding])
            needed = trace(self._deduction, boxes)
        return [
            self._step(findings[at]._replace(cards=used))
            for at, used in needed.items()
            if not _goes_without_saying(findings[at])
        ]

    def _follow(self, finding: Finding, refutation: Refutation) -> list[Box]:
        """Words what followed from a supposition, and returns the facts that this drew on."""
        trial, failure = refutation
        start = self._deduction.findings.index(finding)
        sentences, facts = [], []
        for at, used in trace(trial, clash(trial, failure)).items():
            each = trial.findings[at]._replace(cards=used)
            if at < start:
                facts += [(each.holder, card) for card in bits(used)]
            elif not _goes_without_saying(each):
                sentences.append(self._sentence(trial, each))
        sentences.append(f"But then {self._reasons(trial).contradiction(failure)}.")
        self._supposing[finding] = sentences
        return facts

    def _step(self, finding: Finding) -> ProofStep:
        return ProofStep(
            text=self._sentence(self._deduction, finding),
            holder=finding.holder,
            cards=self._deduction.evidence.ids(finding.cards),
            held=finding.held,
            supposing=self._supposing.get(finding, ()),
        )

    def _sentence(self, deduction: Deduction, finding: Finding) -> str:
        reasons, clue, holder = self._reasons(deduction), finding.clue, finding.holder
        cards, where = reasons.names(finding.cards), reasons.where(holder)
        verb = "are" if finding.cards.bit_count() > 1 else "is"
        claim = f"{cards} {verb} {'' if finding.held else 'not '}{where}"
        match finding.rule:
            case Rule.SUPPOSED:
                return f"Suppose that {claim}."
            case Rule.REFUTED:
                return f"{capital(claim)}, because the opposite cannot be:"
            case Rule.COUNTED:
                return f"Trying every way of filling the hands shows that {claim}."
            case Rule.TOLD if clue and clue.source is Source.DEALT:
                return f"{capital(claim)}."
            case Rule.NOWHERE_ELSE:
                return f"{cards} can be nowhere else, and so {verb} {where}."
            case Rule.LAST_OF_CLUE if clue and finding.held:
                who, others = (
                    reasons.who(holder, "You"),
                    reasons.names(clue.cards ^ finding.cards, "nor"),
                )
                showed = f"{who} showed {reasons.one_of(clue)}"
                return f"{showed}, but can hold neither {others}, so it was {cards}."
            case Rule.FULL if holder != ENVELOPE:
                known = reasons.names(deduction.has[holder])
                return f"Every card {where} is known ({known}), so {cards} {verb} not."
            case Rule.NEEDED if holder != ENVELOPE:
                return f"No other cards are left to fill the places {where}, so {claim}."
            case Rule.FULL:
                kind = next(kind for kind in deduction.evidence.kinds if kind & finding.cards)
                answer = reasons.names(deduction.has[holder] & kind)
                return f"{answer} is {where}, so {cards} {verb} not."
        return reasons.found(cards, finding)

    def _reasons(self, deduction: Deduction) -> Reasons:
        return Reasons(deduction, self._viewer, self._card_name, self._seat_name)


def _goes_without_saying(finding: Finding) -> bool:
    """Everyone knows that a card is in only one place, and which cards they were not dealt."""
    dealt = finding.clue is not None and finding.clue.source is Source.DEALT
    return finding.rule is Rule.ELSEWHERE or (dealt and not finding.held)
