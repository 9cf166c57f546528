"""Makes an edition of cards alone, since notes need no board."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from clueless import editions
from clueless.editions.labels import choose_short_names, choose_symbols
from clueless.editions.source import EditionText
from clueless.names import fold
from clueless.problem import Problem
from clueless.text import clean
from clueless.v1 import edition_pb2 as pb

KINDS = {
    "suspects": pb.CARD_KIND_SUSPECT,
    "weapons": pb.CARD_KIND_WEAPON,
    "rooms": pb.CARD_KIND_ROOM,
}
MAX_OF_A_KIND = 16
MAX_NAME = 40


class _Card(BaseModel):
    name: str
    short_name: str = ""
    aliases: list[str] = []


_SECTION = TypeAdapter[list[str] | dict[str, str | _Card]](list[str] | dict[str, str | _Card])


def with_cards(edition: pb.Edition, kind: str, names: Sequence[str]) -> pb.Edition:
    """Replaces one of the `KINDS`. A card that the edition has keeps its id and its other names."""
    known = {
        fold(name): card
        for card in edition.cards
        if card.kind == KINDS[kind]
        for name in (card.id, card.short_name, card.name)
    }
    cards = [known.get(fold(name)) or _new_card(kind, _Card(name=name)) for name in names]
    kept = [card for card in edition.cards if card.kind != KINDS[kind]]
    return _edition_of([*kept, *_counted(cards)], edition.words)


def load_cards(path: Path) -> pb.Edition:
    """Reads an edition's file, which may leave out everything but its cards."""
    try:
        values = EditionText(path).parse()
        if "board" in values:
            return editions.load(path)
    except editions.EditionError as error:
        raise Problem(str(error)) from None
    cards: list[pb.Card] = []
    for kind in KINDS:
        try:
            cards += _counted(_read_section(kind, values.get(kind)))
            edition = _edition_of(cards, editions.builtin()[editions.DEFAULT].words)
            check_distinct(edition)
        except Problem as problem:
            raise Problem(f"{path}: {kind}: {problem}") from None
    return edition


def check_distinct(edition: pb.Edition) -> None:
    taken: set[object] = set()
    for card in edition.cards:
        if taken & (keys := {card.id, fold(card.name)}):
            raise Problem(f"There are two cards called {card.name}.")
        taken |= keys


def _read_section(kind: str, value: object) -> list[pb.Card]:
    try:
        section = _SECTION.validate_python(value)
    except ValidationError:
        raise Problem("This must be a list of names, or a table of cards.") from None
    entries = section.items() if isinstance(section, dict) else (("", name) for name in section)
    return [
        _new_card(kind, _Card(name=entry) if isinstance(entry, str) else entry, id)
        for id, entry in entries
    ]


def _new_card(kind: str, card: _Card, id: str = "") -> pb.Card:
    name = " ".join(clean(card.name).split())
    if not fold(name) or len(name) > MAX_NAME:
        raise Problem(f'"{name[:60]}" cannot name a card, which takes 1 to {MAX_NAME} letters.')
    return pb.Card(
        id=id or "-".join(fold(name)),
        kind=KINDS[kind],
        name=name,
        short_name=clean(card.short_name),
        aliases=card.aliases,
    )


def _counted(cards: list[pb.Card]) -> list[pb.Card]:
    if not 2 <= len(cards) <= MAX_OF_A_KIND:
        raise Problem(f"List 2 to {MAX_OF_A_KIND} cards of a kind, not {len(cards)}.")
    return cards


def _edition_of(cards: Sequence[pb.Card], words: pb.Words) -> pb.Edition:
    edition = pb.Edition(cards=sorted(cards, key=lambda card: card.kind), words=words)
    choose_short_names(list(edition.cards))
    choose_symbols(list(edition.cards))
    return edition
