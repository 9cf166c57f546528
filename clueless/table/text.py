"""Checks the text that people write. Any script is allowed, but no terminal control codes."""

import re
import unicodedata
from itertools import groupby

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST

MAX_NAME = 32
MAX_CHAT = 500
MAX_NOTES = 4000
# This is Unicode's own limit on accents in a row. Normalising a longer run takes quadratic time.
MAX_ACCENTS = 30

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")
# Pasted text often has these invisible marks, which would reorder the rest of the reader's line.
_REORDERING = re.compile(r"[\u202a-\u202e\u2066-\u2069\ufeff]")
# These letters and symbols are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def read_name(text: str) -> str:
    return read_line(text, "A name", MAX_NAME)


def read_chat(text: str) -> str:
    return read_line(text, "A message", MAX_CHAT)


def read_line(text: str, what: str, limit: int) -> str:
    line = " ".join(_normalised(text.strip(), what).split())
    if not any(unicodedata.category(char)[0] not in "ZM" and is_visible(char) for char in line):
        raise Refused(REASON_BAD_REQUEST, f"{what} cannot be empty.")
    return _check_length(line, what, limit)


def read_notes(text: str) -> str:
    lines = (_normalised(line, "Notes") for line in text.replace("\r\n", "\n").split("\n"))
    return _check_length("\n".join(lines), "Notes", MAX_NOTES)


def is_visible(char: str) -> bool:
    return unicodedata.category(char) != "Cf" and char not in _BLANKS


def _is_accent(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def _normalised(text: str, what: str) -> str:
    if _CONTROL.search(text):
        raise Refused(REASON_BAD_REQUEST, f"{what} cannot hold line breaks or control characters.")
    if text.isascii():
        return text
    # Normalising can split one accent into two, and what is stored must be accepted when replayed.
    composed = unicodedata.normalize("NFC", _check_accents(_REORDERING.sub("", text), what))
    return _check_accents(composed, what)


def _check_accents(text: str, what: str) -> str:
    if any(accents and len(list(run)) > MAX_ACCENTS for accents, run in groupby(text, _is_accent)):
        raise Refused(
            REASON_BAD_REQUEST, f"{what} cannot have over {MAX_ACCENTS} accents in a row."
        )
    return text


def _check_length(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refused(REASON_BAD_REQUEST, f"{what} can be at most {limit:,} characters long.")
    return text
