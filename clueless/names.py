"""Works out which card, player or command someone meant by what they typed."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, TypeVar

from clueless.problem import Problem
from clueless.text import clean, listed

if TYPE_CHECKING:
    from clueless.v1.edition_pb2 import Card

Key = TypeVar("Key", bound=Hashable)
Folded = tuple[str, ...]

# fmt: off
FILLERS = frozenset({
    "a", "about", "an", "and", "at", "by", "did", "for", "in", "into", "is", "it", "my", "now",
    "of", "on", "please", "that", "the", "to", "using", "was", "with",
})
# fmt: on


class NoMatch(Problem):
    """What was typed fits nothing, or several things. `candidates` are what it might have been."""

    def __init__(self, message: str, candidates: Sequence[str], *, ambiguous: bool) -> None:
        super().__init__(message)
        self.candidates = list(candidates)
        self.ambiguous = ambiguous


class Alias(str):
    """This marks a second name, which counts only if no option's own name fits as well.

    So "rev" still means the Revolver, although Mr. Green is also Reverend Green.
    """


def fold(text: str) -> Folded:
    """Returns the words of a text, without case, accents or punctuation."""
    text = re.sub(r"['’`]", "", unicodedata.normalize("NFKD", text).casefold())
    kept = (
        each if unicodedata.category(each)[0] in "LNMS" else " "
        for each in text
        if not unicodedata.combining(each) and unicodedata.category(each) != "Cf"
    )
    return tuple("".join(kept).split())


def match(typed: str, options: Mapping[Key, Sequence[str]], what: str = "choice") -> Key:
    """Returns the one option that `typed` means. Messages use each option's first name."""
    fitting = fits(typed, options)
    if len(fitting) == 1:
        return fitting[0]
    quoted = f'"{clean(typed.strip())[:60]}"'
    if fitting:
        names = [clean(options[key][0]) for key in fitting]
        raise NoMatch(f"{quoted} could be {listed(names, 'or')}.", names, ambiguous=True)
    if names := [clean(options[key][0]) for key in near(typed, options)]:
        advice = f"Did you mean {listed(names, 'or')}?"
    elif names := [clean(each[0]) for each in options.values()]:
        advice = f"Choose from {listed(names, 'or')}."
    else:
        advice = "There is none to choose."
    raise NoMatch(f"No {what} matches {quoted}. {advice}", names, ambiguous=False)


def fits(typed: str, options: Mapping[Key, Sequence[str]]) -> list[Key]:
    """Returns the best matches. A whole name beats whole words, which beat beginnings of words."""
    words = fold(typed)
    own = [(k, fold(n)) for k, names in options.items() for n in names if not isinstance(n, Alias)]
    aliases = [(k, fold(n)) for k, names in options.items() for n in names if isinstance(n, Alias)]
    tests: tuple[Callable[[Folded, Folded], bool], ...] = (_same, _whole_words, _beginnings)
    for attempt in (words, tuple(word for word in words if word not in FILLERS)):
        for test, names in product(tests if attempt else (), (own, aliases)):
            if found := [key for key, name in names if test(attempt, name)]:
                return list(dict.fromkeys(found))
    return []


def card_names(cards: Iterable["Card"]) -> dict[str, Sequence[str]]:
    """Returns the names of cards by their ids, in the form that `match` takes."""
    return {card.id: (card.name, card.id, card.short_name, *_aliases(card)) for card in cards}


def _aliases(card: "Card") -> list[Alias]:
    """A card's phrase is one too, so that a player can type a suggestion as the edition says it."""
    phrase = " ".join(word for word in fold(card.phrase) if word not in FILLERS)
    return [Alias(name) for name in (*card.aliases, phrase) if name]


def match_card(typed: str, cards: Iterable["Card"], what: str = "card") -> str:
    """Returns the id of the card that `typed` means."""
    return match(typed, card_names(cards), what)


def match_several(typed: str, options: Mapping[Key, Sequence[str]], what: str) -> list[Key]:
    """Reads a run of names, with or without commas: "plum with the lead pipe in the hall"."""
    found: list[Key] = []
    for part in typed.split(","):
        words = fold(part)[:40]
        while words:
            if words[0] in FILLERS and (len(words) > 1 or found):
                words = words[1:]
                continue
            size = next(
                (n for n in range(len(words), 1, -1) if fits(" ".join(words[:n]), options)), 1
            )
            found.append(match(" ".join(words[:size]), options, what))
            words = words[size:]
    return found


def _same(typed: Folded, name: Folded) -> bool:
    return "".join(typed) == "".join(name)


def _whole_words(typed: Folded, name: Folded) -> bool:
    rest = iter(name)
    # "sheldon" is as much a word of "Sheldon's Bedroom" as of "Sheldon and Leonard's Living Room".
    return all(any(each in (word, f"{word}s") for each in rest) for word in typed)


def _beginnings(typed: Folded, name: Folded) -> bool:
    rest = iter(name)
    in_order = all(any(each.startswith(word) for each in rest) for word in typed)
    return in_order or "".join(name).startswith("".join(typed))


def near(typed: str, options: Mapping[Key, Sequence[str]]) -> list[Key]:
    """Returns the options that `typed` may be a misspelling of."""
    wanted = " ".join(fold(typed))[:60]

    def spellings(names: Sequence[str]) -> list[str]:
        return [each for name in names for each in (" ".join(fold(name)), *fold(name))]

    return [
        key
        for key, names in options.items()
        if difflib.get_close_matches(wanted, spellings(names), 1, 0.75)
    ]


def respell(typed: str, names: Iterable[str]) -> tuple[str, dict[str, str]]:
    """Corrects each word that is a clear near miss of one word of `names`.

    It returns the new text, and the corrections by the word that was typed. `names` should hold
    every name that the player may have meant, so that one name is never corrected into another.
    """
    known = {word for name in map(fold, names) for word in (*name, "".join(name))}
    corrections: dict[str, str] = {}

    def correct(found: re.Match[str]) -> str:
        word = "".join(fold(found[0]))
        if not 4 <= len(word) <= 40 or word in FILLERS or any(k.startswith(word) for k in known):
            return found[0]
        close = sorted((each for each in known if _is_near_miss(word, each)), key=len)
        # "sheldon" and "sheldons" are one guess, but two different words are no clear one.
        if not close or not all(each.startswith(close[0]) for each in close):
            return found[0]
        return corrections.setdefault(found[0], close[0])

    return re.sub(r"[\w'’]+", correct, typed), corrections


def _is_near_miss(word: str, known: str) -> bool:
    # Two swapped letters cost a short word more of its likeness than they should.
    needed = 0.75 if sorted(word) == sorted(known) else 0.82
    return difflib.SequenceMatcher(None, word, known).ratio() >= needed
