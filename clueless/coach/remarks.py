"""Words what the coach has to say to a seat, which is "you"."""

from collections.abc import Sequence

from clueless.detective.reasons import percent
from clueless.rules import Rulebook
from clueless.rules.rulebook import cards_of
from clueless.text import counted, listed
from clueless.v1 import coach_pb2 as pb
from clueless.v1.edition_pb2 import Trio

# Ratings are estimates, so smaller differences than these count for nothing.
_NEGLIGIBLE_BITS = 0.05
_NEARLY_AS_GOOD = 0.9
_POOR = 0.7


class Remarks:
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def deduction(self, cards: Sequence[str], held: bool, steps: list[pb.ProofStep]) -> pb.Remark:
        names, verb = self._names(cards), "are" if len(cards) > 1 else "is"
        text = f"You could tell that {names} {verb} {'' if held else 'not '}in the envelope."
        return pb.Remark(kind=pb.REMARK_KIND_DEDUCTION, text=text, cards=cards, steps=steps)

    def suggestion(self, asked: pb.RatedSuggestion, best: pb.RatedSuggestion) -> pb.Remark:
        text = f"You named {self._names(cards_of(asked.cards))}"
        short = best.bits - asked.bits > _NEGLIGIBLE_BITS
        if best.bits < _NEGLIGIBLE_BITS:
            text += ". Nothing that you could ask there was likely to tell much."
        elif not short or asked.bits >= _NEARLY_AS_GOOD * best.bits:
            text += f", which was about as good as any question there ({asked.bits:.2f} bits)."
        else:
            better = self._names((best.cards.suspect, best.cards.weapon))
            text += (
                f". That was likely to tell about {asked.bits / best.bits:.0%} as much as naming "
                f"{better} there ({asked.bits:.2f} bits against {best.bits:.2f})."
            )
        return pb.Remark(
            kind=pb.REMARK_KIND_SUGGESTION,
            text=text,
            mistake=short and asked.bits < _POOR * best.bits,
            cards=cards_of(asked.cards),
            asked=asked,
            best=best,
        )

    def showing(self, shown: str, instead: str, to: str) -> pb.Remark:
        name = self._book.name
        text = (
            f"You need not have shown {name(shown)}: {name(to)} had already seen your "
            f"{name(instead)}, and you could have shown that again."
        )
        kind = pb.REMARK_KIND_SHOWING
        return pb.Remark(kind=kind, text=text, mistake=True, cards=(shown, instead))

    def missed_win(self, cards: Sequence[str]) -> pb.Remark:
        text = f"You could have won on this turn: it had to be {self._names(cards)}."
        return pb.Remark(kind=pb.REMARK_KIND_MISSED_WIN, text=text, mistake=True, cards=cards)

    def accusation(self, cards: Trio, right: bool, chance: float | None) -> pb.Remark:
        text = f"You accused {self._names(cards_of(cards))}, {'rightly' if right else 'wrongly'}."
        if chance in (0, 1):
            text += " You could be sure of it." if chance else " What you had seen ruled that out."
        elif chance is not None:
            text += f" By what you had seen, that had a {percent(chance)} chance."
        kind, named = pb.REMARK_KIND_ACCUSATION, cards_of(cards)
        return pb.Remark(kind=kind, text=text, mistake=chance == 0, cards=named, chance=chance)

    def summary(self, coaching: pb.Coaching, won_on: int, sure_on: int) -> list[str]:
        remarks = [remark for turn in coaching.turns for remark in turn.remarks]
        sentences = [_ending(coaching.could_win_on, won_on, sure_on)]
        rated = [each for each in remarks if each.kind == pb.REMARK_KIND_SUGGESTION]
        if (best := sum(each.best.bits for each in rated)) > _NEGLIGIBLE_BITS:
            share = sum(each.asked.bits for each in rated) / best
            asked = counted(len(rated), self._book.edition.words.suggestion or "suggestion")
            sentences.append(
                f"In {asked}, you could expect {share:.0%} of what the best would tell."
            )
        if shown := sum(each.kind == pb.REMARK_KIND_SHOWING for each in remarks):
            sentences.append(f"You showed {counted(shown, 'card')} that you could have kept back.")
        return sentences

    def _names(self, cards: Sequence[str]) -> str:
        return listed(map(self._book.name, cards))


def _ending(could_win_on: int, won_on: int, sure_on: int) -> str:
    if could_win_on and could_win_on == won_on:
        return f"You won on turn {won_on}, as soon as you could be sure."
    if could_win_on:
        later = f", and won on turn {won_on}" if won_on else ""
        return f"You could have won on turn {could_win_on}{later}."
    if won_on:
        return f"You won on turn {won_on}, before the clues made it certain."
    if sure_on:
        return f"You could be sure on turn {sure_on}, but had no chance to accuse."
    return "On none of your turns did the clues leave only one answer."
