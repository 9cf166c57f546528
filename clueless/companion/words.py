"""Reads names from the front of a line of notes, a word at a time."""

import re
from collections.abc import Collection, Mapping, Sequence

from clueless.names import FILLERS, fits, fold, match
from clueless.problem import Problem

Names = Mapping[str, Sequence[str]]

# This stands for any punctuation that ends a name.
BREAK = ","
_BREAKS = re.compile(r"[,;:/|()\[\]\t+&=>→–—]|\s-+|-+\s|--+")
_LONGEST_NAME = 8


class Words:
    def __init__(self, text: str) -> None:
        self.left = [word for part in _BREAKS.split(text) for word in (BREAK, *fold(part))]
        self.skip(())

    def take(self, *phrases: str) -> bool:
        """Moves past the first of these phrases that comes next, if any does."""
        for words in map(str.split, phrases):
            if self.left[: len(words)] == words:
                del self.left[: len(words)]
                return True
        return False

    def skip(self, words: Collection[str]) -> None:
        """Moves past any punctuation, and any of these words."""
        while self.left and (self.left[0] == BREAK or self.left[0] in words):
            del self.left[0]

    def exactly(self, names: Names) -> tuple[str, int]:
        """Returns the option whose whole name comes next, and its number of words, or ("", 0)."""
        found = (
            (key, len(words))
            for key, each in names.items()
            for words in map(fold, each)
            if words and tuple(self.left[: len(words)]) == words
        )
        return max(found, key=lambda each: each[1], default=("", 0))

    def fitting(self, names: Names) -> tuple[list[str], int]:
        """Returns what the longest run of the next words could name, and its number of words."""
        run = self.left[:_LONGEST_NAME]
        run = run[: run.index(BREAK)] if BREAK in run else run
        key, whole = self.exactly(names)
        found = ([key] if key else [], whole)
        if run and not key and run[0] in FILLERS:
            return found
        for size in range(whole + 1, len(run) + 1):
            if not (keys := fits(" ".join(run[:size]), names)):
                break
            if run[size - 1] not in FILLERS:
                found = keys, size
        return found

    def name(self, names: Names, what: str) -> str:
        """Reads one name, or raises a Problem that says what it might have been."""
        while self.left and self.left[0] in (BREAK, *FILLERS) and not self.exactly(names)[1]:
            del self.left[0]
        if not self.left:
            raise Problem(f"A {what} is missing.")
        keys, size = self.fitting(names)
        typed = " ".join(self.left[: size or 1])
        del self.left[: size or 1]
        return keys[0] if len(keys) == 1 else match(typed, names, what)

    def names(self, names: Names, what: str) -> list[str]:
        """Reads names up to the end of the line."""
        found = []
        while any(word not in (BREAK, "and", "or", "nor") for word in self.left):
            self.skip(("and", "or", "nor"))
            found.append(self.name(names, what))
        return found
