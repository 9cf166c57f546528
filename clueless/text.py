"""Makes other people's text safe to show, and puts words together."""

import re
from collections.abc import Iterable

# This matches control codes, line separators, lone surrogates and text-direction codes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Makes one line that is safe to print. The result must still never be parsed as markup."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def listed(items: Iterable[str], last: str = "and") -> str:
    """Joins items as in "a, b and c"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
