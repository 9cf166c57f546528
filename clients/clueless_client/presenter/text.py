"""The game's ways of putting words together, and those that only a client needs."""

import re
import time

from clueless.text import capital, clean, counted, listed

__all__ = [
    "capital",
    "clean",
    "clean_lines",
    "counted",
    "day",
    "duration",
    "indefinite",
    "listed",
    "plain_colour",
    "time_of_day",
]


def clean_lines(text: str) -> str:
    return "\n".join(clean(line) for line in text.split("\n"))


def plain_colour(colour: str) -> str:
    """Returns a colour only if it is #rrggbb. Other text could be a style, such as a link."""
    return colour if re.fullmatch("#[0-9a-fA-F]{6}", colour) else ""


def indefinite(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def duration(seconds: int) -> str:
    for unit, size in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= size and (seconds % size == 0 or seconds >= 3 * size):
            return counted(round(seconds / size), unit)
    return counted(seconds, "second")


def day(ms: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(ms / 1000))


def time_of_day(ms: int, now_ms: int) -> str:
    """Returns a local time, with its date unless that is today's."""
    clock = time.strftime("%H:%M:%S", time.localtime(ms / 1000))
    return clock if day(ms) == day(now_ms) else f"{clock} on {day(ms)}"
