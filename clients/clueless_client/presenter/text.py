"""Makes other people's text safe to show, and puts words together."""

import re
from collections.abc import Iterable

# This matches control codes, line separators, lone surrogates and text-direction codes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def clean(text: str) -> str:
    """Makes one line that is safe to print. The result must still never be parsed as markup."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def clean_lines(text: str) -> str:
    return "\n".join(clean(line) for line in text.split("\n"))


def plain_colour(colour: str) -> str:
    """Returns a colour only if it is #rrggbb. Other text could be a style, such as a link."""
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else ""


def listed(items: Iterable[str], last: str = "and") -> str:
    """Joins items as in "a, b and c"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def indefinite(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def duration(seconds: int) -> str:
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= size and (seconds % size == 0 or seconds >= 3 * size):
            return counted(round(seconds / size), unit)
    return counted(seconds, "second")
