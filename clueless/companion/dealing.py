"""Checks who is playing and what was dealt, whichever format says so."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from clueless.companion.cards import check_distinct, with_cards
from clueless.companion.errors import FaceUpMissing, Place, at
from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP, Evidence, Says, Source
from clueless.names import fold, match
from clueless.problem import Problem
from clueless.rules import Rulebook
from clueless.text import counted
from clueless.v1.edition_pb2 import DEALING_EQUAL, Edition

MAX_PLAYERS = 10


@dataclass
class Dealing:
    """Holds what the notes say of the deal. Cards are ids, and a key is one of these fields."""

    book: Rulebook
    players: Sequence[str]
    place_of: Callable[[str], Place]
    spelling: Mapping[str, str]
    """This gives the keys that a message may ask for, as the format spells them."""
    viewer: str = ""
    hand: Sequence[str] = ()
    sizes: Sequence[int] | None = None
    face_up: Sequence[str] = ()

    def evidence(self) -> Evidence:
        """Returns the cards and their holders, with the clues that the deal itself gives."""
        book = self.book
        for key, cards in (("face_up", self.face_up), ("hand", self.hand)):
            with at(self.place_of(key)):
                if twice := [card for card in cards if cards.count(card) > 1]:
                    raise Problem(f"{book.name(twice[0])} is listed twice.")
        if self.hand and not self.viewer:
            with at(self.place_of("hand")):
                raise Problem(f"Say whose it is, under {self.spelling['viewer']}.")
        sizes, uneven = self._fair_sizes() if self.sizes is None else self._given_sizes(self.sizes)
        if self.face_up:
            sizes[FACE_UP] = len(self.face_up)
        evidence = Evidence((book.suspects, book.weapons, book.rooms), sizes, uneven)
        if self.face_up:
            evidence.add(FACE_UP, Says.HOLDS_ALL, self.face_up, Source.DEALT)
        if self.hand:
            evidence.add(self.viewer, Says.HOLDS_ALL, self.hand, Source.DEALT)
            rest = set(evidence.cards).difference(self.hand)
            evidence.add(self.viewer, Says.HOLDS_NONE, rest, Source.DEALT)
        return evidence

    @property
    def _dealt(self) -> int:
        return len(self.book.cards) - 3 - len(self.face_up)

    @property
    def _face_down(self) -> int:
        return self.book.edition.mechanisms.face_down_with_two_seats * (len(self.players) == 2)

    def _given_sizes(self, hands: Sequence[int]) -> tuple[dict[str, int], Sequence[str]]:
        players, rest = self.players, self._dealt
        with at(self.place_of("sizes")):
            if len(hands) != len(players):
                raise Problem(f"There are {len(hands)} for {len(players)} players.")
            sizes = dict(zip(players, hands, strict=True))
            if self._face_down and sum(hands) != rest:
                sizes[FACE_DOWN] = self._face_down
                rest -= self._face_down
            if sum(hands) != rest:
                advice = f" {self._face_up_advice}" if sum(hands) < rest else ""
                raise Problem(f"They add up to {sum(hands)}, but {rest} cards are dealt.{advice}")
        if self.hand:
            self._check_hand(sizes[self.viewer], sizes[self.viewer])
        return sizes, ()

    def _fair_sizes(self) -> tuple[dict[str, int], Sequence[str]]:
        """Hands differ by one card at most, and the notes do not say whose are the longer."""
        each, spare = divmod(self._dealt - self._face_down, len(self.players))
        with at(place := self.place_of("face_up" if self.face_up else "players")):
            if each < 1:
                raise Problem("There are too few cards for everyone to hold one.")
            if spare and self.book.edition.mechanisms.dealing == DEALING_EQUAL:
                left = f"Equal hands leave {counted(spare, 'card')} over."
                raise FaceUpMissing(f"{place.label}: {left} {self._face_up_advice}", [place.line])
        sizes, uneven = dict.fromkeys(self.players, each), list(self.players)
        if self.hand:
            self._check_hand(each, each + bool(spare))
            sizes[self.viewer] = len(self.hand)
            spare -= len(self.hand) - each
            uneven.remove(self.viewer)
        if spare == len(uneven):
            sizes |= dict.fromkeys(uneven, each + 1)
        if self._face_down:
            sizes[FACE_DOWN] = self._face_down
        return sizes, uneven if 0 < spare < len(uneven) else ()

    def _check_hand(self, least: int, most: int) -> None:
        if least <= len(self.hand) <= most:
            return
        holds = f"{self.viewer} holds {least}" + (f" or {most}" if most > least else "")
        if self.sizes is None:
            holds += (
                f" in a fair deal. Otherwise give every hand's size under {self.spelling['sizes']}"
            )
        with at(self.place_of("hand")):
            raise Problem(f"It lists {counted(len(self.hand), 'card')}, but {holds}.")

    @property
    def _face_up_advice(self) -> str:
        return f"List any that lie face up under {self.spelling['face_up']}."


def rulebook_with(
    edition: Edition, cards: Mapping[str, Sequence[str]], place_of: Callable[[str], Place]
) -> Rulebook:
    """Returns the edition's cards, with any kinds that the notes list for themselves."""
    for kind, names in cards.items():
        with at(place_of(kind)):
            edition = with_cards(edition, kind, names)
    if cards:
        with at(place_of(list(cards)[-1])):
            check_distinct(edition)
    return Rulebook(edition)


def check_players(players: Sequence[str]) -> None:
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise Problem(f"There must be 2 to {MAX_PLAYERS} players, not {len(players)}.")
    for number, player in enumerate(players):
        if player in players[:number]:
            raise Problem(f'"{player}" is listed twice.')
        if fold(player) in map(fold, (ENVELOPE, FACE_DOWN, FACE_UP)):
            raise Problem(f'Nobody can be called "{player}".')


def one_of(typed: str, names: Sequence[str], what: str) -> str:
    return typed if typed in names else match(typed, {name: [name] for name in names}, what)
