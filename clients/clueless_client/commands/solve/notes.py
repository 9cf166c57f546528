"""Reads the notes of a game played at a real table, and turns them into clues."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from clueless.detective.evidence import ENVELOPE, FACE_DOWN, FACE_UP, Evidence, Says, Source
from clueless.names import NoMatch, fold, match, match_card
from clueless.rules import Rulebook
from clueless_client.presenter.text import counted, listed
from clueless_client.problem import Problem


class _Entry(BaseModel):
    # Unknown keys are refused, because a misspelt one would silently drop a clue.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    note: str | None = None


class _Suggest(_Entry):
    type: Literal["suggest"]
    by: str
    cards: list[str]
    passed: list[str] | None = None
    refuter: str | None = None
    shown: str | None = None


class _Fact(_Entry):
    type: Literal["fact"]
    holder: str
    card: str
    has: bool


class _Accuse(_Entry):
    type: Literal["accuse"]
    by: str
    cards: list[str]


class _File(_Entry):
    players: Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=2)]
    hand_sizes: list[Annotated[int, Field(ge=0)]]
    viewer: str | None = None
    hand: list[str] | None = None
    face_up: list[str] | None = None
    events: list[Annotated[_Suggest | _Fact | _Accuse, Field(discriminator="type")]] = []


@dataclass(frozen=True)
class TableNotes:
    viewer: str
    evidence: Evidence
    entries: list[tuple[str, int]]
    """For the deal and then each event, this holds a label and the number of clues so far."""


def read_notes(data: bytes, book: Rulebook) -> TableNotes:
    """Raises a Problem that says where the notes are malformed, and how."""
    return _Reader(_parse(data), book).read()


def _parse(data: bytes) -> _File:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if not text.strip():
        raise Problem("The notes are empty.")
    try:
        value = json.loads(text, object_pairs_hook=_read_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Problem(f"The notes are not JSON: {error.msg} ({where}).") from None
    except (RecursionError, ValueError):
        raise Problem("The notes are nested too deeply, or hold too long a number.") from None
    if not isinstance(value, dict):
        raise Problem('The notes must be one JSON object, with "players" and "hand_sizes".')
    try:
        return _File.model_validate(value)
    except ValidationError as error:
        raise Problem("\n".join(_error_messages(error))) from None


def _read_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise Problem(f'The notes give "{key}" twice in one object.')
        found[key] = " ".join(fold(value)) if key == "type" and isinstance(value, str) else value
    return found


def _error_messages(error: ValidationError) -> Iterator[str]:
    for fault in error.errors()[:5]:
        path, place = fault["loc"], "The notes"
        if path[:1] == ("events",) and len(path) > 1:
            path, place = path[3:], f"Event {int(path[1]) + 1}"
        if not path:
            yield f'{place}: "type" must be "suggest", "fact" or "accuse".'
        elif fault["type"] == "missing":
            yield f'{place}: "{path[0]}" is missing.'
        elif fault["type"] == "extra_forbidden":
            yield f'{place}: "{path[0]}" is not a known key. Remarks go under "note".'
        else:
            yield f'{place}: "{path[0]}" is wrong. {fault["msg"]}.'


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise Problem(f"{place}: {problem}") from None


class _Reader:
    def __init__(self, notes: _File, book: Rulebook) -> None:
        self._notes = notes
        self._book = book
        self._kinds = (book.suspects, book.weapons, book.rooms)
        with _at("face_up"):
            self._face_up = self._distinct_cards(notes.face_up or [])
        self._evidence = Evidence(self._kinds, self._sizes())

    def read(self) -> TableNotes:
        notes, evidence = self._notes, self._evidence
        with _at("viewer"):
            viewer = self._player(notes.viewer) if notes.viewer else ""
        if self._face_up:
            evidence.add(FACE_UP, Says.HOLDS_ALL, self._face_up, Source.DEALT)
        if notes.hand:
            with _at("hand"):
                self._read_hand(viewer, self._distinct_cards(notes.hand))
        entries = [("The deal", len(evidence.clues))]
        for number, event in enumerate(notes.events, 1):
            with _at(f"Event {number}"):
                summary = self._read_event(event, f"in event {number}")
            entries.append((f"Event {number} ({summary})", len(evidence.clues)))
        return TableNotes(viewer, evidence, entries)

    def _sizes(self) -> dict[str, int]:
        players, hands = self._notes.players, self._notes.hand_sizes
        if len(players) > self._book.max_seats:
            raise Problem(f"players: There can be at most {self._book.max_seats}.")
        for number, player in enumerate(players):
            if player in players[:number]:
                raise Problem(f'players: "{player}" is listed twice.')
            if fold(player) in map(fold, (ENVELOPE, FACE_DOWN, FACE_UP)):
                raise Problem(f'players: Nobody can be called "{player}".')
        if len(hands) != len(players):
            raise Problem(f"hand_sizes: There are {len(hands)} for {len(players)} players.")
        sizes = dict(zip(players, hands, strict=True))
        rest = len(self._book.cards) - len(self._kinds) - len(self._face_up)
        face_down = self._book.edition.mechanisms.face_down_with_two_seats
        if face_down and len(players) == 2 and sum(hands) != rest:
            sizes[FACE_DOWN] = face_down
            rest -= face_down
        if sum(hands) != rest:
            advice = ' List any that lie face up under "face_up".' if sum(hands) < rest else ""
            raise Problem(
                f"hand_sizes: They add up to {sum(hands)}, but {rest} cards are dealt.{advice}"
            )
        return sizes | ({FACE_UP: len(self._face_up)} if self._face_up else {})

    def _read_hand(self, viewer: str, hand: list[str]) -> None:
        if not viewer:
            raise Problem('Say whose it is, under "viewer".')
        if len(hand) != (size := self._evidence.sizes[viewer]):
            raise Problem(f"It lists {counted(len(hand), 'card')}, but {viewer} holds {size}.")
        self._evidence.add(viewer, Says.HOLDS_ALL, hand, Source.DEALT)

    def _read_event(self, event: _Suggest | _Fact | _Accuse, when: str) -> str:
        """Adds the event's clues, and returns a few words that recall it."""
        add = self._evidence.add
        if isinstance(event, _Fact):
            holder, card = self._holder(event.holder), self._card(event.card)
            add(
                holder, Says.HOLDS_ALL if event.has else Says.HOLDS_NONE, [card], Source.NOTED, when
            )
            return f"{holder} {'has' if event.has else 'does not have'} {self._book.name(card)}"
        asker, cards = self._player(event.by), self._trio(event.cards)
        named = listed(map(self._book.name, cards))
        if isinstance(event, _Accuse):
            add(ENVELOPE, Says.LACKS_SOME, cards, Source.ACCUSED, when)
            return f"{asker} wrongly accuses {named}"
        passed = [self._player(player) for player in event.passed or []]
        refuter = self._player(event.refuter) if event.refuter else None
        if asker in (*passed, refuter):
            raise Problem(f"{asker} asked, and so can neither pass nor refute.")
        for player in passed:
            add(player, Says.HOLDS_NONE, cards, Source.PASSED, when)
        if refuter and event.shown:
            add(refuter, Says.HOLDS_ALL, [self._shown(event.shown, cards)], Source.SEEN, when)
        elif refuter:
            add(refuter, Says.HOLDS_SOME, cards, Source.ANSWERED, when)
        elif event.shown:
            raise Problem('A card was shown, but no "refuter" showed it.')
        return f"{asker} names {named}"

    def _shown(self, typed: str, asked: Sequence[str]) -> str:
        try:
            card = self._card(typed)
        except NoMatch:
            return self._card(typed, asked)
        if card not in asked:
            raise Problem(f"{self._book.name(card)} was shown, but was not asked about.")
        return card

    def _trio(self, typed: Sequence[str]) -> list[str]:
        if len(typed) != len(self._kinds):
            raise Problem(f'"cards" must list three cards, not {len(typed)}.')
        try:
            return [self._card(*pair) for pair in zip(typed, self._kinds, strict=True)]
        except NoMatch as no_match:
            if no_match.ambiguous:
                raise
        cards = sorted(map(self._card, typed), key=self._evidence.number.__getitem__)
        if not all(card in kind for card, kind in zip(cards, self._kinds, strict=True)):
            weapon = self._book.edition.words.weapon
            raise Problem(f'"cards" must be one suspect, one {weapon} and one room.')
        return cards

    def _distinct_cards(self, typed: Sequence[str]) -> list[str]:
        cards = [self._card(each) for each in typed]
        if twice := [card for card in cards if cards.count(card) > 1]:
            raise Problem(f"{self._book.name(twice[0])} is listed twice.")
        return cards

    def _card(self, typed: str, among: Sequence[str] = ()) -> str:
        return match_card(typed, [self._book.cards[card] for card in among or self._book.cards])

    def _player(self, typed: str) -> str:
        return _one_of(typed, self._notes.players, "player")

    def _holder(self, typed: str) -> str:
        return _one_of(typed, list(self._evidence.sizes), "holder")


def _one_of(typed: str, names: Sequence[str], what: str) -> str:
    return typed if typed in names else match(typed, {name: [name] for name in names}, what)
