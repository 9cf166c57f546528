"""Writes an edition's rules in a few plain paragraphs, from its data and in its words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clueless.rules.refusals import accusing_place
from clueless.rules.rulebook import Rulebook
from clueless.v1 import edition_pb2 as pb
from clueless.v1.edition_pb2 import Edition

__all__ = ["Section", "summary"]


class Section(NamedTuple):
    """A section holds plain text, which has no markup and is not wrapped."""

    heading: str
    paragraphs: list[str]


def summary(edition: Edition) -> list[Section]:
    """Explains how to play this edition, in the order in which a newcomer needs it."""
    book, words = Rulebook(edition), edition.words
    sections = {
        "The aim": _aim(book),
        "House rules": _house_rules(book),
        "The cards": _cards(book),
        "Moving": _moving(book),
        f"Your {words.suggestion}": _suggesting(book),
        "Accusing": _accusing(book),
        "Powers": _powers(book),
        f"The {words.deck_card} deck": _deck(book),
        "Two seats": _two_seats(book),
    }
    written = (Section(heading, list(paragraphs)) for heading, paragraphs in sections.items())
    return [section for section in written if section.paragraphs]


def _names(book: Rulebook, ids: Iterable[str]) -> str:
    return ", ".join(map(book.name, ids))


def _aim(book: Rulebook) -> Iterator[str]:
    yield book.edition.story
    yield (
        f"One suspect, one {book.edition.words.weapon} and one room are sealed in an envelope. "
        "Any card that you hold or see is not among them. Be the first to name all three."
    )


def _house_rules(book: Rulebook) -> Iterator[str]:
    if phrases := book.edition.house_rules:
        yield f"At this table: {'; '.join(phrases)}. The rules below include these changes."


def _cards(book: Rulebook) -> Iterator[str]:
    mechanisms = book.edition.mechanisms
    yield f"Who: {_names(book, book.suspects)}."
    yield f"What: {_names(book, book.weapons)}."
    yield f"Where: {_names(book, book.rooms)}."
    dealing = (
        "Everyone gets the same number of cards, and any left over lie face up."
        if mechanisms.dealing == pb.DEALING_EQUAL
        else "All the cards outside the envelope are dealt, so hands may differ by one."
    )
    order = (
        "The highest roll goes first, and turns go round in the order of joining."
        if mechanisms.turn_order == pb.TURN_ORDER_ROLL
        else "Turns follow the order of the suspects above."
    )
    yield f"{dealing} {order}"


def _moving(book: Rulebook) -> Iterator[str]:
    if book.dice:
        stops = ["in a room"]
        stops += ["in the centre"] if book.centre else []
        stops += [f"on any {book.edition.words.draw_space}"] if book.draw_spaces else []
        yield (
            f"On your turn, {'' if book.must_move else 'you may '}roll "
            f"{'one die' if book.dice_count == 1 else 'two dice'} and move that many squares, "
            f"never diagonally{'' if book.retracing else ', and never onto a square twice'}. "
            f"You may stop early {' or '.join(stops)}. Entering a room ends the move, "
            "and you cannot go back into the room that you have just left."
        )
        if book.blocking:
            yield (
                "You cannot land on or pass another token, so a token outside a door shuts it. "
                "If you cannot use the whole roll, go as far as you can."
            )
    else:
        step = (
            "you must move one step, if you can."
            if book.must_move
            else "you may move one step, or stay where you are."
        )
        sharing = " A hallway holds one token, and a room any number." if book.blocking else ""
        yield f"On your turn {step}{sharing}"
    instead = "Instead of rolling, you may" if book.dice else "Your step may"
    for field, way in (("passages", "take a secret passage"), ("joins", "cross to a joining room")):
        pairs = [
            f"{book.name(room)} to {book.name(other)}"
            for index, room in enumerate(book.rooms)
            for other in getattr(book.places[room], field)
            if other in book.rooms[index:]
        ]
        if pairs:
            yield f"{instead} {way}, in either direction: {'; '.join(pairs)}."


def _suggesting(book: Rulebook) -> Iterator[str]:
    edition, words = book.edition, book.edition.words
    tokens = (
        f"The suspect's and the {words.weapon}'s tokens come"
        if book.weapons[0] in edition.board.starts
        else "The suspect's token comes"
    )
    yield (
        f"When you enter a room you {'must' if edition.mechanisms.must_suggest else 'may'} "
        f"{words.suggest}: name any suspect, any {words.weapon} and that room. "
        f"{tokens} to the room."
    )
    yield (
        "Going round the table, the first player who holds any of the three shows you one, "
        "in private. The others see only who passed and who showed."
    )
    yield (
        f"If another player's {words.suggestion} brings you to a room, you may {words.suggest} "
        f"there on your next turn without moving. You get one {words.suggestion} a turn, "
        "and cannot move after it."
    )


def _accusing(book: Rulebook) -> Iterator[str]:
    where = (
        "You may accuse from anywhere, at any point of your turn."
        if book.accuse_anywhere
        else f"You may accuse only from {accusing_place(book)}: "
        "when you arrive, or before you move."
    )
    yield (
        f"{where} Name any suspect, {book.edition.words.weapon} and room. If you are right, "
        "you win. If not, you take no more turns, but still show cards."
    )
    if book.edition.mechanisms.last_seat_wins:
        yield "If everyone else is out, you win without accusing."


def _powers(book: Rulebook) -> Iterator[str]:
    if book.powers:
        yield "A power can be used once a game, on your own turn."
    for character, power in book.powers.items():
        yield f"{book.name(character)} ({power.name}): {power.text}"


def _deck(book: Rulebook) -> Iterator[str]:
    words = book.edition.words
    if book.edition.deck:
        yield (
            f"If your move ends on any {words.draw_space} but the one where your turn began, "
            f"you may draw one {words.deck_card} and follow it. A host can leave the deck out."
        )
    for text, copies in Counter(card.text for card in book.edition.deck).items():
        yield f"{copies} × {text}"


def _two_seats(book: Rulebook) -> Iterator[str]:
    mechanisms = book.edition.mechanisms
    if count := mechanisms.face_down_with_two_seats:
        yield (
            f"With two seats, {count} of the cards {'lies' if count == 1 else 'lie'} face down"
            f"{', and there is no deck' if book.edition.deck else ''}. Whenever your rival "
            "cannot answer you, you look at one that you have not yet seen."
        )
    if mechanisms.teams:
        yield (
            "In team play there are two seats, with up to three people at each. Teammates share "
            "a token, a hand, a notepad and a private chat, and any of them may act."
        )
