"""Reads the notes of a real table from plain text, with one heading or entry on each line."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from clueless import editions
from clueless.companion.cards import KINDS
from clueless.companion.dealing import Dealing, check_players, one_of, rulebook_with
from clueless.companion.entries import VOCABULARY, EntryReader
from clueless.companion.errors import Place, at
from clueless.companion.notes import Notes
from clueless.companion.words import Words
from clueless.names import card_names, fold, match, respell
from clueless.problem import Problem
from clueless.text import clean
from clueless.v1.edition_pb2 import Edition

MAX_LINE = 800
MAX_PLAYER_NAME = 32
_HEADINGS = {
    "players": ("players", "player", "playing"),
    "viewer": ("me", "viewer", "i am"),
    "hand": ("hand", "my hand", "my cards"),
    "sizes": ("sizes", "hand sizes"),
    "face_up": ("face up", "faceup"),
    "edition": ("edition",),
    "showing": ("showing",),
    **{kind: (kind,) for kind in KINDS},
}
_KEYS = {fold(name): key for key, names in _HEADINGS.items() for name in names}
_SPELLING = {"viewer": '"me:"', "sizes": '"sizes:"', "face_up": '"face up:"'}
_LINE_END = re.compile(r"\r\n|[\r\n\x85\u2028\u2029]")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_SHOWING = {False: ("first",), True: ("everyone", "all", "everybody")}


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> Place:
        return Place(f"Line {self.number}", self.number)


def read_text(text: str, edition: Edition) -> Notes:
    """Raises BadNotes, which names the line. `edition` serves unless the notes name another."""
    return _Reader(text, edition).read()


def split_lines(text: str) -> list[str]:
    return _LINE_END.split(text)


def heading_of(line: str) -> str | None:
    """Returns the key of the heading that a line begins with. "me:" may also begin a turn."""
    name, *value = re.split("[:=]", line, maxsplit=1)
    return _KEYS.get(fold(name)) if value else None


def _lines(text: str) -> Iterator[Line]:
    for number, whole in enumerate(split_lines(text), 1):
        line = Line(number, whole.partition("#")[0].replace("\ufeff", "").strip())
        with at(line.place):
            if len(line.text) > MAX_LINE:
                raise Problem(f"It is over {MAX_LINE} characters long.")
        tidy = clean(unicodedata.normalize("NFKC", line.text).replace("\t", ", "))
        if fold(tidy := _BULLET.sub("", tidy)):
            yield Line(number, tidy)


def _items(text: str) -> list[str]:
    """Splits a list at its commas or, if it has none, at its spaces."""
    commas = "[,;、،]"
    between = rf"{commas}|\s(?:and|&)\s(?=[^,;]*$)" if re.search(commas, text) else r"\sand\s|\s"
    items = (
        " ".join(item.split()).strip("\"'“”‘’") for item in re.split(between, text.rstrip("."))
    )
    return [item for item in items if item]


class _Reader:
    def __init__(self, text: str, edition: Edition) -> None:
        self._headings: dict[str, Line] = {}
        self._entries: list[Line] = []
        self._warnings: list[str] = []
        lines = list(_lines(text))
        if all(heading_of(line.text) != "players" for line in lines):
            with at((lines[0] if lines else Line(1, "")).place):
                raise Problem('Begin with who is playing, in turn order: "players: Ann, Bo, Cy".')
        # The players come first, because telling "me:" from a turn needs their names.
        for line in sorted(lines, key=lambda line: heading_of(line.text) != "players"):
            self._sort(line)
        with at(self._place_of("players")):
            self._players = self._read_players()
        cards = {kind: _items(self._value(kind)) for kind in KINDS if kind in self._headings}
        self._book = rulebook_with(self._read_edition(edition), cards, self._place_of)
        self._cards = card_names(self._book.cards.values())
        names = (name for each in self._cards.values() for name in each)
        self._vocabulary = [*names, *self._players, *VOCABULARY, "envelope face down else"]

    def read(self) -> Notes:
        dealing = Dealing(self._book, self._players, self._place_of, _SPELLING)
        with at(self._place_of("viewer")):
            viewer = self._value("viewer") or next(
                (each for each in self._players if fold(each) in (("me",), ("i",))), ""
            )
            dealing.viewer = one_of(viewer, self._players, "player") if viewer else ""
        dealing.hand, dealing.face_up = self._read_cards("hand"), self._read_cards("face_up")
        dealing.sizes = self._read_sizes()
        with at(self._place_of("showing")):
            everyone = match(self._value("showing") or "first", _SHOWING, "way of showing")
        notes = Notes(dealing, self._place_of("hand" if dealing.hand else "face_up"))
        reader = EntryReader(notes, everyone)
        for line in self._entries:
            with at(line.place):
                reader.read(line.place, self._respelt(line))
        notes.warnings += self._warnings
        if reader.unjudged:
            notes.warn_of_last_accusation(reader.unjudged, 'End it with "right" or "wrong".')
        return notes

    def _sort(self, line: Line) -> None:
        name, *value = re.split("[:=]", line.text, maxsplit=1)
        key = heading_of(line.text)
        # "me:" both says who I am and begins my turns, which take more words than a name does.
        if key is None or (key == "viewer" and self._is_a_turn(value[0])):
            self._entries.append(line)
            return
        with at(line.place):
            if earlier := self._headings.get(key):
                raise Problem(f'Line {earlier.number} has given "{name.strip()}:" already.')
        self._headings[key] = Line(line.number, value[0].strip(" ,"))

    def _is_a_turn(self, value: str) -> bool:
        players = map(fold, _items(self._value("players")))
        return len(fold(value)) > 1 and fold(value) not in players

    def _value(self, key: str) -> str:
        return self._headings[key].text if key in self._headings else ""

    def _place_of(self, key: str) -> Place:
        return self._headings.get(key, self._headings["players"]).place

    def _read_players(self) -> list[str]:
        players = _items(self._value("players"))
        check_players(players)
        for number, player in enumerate(players):
            words = fold(player)
            if words in map(fold, players[:number]):
                raise Problem(f'"{player}" is listed twice.')
            unreadable = not words or Words(player).left != list(words)
            reserved = _KEYS.get(words, "viewer") != "viewer" or words in (("nobody",), ("showed",))
            if unreadable or reserved or len(player) > MAX_PLAYER_NAME:
                raise Problem(f'Nobody can be called "{player[:60]}". Use a short, plain name.')
        return players

    def _read_edition(self, given: Edition) -> Edition:
        if not (typed := self._value("edition")):
            return given
        known = {**editions.builtin(), **({given.id: given} if given.id else {})}
        with at(self._place_of("edition")):
            return known[match(typed, {id: (id, e.title) for id, e in known.items()}, "edition")]

    def _read_cards(self, key: str) -> list[str]:
        if key not in self._headings:
            return []
        with at(self._place_of(key)):
            return Words(self._respelt(self._headings[key])).names(self._cards, "card")

    def _read_sizes(self) -> list[int] | None:
        sizes = fold(self._value("sizes").replace(" and ", " "))
        with at(self._place_of("sizes")):
            if not all(re.fullmatch("[0-9]{1,2}", size) for size in sizes):
                raise Problem('Give a number for each player, as in "sizes: 5, 5, 4, 4".')
        return [int(size) for size in sizes] or None

    def _respelt(self, line: Line) -> str:
        text, corrections = respell(line.text, self._vocabulary)
        self._warnings += [
            f'{line.place.label}: "{typed}" is read as "{word}".'
            for typed, word in corrections.items()
        ]
        return text
