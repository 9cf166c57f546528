"""Reads the notes of a real table from JSON."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from clueless.companion.cards import KINDS
from clueless.companion.dealing import Dealing, check_players, one_of, rulebook_with
from clueless.companion.errors import Place, at
from clueless.companion.notes import Asked, Notes
from clueless.names import NoMatch, fold, match_card
from clueless.problem import Problem
from clueless.text import counted, listed
from clueless.v1.edition_pb2 import Edition

_KEYS = {"sizes": "hand_sizes"}
_SPELLING = {"viewer": '"viewer"', "sizes": '"hand_sizes"', "face_up": '"face_up"'}
# Strings are matched too, so that a comma inside one is left alone.
_STRING_OR_TRAILING_COMMA = re.compile(
    r'("(?:[^"\\]|\\.)*+"?|[\[{]\s*+,)|,(?=\s*+[\]}])', re.DOTALL
)


class _Entry(BaseModel):
    # Unknown keys are refused, because a misspelt one would silently drop a clue.
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    note: str | None = None


class _Suggest(_Entry):
    type: Literal["suggest"]
    by: str
    cards: list[str]
    passed: list[str] | None = None
    refuter: str | list[str] | None = None
    shown: str | list[str | None] | None = None


class _Fact(_Entry):
    type: Literal["fact"]
    holder: str
    card: str
    has: bool


class _Accuse(_Entry):
    type: Literal["accuse"]
    by: str
    cards: list[str]
    right: bool | None = None


class _File(_Entry):
    players: Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=2)]
    hand_sizes: list[Annotated[int, Field(ge=0)]] | None = None
    viewer: str | None = None
    hand: list[str] | None = None
    face_up: list[str] | None = None
    suspects: list[str] | None = None
    weapons: list[str] | None = None
    rooms: list[str] | None = None
    infer_passes: bool | None = None
    events: list[Annotated[_Suggest | _Fact | _Accuse, Field(discriminator="type")]] = []


def read_json(text: str, edition: Edition) -> Notes:
    """Raises a Problem that says where the notes are malformed, and how."""
    return _Reader(_parse(text), edition).read()


def _parse(text: str) -> _File:
    text = _STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or " ", text)
    try:
        value = json.loads(text, object_pairs_hook=_read_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Problem(f"The notes are not JSON: {error.msg} ({where}).") from None
    except (RecursionError, ValueError):
        raise Problem("The notes are nested too deeply, or hold too long a number.") from None
    if not isinstance(value, dict):
        raise Problem('The notes must be one JSON object, with "players".')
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


def _place_of(key: str) -> Place:
    return Place(_KEYS.get(key, key))


class _Reader:
    def __init__(self, file: _File, edition: Edition) -> None:
        self._file = file
        cards = {kind: names for kind in KINDS if (names := getattr(file, kind)) is not None}
        self._book = rulebook_with(edition, cards, _place_of)
        with at(Place("players")):
            check_players(file.players)
        dealing = Dealing(self._book, file.players, _place_of, _SPELLING, sizes=file.hand_sizes)
        with at(Place("face_up")):
            dealing.face_up = [self._card(each) for each in file.face_up or []]
        with at(Place("viewer")):
            dealing.viewer = self._player(file.viewer) if file.viewer else ""
        with at(Place("hand")):
            dealing.hand = [self._card(each) for each in file.hand or []]
        self._notes = Notes(dealing, Place("The deal"))
        self._lost_passes: list[tuple[Place, list[str]]] = []

    def read(self) -> Notes:
        notes, events = self._notes, self._file.events
        for number, event in enumerate(events, 1):
            with at(place := Place(f"Event {number}")):
                if isinstance(event, _Fact):
                    holder = one_of(event.holder, notes.holders, "holder")
                    notes.fact(place, holder, [self._card(event.card)], event.has)
                elif isinstance(event, _Accuse):
                    player, cards = self._player(event.by), self._trio(event.cards)
                    notes.accuse(place, player, cards, bool(event.right))
                    if event.right is None and number == len(events):
                        notes.warn_of_last_accusation(place, 'Add "right": true, or false.')
                else:
                    notes.suggest(place, self._suggestion(event, place))
        if self._lost_passes:
            (place, players), *others = self._lost_passes
            more = f" The same goes for {counted(len(others), 'other event')}." if others else ""
            notes.warnings.append(
                f'{place.label}: There is no "passed", so nothing is learned of {listed(players)}.'
                f'{more} Add "infer_passes": true to the notes if those who were asked and showed '
                "nothing did pass, or false to be rid of this warning."
            )
        return notes

    def _suggestion(self, event: _Suggest, place: Place) -> Asked:
        asker, cards = self._player(event.by), self._trio(event.cards)
        passed = [self._player(player) for player in event.passed or []]
        refuters = [event.refuter] if isinstance(event.refuter, str) else event.refuter or []
        refuters = [self._player(player) for player in refuters if player]
        typed: Sequence[str | None]
        typed = [event.shown] if isinstance(event.shown, str) else event.shown or []
        if not any(typed):
            typed = [None] * len(refuters)
        elif not refuters:
            raise Problem('A card was shown, but no "refuter" showed it.')
        if len(typed) != len(refuters) or len(set(refuters)) < len(refuters):
            raise Problem('Give each "refuter" once, and a card or null for each under "shown".')
        shown = {
            player: self._shown(card, cards) if card else ""
            for player, card in zip(refuters, typed, strict=True)
        }
        if event.passed is None and (between := self._notes.passing(asker, shown)):
            if self._file.infer_passes:
                passed = between
            elif self._file.infer_passes is None:
                self._lost_passes.append((place, between))
        return Asked(asker, cards, passed, shown)

    def _shown(self, typed: str, asked: Sequence[str]) -> str:
        try:
            return self._card(typed)
        except NoMatch:
            return self._card(typed, asked)

    def _trio(self, typed: Sequence[str]) -> list[str]:
        kinds = (self._book.suspects, self._book.weapons, self._book.rooms)
        if len(typed) != len(kinds):
            raise Problem(f'"cards" must list three cards, not {len(typed)}.')
        try:
            return [self._card(*pair) for pair in zip(typed, kinds, strict=True)]
        except NoMatch as no_match:
            if no_match.ambiguous:
                raise
        return self._notes.in_order(map(self._card, typed))

    def _card(self, typed: str, among: Sequence[str] = ()) -> str:
        return match_card(typed, [self._book.cards[card] for card in among or self._book.cards])

    def _player(self, typed: str) -> str:
        return one_of(typed, self._file.players, "player")
