"""Makes up the short names and symbols that an edition's file leaves out."""

from collections import Counter
from string import ascii_letters

from clueless.editions.schema import SHORT_NAME_COLUMNS
from clueless.editions.text_width import clipped, width
from clueless.v1 import edition_pb2 as pb

# fmt: off
_TITLES = frozenset({
    "admiral", "captain", "chef", "colonel", "count", "countess", "dame", "doctor", "dr", "duchess",
    "duke", "father", "general", "inspector", "judge", "lady", "lord", "madam", "madame", "major",
    "mayor", "miss", "monsieur", "mr", "mrs", "ms", "mx", "nurse", "prof", "professor", "rev",
    "reverend", "sergeant", "sir", "sister", "the",
})
# fmt: on
_LINKING_WORDS = frozenset({"a", "and", "at", "in", "of", "on", "the", "with", "&"})


def choose_short_names(cards: list[pb.Card]) -> None:
    """Shortens names by whole words, or else by letters if the words would name another card."""
    by_letters = [card.short_name or clipped(card.name, SHORT_NAME_COLUMNS) for card in cards]
    by_words = [card.short_name or _shortened(card) for card in cards]
    owners = Counter(
        label
        for card, *labels in zip(cards, by_letters, by_words, strict=True)
        for label in {each.casefold() for each in (card.id, card.name, *labels)}
    )
    for card, letters, words in zip(cards, by_letters, by_words, strict=True):
        card.short_name = words if owners[words.casefold()] == 1 else letters


def choose_symbols(cards: list[pb.Card]) -> None:
    """Gives a symbol to each token without one: capitals for suspects, small for weapons."""
    taken = {card.symbol for card in cards}
    suspects = [card for card in cards if card.kind == pb.CARD_KIND_SUSPECT]
    initials = Counter(_letters(card)[:1] for card in suspects)
    for card in cards:
        if card.symbol or card.kind == pb.CARD_KIND_ROOM:
            continue
        name = _letters(card)
        one, two = [name[:1]], [name[0] + char for char in name[1:]]
        # "P" alone would not say whether it is Peacock or Plum.
        shared = card in suspects and initials[name[:1]] > 1
        choices = [*(two + one if shared else one + two), *ascii_letters]
        card.symbol = next(c for c in choices if c not in taken and 1 <= width(c) <= 2)
        taken.add(card.symbol)


def _letters(card: pb.Card) -> str:
    name = "".join(filter(str.isalnum, "".join(_words(card, card.short_name))))
    return name.capitalize() if card.kind == pb.CARD_KIND_SUSPECT else name.lower()


def _words(card: pb.Card, name: str) -> list[str]:
    """Returns a name's words, without a suspect's titles or anything's leading "The"."""
    skipped = _TITLES if card.kind == pb.CARD_KIND_SUSPECT else {"the"}
    words = name.split()
    while len(words) > 1 and words[0].casefold().removesuffix(".") in skipped:
        del words[0]
    return words


def _shortened(card: pb.Card) -> str:
    words = _words(card, card.name)
    while len(words) > 1 and (
        width(" ".join(words)) > SHORT_NAME_COLUMNS or words[-1] in _LINKING_WORDS
    ):
        del words[-1]
    return clipped(" ".join(words), SHORT_NAME_COLUMNS)
