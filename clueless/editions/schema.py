"""Declares the keys of an edition file, and the values that each may have."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from clueless.editions.errors import InvalidValue
from clueless.editions.text_width import width

SHORT_NAME_COLUMNS = 12

# These marks reorder the text around them. The joiners that some scripts need are allowed.
_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

_CAUSES = {
    "missing": "this key is missing",
    "string_type": "this must be text in quotes",
    "bool_type": "this must be true or false, without quotes",
    "int_type": "this must be a whole number, without quotes",
    "dict_type": "this must be a table",
    "model_type": "this must be a table",
    "list_type": "this must be a list",
    "literal_error": "this must be {expected}",
    "too_short": "this needs at least {min_length} entries, and has {actual_length}",
    "too_long": "this may have at most {max_length} entries",
    "greater_than_equal": "this must be at least {ge}",
    "less_than_equal": "this must be at most {le}",
    "value_error": "{error}",
    "unknown_key": "unknown key{hint}",
}


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Returns the end of an error message about a word that is not among the known ones."""
    known = list(known)
    if close := get_close_matches(word.lower(), known, 1):
        return f'; did you mean "{close[0]}"?'
    return f"; the choices are {', '.join(known)}"


def _text(columns: int) -> AfterValidator:
    def tidy(text: str) -> str:
        for char in text:
            control = unicodedata.category(char) == "Cc" and char not in "\t\n"
            if control or char in _DIRECTION_MARKS:
                raise ValueError(f"this has a control character in it (U+{ord(char):04X})")
        text = " ".join(unicodedata.normalize("NFC", text).split())
        if not width(text):
            raise ValueError("this is empty")
        if width(text) > columns or len(text) > 8 * columns:
            raise ValueError(f"this is too long: the limit is {columns} columns")
        return text

    return AfterValidator(tidy)


def _matching(pattern: str, cause: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text := text.strip()):
            raise ValueError(cause)
        return text

    return AfterValidator(check)


def _asking(text: str) -> str:
    if sorted(re.findall(r"\{[^{}]*\}|[{}]", text)) != ["{room}", "{suspect}", "{weapon}"]:
        raise ValueError("this needs {suspect}, {weapon} and {room} once each, and no other braces")
    return text


def _weapon_tokens(value: Any) -> Any:
    if not isinstance(value, bool) and value != "rooms":
        raise ValueError('this must be true or false, without quotes, or "rooms"')
    return value


def _name_alone(entry: Any) -> Any:
    if not isinstance(entry, str | dict):
        raise ValueError("this must be a name in quotes, or a table")
    return {"name": entry} if isinstance(entry, str) else entry


_ID = r"[a-z][a-z0-9-]{0,23}"
_ID_CAUSE = "an id is a letter a-z, then up to 23 more of a-z, 0-9 and hyphens"


def _card_id(key: str) -> str:
    if not re.fullmatch(_ID, key):
        raise ValueError(_ID_CAUSE)
    return key


CardId = Annotated[str, AfterValidator(_card_id)]
Name = Annotated[str, _text(40)]
Word = Annotated[str, _text(24)]
Sentence = Annotated[str, _text(200)]
EffectName = Literal[
    "roll-again",
    "go-to-room",
    "ask-any-room",
    "stay-and-ask",
    "peek",
    "see-random-card",
    "see-chosen-card",
    "name-card",
    "extra-turn",
]


class TomlTable(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _no_unknown_keys(cls, values: Any) -> Any:
        # This check comes first, because a misspelt key would also be reported as a missing one.
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                context = {"key": key, "hint": did_you_mean(key, cls.model_fields)}
                raise PydanticCustomError("unknown_key", "unknown key", context)
        return values


class Words(TomlTable):
    weapon: Word = "weapon"
    suggest: Word = "suggest"
    suggestion: Word = "suggestion"
    deck_card: Word = "bonus card"
    draw_space: Word = "bonus space"
    asking: Annotated[str, _text(100), AfterValidator(_asking)] = ""


class Rules(TomlTable):
    movement: Literal["step", "dice"] = "step"
    # These four depend on `movement` when they are left out.
    dice: int | None = Field(default=None, ge=1, le=2)
    blocking: bool | None = None
    retracing: bool | None = None
    must_move: bool | None = None
    dealing: Literal["all", "equal"] = "all"
    turn_order: Literal["suspects", "roll"] = "suspects"
    accusing: Literal["anywhere", "room", "centre"] = "anywhere"
    must_suggest: bool = False
    last_seat_wins: bool = False
    weapon_tokens: Annotated[bool | Literal["rooms"], BeforeValidator(_weapon_tokens)] = False
    face_down_with_two_seats: int = Field(default=0, ge=0, le=12)
    teams: bool = False


class Card(TomlTable):
    name: Name
    short_name: Annotated[str, _text(SHORT_NAME_COLUMNS)] = ""
    aliases: list[Name] = Field(default=[], max_length=8)
    phrase: Annotated[str, _text(60)] = ""


class Weapon(Card):
    symbol: Annotated[str, _text(2)] = ""


class Suspect(Weapon):
    colour: Annotated[str, _matching("#[0-9a-fA-F]{6}", 'a colour is written "#rrggbb"')] = ""


class Room(Card):
    letter: Annotated[str, _matching("[A-Z]", "this must be one capital letter, A to Z")]


class Board(TomlTable):
    grid: str
    passages: list[Annotated[list[str], Field(min_length=2, max_length=2)]] = Field(
        default=[], max_length=12
    )


class Power(TomlTable):
    name: Name
    text: Sentence
    flavour: Sentence = ""
    effect: EffectName
    room: str = ""


class DeckCard(TomlTable):
    text: Sentence
    effect: EffectName
    room: str = ""
    copies: int = Field(default=1, ge=1, le=20)


class EditionFile(TomlTable):
    id: Annotated[str, _matching(_ID, _ID_CAUSE)]
    title: Annotated[str, _text(60)]
    story: Annotated[str, _text(400)]
    words: Words = Field(default_factory=Words)
    rules: Rules = Field(default_factory=Rules)
    suspects: dict[CardId, Annotated[Suspect, BeforeValidator(_name_alone)]] = Field(
        min_length=2, max_length=12
    )
    weapons: dict[CardId, Annotated[Weapon, BeforeValidator(_name_alone)]] = Field(
        min_length=2, max_length=12
    )
    rooms: dict[CardId, Room] = Field(min_length=2, max_length=16)
    board: Board
    powers: dict[str, Power] = {}
    deck: list[DeckCard] = Field(default=[], max_length=40)


def validate(values: dict[str, Any]) -> EditionFile:
    """Checks each value by itself, and raises `InvalidValue` for the first that is wrong."""
    try:
        return EditionFile.model_validate(values)
    except ValidationError as errors:
        error = errors.errors()[0]
    keys = tuple(key for key in error["loc"] if key != "[key]")
    context = error.get("ctx", {})
    if error["type"] == "unknown_key":
        keys += (context["key"],)
    cause = _CAUSES[error["type"]].format(**context) if error["type"] in _CAUSES else error["msg"]
    raise InvalidValue(keys, cause)
