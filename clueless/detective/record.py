"""Keeps the notepad as a careful person would: everything is written down, and nothing deduced.

A card that was seen is ticked, and a pass crosses three boxes. When a seat shows someone else a
card, the three boxes that it could be get the same letter.
"""

from collections import Counter
from itertools import pairwise
from string import ascii_letters
from typing import NamedTuple

from clueless.detective.deduction import Deduction
from clueless.detective.evidence import Clue, Says


class Showing(NamedTuple):
    letter: str
    clue: Clue


def open_showings(deduction: Deduction) -> list[Showing]:
    """Lists the times that a seat showed one of three cards, none of which is yet ticked for it.

    Each seat's are lettered in order, and keep their letters when an earlier one is settled.
    """
    clues, showings = deduction.evidence.clues, []
    ticked: Counter[str] = Counter()
    used: Counter[str] = Counter()
    for clue, following in pairwise([*clues, *clues[-1:]]):
        # A card that the viewer is shown is the very next clue, and needs no letter.
        for each in (clue, following):
            if each.says is Says.HOLDS_ALL:
                ticked[each.holder] |= each.cards
        if clue.says is Says.HOLDS_SOME and not clue.cards & ticked[clue.holder]:
            letter = ascii_letters[used[clue.holder] % len(ascii_letters)]
            used[clue.holder] += 1
            if not clue.cards & deduction.has[clue.holder]:
                showings.append(Showing(letter, clue))
    return showings
