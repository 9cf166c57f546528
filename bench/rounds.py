"""Repeats runs in turn, so that a drift in the machine's speed affects them all alike."""

import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from statistics import median

from bench.load import Figures

ROUNDS = 3
# A scenario can take half an hour, so these figures are printed after each run.
_BRIEF = ("errors", "lost", "p50_ms", "p99_ms", "cpu_us", "memory_mb", "own_lag_p99_ms")

Run = Callable[[], Awaitable[Figures]]


async def in_turn(runs: Mapping[str, Run], rounds: int) -> dict[str, list[Figures]]:
    """Makes each run once in every round. Every other round goes backwards."""
    found: dict[str, list[Figures]] = {name: [] for name in runs}
    for number in range(1, rounds + 1):
        for name in runs if number % 2 else reversed(list(runs)):
            print(f"  round {number} of {rounds}: {name}", file=sys.stderr, flush=True)
            figures = await runs[name]()
            found[name].append(figures)
            brief = ", ".join(f"{key} {figures[key]}" for key in _BRIEF if key in figures)
            print(f"    {brief}", file=sys.stderr, flush=True)
            for message, count in figures.get("error_messages", {}).items():
                print(f"    {count:,} times: {message}", file=sys.stderr, flush=True)
    return found


def medians(found: Mapping[str, list[Figures]]) -> dict[str, Figures]:
    """Gives each figure's median, but the total of the failures, and keeps the rounds."""
    return {name: _medians(rounds) | {"rounds": rounds} for name, rounds in found.items()}


def _medians(rounds: list[Figures]) -> Figures:
    summary: Figures = {}
    for key, first in rounds[0].items():
        values = [each[key] for each in rounds if each.get(key) is not None]
        if key == "error_messages":
            summary[key] = dict(sum(map(Counter[str], values), Counter[str]()))
        elif isinstance(first, dict):
            summary[key] = _medians(values)
        elif values:
            summary[key] = sum(values) if key in ("errors", "lost") else median(values)
    return summary


def each(rounds: list[Figures], key: str) -> list[float]:
    return [figures[key] for figures in rounds]


def ratios(these: list[Figures], those: list[Figures], key: str) -> list[float]:
    """Compares runs of the same round."""
    return [round(this[key] / that[key], 2) for this, that in zip(these, those, strict=True)]
