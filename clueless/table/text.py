"""What people write: any script is welcome, and nothing that could steer a terminal."""

import re
import unicodedata
from itertools import groupby

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST

MAX_NAME = 32
MAX_CHAT = 500
MAX_NOTES = 4000
# Unicode's own bound on accents in a row. Normalising sorts them, in quadratic time.
MAX_ACCENTS = 30

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029]")
# Pasted text often carries these unseen, and they would reorder the rest of the reader's line.
_REORDERING = re.compile(r"[\u202a-\u202e\u2066-\u2069\ufeff]")
# Letters and symbols that are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def read_name(text: str) -> str:
    return read_line(text, "A name", MAX_NAME)


def read_chat(text: str) -> str:
    return read_line(text, "A message", MAX_CHAT)


def read_line(text: str, what: str, limit: int) -> str:
    line = " ".join(_plain(text.strip(), what).split())
    if not any(unicodedata.category(char)[0] not in "ZM" and _shows(char) for char in line):
        raise Refused(REASON_BAD_REQUEST, f"{what} cannot be empty.")
    return _within(line, what, limit)


def read_notes(text: str) -> str:
    lines = (_plain(line, "Notes") for line in text.replace("\r\n", "\n").split("\n"))
    return _within("\n".join(lines), "Notes", MAX_NOTES)


def likeness(name: str) -> str:
    """Equal for names that differ only in case, width or characters that do not show."""
    return unicodedata.normalize("NFKC", "".join(filter(_shows, name))).casefold()


def _shows(char: str) -> bool:
    return unicodedata.category(char) != "Cf" and char not in _BLANKS


def _is_accent(char: str) -> bool:
    return unicodedata.category(char)[0] == "M"


def _plain(text: str, what: str) -> str:
    if _CONTROL.search(text):
        raise Refused(REASON_BAD_REQUEST, f"{what} cannot hold line breaks or control characters.")
    if text.isascii():
        return text
    text = _REORDERING.sub("", text)
    if any(accents and len(list(run)) > MAX_ACCENTS for accents, run in groupby(text, _is_accent)):
        raise Refused(
            REASON_BAD_REQUEST, f"{what} cannot have over {MAX_ACCENTS} accents in a row."
        )
    return unicodedata.normalize("NFC", text)


def _within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refused(REASON_BAD_REQUEST, f"{what} can be at most {limit:,} characters long.")
    return text
