"""Puts the notepad's reasoning into sentences."""

from collections.abc import Callable, Sequence

from clueless.detective.deduction import Contradiction, Deduction, Finding, Rule
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP, Clue, Says, Source

_PLACES = {
    ENVELOPE: "in the envelope",
    FACE_DOWN: "among the face-down cards",
    FACE_UP: "face up",
}


def join_names(names: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def percent(chance: float) -> str:
    """Formats a whole percentage, which is 0% or 100% only for a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


class Reasons:
    """Explains one deduction to its viewer, who is "you"."""

    def __init__(
        self,
        deduction: Deduction,
        viewer: str,
        card_name: Callable[[str], str],
        seat_name: Callable[[str], str],
    ) -> None:
        self._deduction = deduction
        self._evidence = deduction.evidence
        self._viewer = viewer
        self._card_name = card_name
        self._seat_name = seat_name

    def unseen(self, card: str) -> str:
        return f"You have not seen {self._card_name(card)}."

    def showed(self, clues: Sequence[Clue]) -> str:
        """The clues are all about one holder."""
        times = "; and ".join(map(self.one_of, clues))
        return f"{self.who(clues[0].holder, 'You')} showed {times}."

    def likely(self, card: str, holder: str, chance: float, deals: int | None) -> str:
        claim = f"{self._card_name(card)} is {self.where(holder)}"
        if deals is None:
            return f"By estimate, {claim} in {percent(chance)} of the deals that are possible."
        return f"{claim} in {percent(chance)} of the {deals:,} deals that are possible."

    def settled(self, card: str, holder: str, held: bool) -> str:
        number = self._evidence.number[card]
        finding = self._deduction.finding(number, holder)
        if finding is None:
            return self._by_contradiction(card, holder, held)
        placing = next(
            (f for f in self._deduction.findings if f.held and f.cards >> number & 1), None
        )
        if placing and (finding.rule is Rule.ELSEWHERE or placing.rule is Rule.TOLD):
            finding = placing
        return self.found(self._card_name(card), finding)

    def found(self, card: str, finding: Finding) -> str:
        holder, clue, where = finding.holder, finding.clue, self.where(finding.holder)
        if clue and finding.rule is Rule.TOLD:
            return self._told(card, clue)
        if clue and finding.held:
            others = f"of those can hold only {card}"
            return f"{self.who(holder, 'You')} showed {self.one_of(clue)}, and {others}."
        if clue:
            accusation = f"{self.names(clue.cards)} {clue.when}"
            return f"Accusing {accusation} was wrong, and all but {card} are in the envelope."
        if finding.rule is Rule.NOWHERE_ELSE:
            return f"{card} can be nowhere else, so it is {where}."
        if holder == ENVELOPE and finding.held:
            return f"Every other card of its kind is ruled out, so {card} is {where}."
        if holder == ENVELOPE:
            kind = next(kind for kind in self._evidence.kinds if kind & finding.cards)
            answer = self.names(self._deduction.has[ENVELOPE] & kind)
            return f"{answer} is {where}, so {card} is not."
        cards = self.names(self._deduction.has[holder])
        if finding.held:
            return f"Only {cards} can be {where}, and it takes all of them to fill it."
        return f"Every card {where} is known: {cards or 'there are none'}."

    def _told(self, card: str, clue: Clue) -> str:
        held = clue.says is Says.HOLDS_ALL
        claim = f"{card} is {'' if held else 'not '}{self.where(clue.holder)}"
        match clue.source:
            case Source.SEEN:
                return f"You saw {card} {self.where(clue.holder)} {clue.when}."
            case Source.NAMED if held:
                return f"{self.who(clue.holder, 'You')} showed {card} to everyone {clue.when}."
            case Source.NAMED:
                return f"{card} was named {clue.when}, and no hand had it."
            case Source.PASSED:
                who = self.who(clue.holder, "You")
                return f"{who} could not show {self.names(clue.cards, 'or')} {clue.when}."
            case Source.NOTED:
                return f"The notes say {clue.when} that {claim}."
        return f"{claim}."

    def _by_contradiction(self, card: str, holder: str, held: bool) -> str:
        """Explains a box that only counting settled, by supposing the opposite."""
        says = Says.HOLDS_NONE if held else Says.HOLDS_ALL
        opposite = Clue(holder, says, self._evidence.set_of([card]), Source.NOTED)
        supposed = f"If {self._card_name(card)} were {'not ' if held else ''}{self.where(holder)}"
        try:
            Deduction(self._evidence.only([*self._evidence.clues, opposite]))
        except Contradiction as contradiction:
            if contradiction.finding:
                return f"{supposed}, {self.contradiction(contradiction.finding)}."
        return f"{supposed}, no hands of the right sizes could account for every card shown."

    def contradiction(self, finding: Finding) -> str:
        if finding.clue and finding.clue.says is Says.HOLDS_SOME:
            who = self.who(finding.holder, "you")
            return f"{who} could not have shown {self.one_of(finding.clue)}"
        if finding.clue and finding.clue.says is Says.LACKS_SOME:
            return f"the accusation {finding.clue.when} would have been right"
        if finding.rule is Rule.NOWHERE_ELSE:
            return f"there would be no place for {self.names(finding.cards)}"
        amount = "few" if finding.held else "many"
        return f"there would be too {amount} cards {self.where(finding.holder)}"

    def one_of(self, clue: Clue) -> str:
        return f"{self.names(clue.cards, 'or')} {clue.when}"

    def names(self, cards: int, last: str = "and") -> str:
        return join_names([self._card_name(card) for card in self._evidence.ids(cards)], last)

    def who(self, seat: str, you: str) -> str:
        return you if seat == self._viewer else self._seat_name(seat)

    def where(self, holder: str) -> str:
        if holder == self._viewer:
            return "in your hand"
        return _PLACES.get(holder) or f"in {self._seat_name(holder)}'s hand"
