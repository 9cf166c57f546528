"""Holds what is known about a deal as a list of clues, from a game or from written notes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

ENVELOPE = "envelope"
FACE_DOWN = "face-down"
FACE_UP = "face-up"


class Says(Enum):
    """This is what a clue says about its holder and its cards."""

    HOLDS_ALL = auto()
    HOLDS_SOME = auto()
    HOLDS_NONE = auto()
    LACKS_SOME = auto()


class Source(Enum):
    """This is where a clue came from."""

    DEALT = auto()
    SEEN = auto()
    NAMED = auto()
    PASSED = auto()
    ANSWERED = auto()
    ACCUSED = auto()
    NOTED = auto()


class Clue(NamedTuple):
    holder: str
    says: Says
    cards: int
    """This is a set of cards, with one bit for each."""
    source: Source
    when: str = ""
    """This is a phrase for explanations, such as "on turn 4"."""


def bits(cards: int) -> Iterator[int]:
    """Yields the number of each card in a set."""
    while cards:
        lowest = cards & -cards
        yield lowest.bit_length() - 1
        cards ^= lowest


class Evidence:
    """Holds the cards, how many of them each holder has, and every clue so far.

    The envelope is always a holder, with one card of each kind. `sizes` gives the others. If those
    leave cards over, each went to a different one of the `uneven` holders, and nobody noted which.
    """

    def __init__(
        self, kinds: Sequence[Sequence[str]], sizes: Mapping[str, int], uneven: Sequence[str] = ()
    ) -> None:
        self.cards = tuple(card for kind in kinds for card in kind)
        self.number = {card: number for number, card in enumerate(self.cards)}
        self.kinds = tuple(self.set_of(kind) for kind in kinds)
        self.everything = self.set_of(self.cards)
        self.sizes = {**sizes, ENVELOPE: len(kinds)}
        self.uneven = tuple(uneven)
        self.spare = len(self.cards) - sum(self.sizes.values()) if uneven else 0
        self.clues: list[Clue] = []
        self._said: set[tuple[str, Says, int]] = set()

    def add(
        self, holder: str, says: Says, cards: Iterable[str], source: Source, when: str = ""
    ) -> None:
        """Records a clue unless it is a repeat, so the list stays short however long the game."""
        said = (holder, says, self.set_of(cards))
        if said not in self._said:
            self._said.add(said)
            self.clues.append(Clue(*said, source, when))

    def only(self, clues: Iterable[Clue]) -> "Evidence":
        """Returns evidence about the same cards and holders that has only these clues."""
        other = copy(self)
        other.clues = list(clues)
        other._said = {clue[:3] for clue in other.clues}
        return other

    def with_known_sizes(self) -> Iterator["Evidence"]:
        """Yields the same evidence for each way in which the spare cards may have been dealt."""
        for longer in combinations(self.uneven, self.spare):
            other = self.only(self.clues)
            other.sizes = {holder: size + (holder in longer) for holder, size in self.sizes.items()}
            other.uneven, other.spare = (), 0
            yield other

    def set_of(self, ids: Iterable[str]) -> int:
        cards = 0
        for card in ids:
            cards |= 1 << self.number[card]
        return cards

    def ids(self, cards: int) -> tuple[str, ...]:
        return tuple(self.cards[number] for number in bits(cards))

    def quotas(self) -> Iterator[tuple[str, int, int, int]]:
        """Yields each (holder, cards, least, most): how many of those cards the holder has."""
        for holder, size in self.sizes.items():
            if holder == ENVELOPE:
                yield from ((holder, kind, 1, 1) for kind in self.kinds)
            else:
                yield holder, self.everything, size, size + (holder in self.uneven)
