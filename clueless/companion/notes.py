"""Holds the notes of a game at a real table as entries, each with the clues that it gives."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from clueless.companion.dealing import Dealing
from clueless.companion.errors import Place
from clueless.detective.evidence import ENVELOPE, Clue, Evidence, Says, Source
from clueless.detective.rating import answering_order
from clueless.problem import Problem
from clueless.text import listed


class Asked(NamedTuple):
    """Records a suggestion. `shown` maps each player who showed to the card, or to ""."""

    asker: str
    cards: Sequence[str]
    passed: Sequence[str]
    shown: Mapping[str, str]


class Entry(NamedTuple):
    place: Place
    summary: str
    clues: Sequence[Clue]
    asked: Asked | None = None

    def __str__(self) -> str:
        return f"{self.place.label} ({self.summary})" if self.summary else self.place.label


class Notes:
    """The first entry is the deal. Each method adds one more, or raises a Problem."""

    def __init__(self, dealing: Dealing, deal: Place) -> None:
        self.book = dealing.book
        self.players = dealing.players
        self.viewer = dealing.viewer
        self.hand = dealing.hand
        self._dealt = dealing.evidence()
        self.holders = list(self._dealt.sizes)
        self.entries = [Entry(deal, "the deal" if deal.line else "", self._dealt.clues)]
        self.warnings: list[str] = []
        self.next_player = ""
        """This is whose turn should come after the last entry's, if anyone has played."""
        self._out: set[str] = set()

    def evidence(self, entries: Iterable[Entry] | None = None) -> Evidence:
        """Returns what these entries say, or all of them. Repeated clues are left out."""
        clues: dict[object, Clue] = {}
        for entry in self.entries if entries is None else entries:
            for clue in entry.clues:
                clues.setdefault(clue[:3], clue)
        return self._dealt.only(clues.values())

    def passing(self, asker: str, showing: Iterable[str]) -> list[str]:
        """Returns who was asked before the last of those who showed, or everyone if nobody did."""
        order, showing = answering_order(self.players, asker), set(showing) - {asker}
        last = max(map(order.index, showing), default=len(order))
        return [player for player in order[:last] if player not in showing]

    def suggest(self, place: Place, asked: Asked) -> None:
        asker, cards, passed, shown = asked
        if asker in (*passed, *shown):
            raise Problem(f"{asker} asked, and so can neither pass nor refute.")
        clues = [self._clue(place, each, Says.HOLDS_NONE, cards, Source.PASSED) for each in passed]
        for player, card in shown.items():
            if not card:
                clues.append(self._clue(place, player, Says.HOLDS_SOME, cards, Source.ANSWERED))
            elif card in cards:
                clues.append(self._clue(place, player, Says.HOLDS_ALL, [card], Source.SEEN))
            else:
                raise Problem(f"{self.book.name(card)} was shown, but was not asked about.")
        self.entries.append(Entry(place, f"{asker} names {self._names(cards)}", clues, asked))
        self._played(asker)

    def fact(self, place: Place, holder: str, cards: Sequence[str], has: bool) -> None:
        says, verb = (Says.HOLDS_ALL, "has") if has else (Says.HOLDS_NONE, "does not have")
        clue = self._clue(place, holder, says, cards, Source.NOTED)
        self.entries.append(Entry(place, f"{holder} {verb} {self._names(cards)}", [clue]))

    def accuse(self, place: Place, player: str, cards: Sequence[str], right: bool) -> None:
        says, how = (Says.HOLDS_ALL, "rightly") if right else (Says.LACKS_SOME, "wrongly")
        clue = self._clue(place, ENVELOPE, says, cards, Source.NOTED if right else Source.ACCUSED)
        self.entries.append(Entry(place, f"{player} {how} accuses {self._names(cards)}", [clue]))
        self._out.add(player)
        self._played(player)

    def in_full(self, entry: Entry) -> str:
        """Says all that an entry was taken to mean, so that its writer can check it."""
        sentences = [entry.summary]
        if asked := entry.asked:
            sentences += [f"{listed(asked.passed)} passed"] if asked.passed else []
            sentences += [
                f"{player} showed {self.book.name(card) if card else 'a card'}"
                for player, card in asked.shown.items()
            ]
        return " ".join(f"{sentence}." for sentence in sentences)

    def warn_of_last_accusation(self, place: Place, advice: str) -> None:
        self.warnings.append(
            f"{place.label}: The notes end on an accusation, and do not say if it was right. "
            f"It is taken as wrong, which rules that envelope out. {advice}"
        )

    def in_order(self, cards: Iterable[str]) -> list[str]:
        """Puts the cards of a suggestion or an accusation in the order of their kinds."""
        book, cards = self.book, sorted(cards, key=self._dealt.number.__getitem__)
        kinds = (book.suspects, book.weapons, book.rooms)
        if len(cards) != 3 or not all(c in kind for c, kind in zip(cards, kinds, strict=True)):
            wanted = f"one suspect, one {book.edition.words.weapon} and one room"
            raise Problem(f"Name {wanted}, not {self._names(cards) or 'nothing'}.")
        return cards

    def _played(self, player: str) -> None:
        still_in = (each for each in answering_order(self.players, player) if each not in self._out)
        self.next_player = next(still_in, player)

    def _clue(
        self, place: Place, holder: str, says: Says, cards: Sequence[str], source: Source
    ) -> Clue:
        when = f"{'on' if place.line else 'in'} {place.label.lower()}"
        return Clue(holder, says, self._dealt.set_of(cards), source, when)

    def _names(self, cards: Iterable[str]) -> str:
        return listed(map(self.book.name, cards))
