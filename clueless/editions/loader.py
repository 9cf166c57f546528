"""Compiles a file into an `Edition`, and refuses one whose parts cannot be played together."""

from collections.abc import Iterator
from pathlib import Path

from clueless.editions import schema
from clueless.editions.board import build_board
from clueless.editions.errors import InvalidValue, Keys
from clueless.editions.grid import GRID
from clueless.editions.labels import choose_short_names, choose_symbols
from clueless.editions.schema import EditionFile, did_you_mean
from clueless.editions.source import EditionText
from clueless.v1 import edition_pb2 as pb

# A notepad's columns are named by seats' ids and by these, so no card may have one.
_RESERVED_IDS = ("envelope", "face-down", "face-up")
_SECTIONS = {
    pb.CARD_KIND_SUSPECT: "suspects",
    pb.CARD_KIND_WEAPON: "weapons",
    pb.CARD_KIND_ROOM: "rooms",
}


def load_file(path: Path) -> pb.Edition:
    source = EditionText(path)
    grid = ""
    try:
        file = schema.validate(source.parse())
        grid = file.board.grid
        return _compile(file)
    except InvalidValue as invalid:
        raise source.error_for(invalid, grid) from None


def _compile(file: EditionFile) -> pb.Edition:
    rules = file.rules
    cards = list(_cards(file))
    choose_short_names(cards)
    _check_distinct(cards)
    _check_aliases(cards)
    _check_phrases(file, cards)
    _check_movement(rules)
    choose_symbols(cards)
    edition = pb.Edition(
        id=file.id,
        title=file.title,
        story=file.story,
        words=pb.Words(**file.words.model_dump()),
        cards=cards,
        board=build_board(file),
        mechanisms=pb.Mechanisms(
            movement=pb.Movement.Value(_constant("movement", rules.movement)),
            dealing=pb.Dealing.Value(_constant("dealing", rules.dealing)),
            turn_order=pb.TurnOrder.Value(_constant("turn-order", rules.turn_order)),
            accusing=pb.Accusing.Value(_constant("accusing", rules.accusing)),
            must_suggest=rules.must_suggest,
            face_down_with_two_seats=rules.face_down_with_two_seats,
            teams=rules.teams,
            dice=rules.dice,
            blocking=rules.blocking,
            retracing=rules.retracing,
            must_move=rules.must_move,
            scatter_weapons=rules.weapon_tokens == "rooms",
            last_seat_wins=rules.last_seat_wins,
        ),
        powers=list(_powers(file)),
        deck=list(_deck(file)),
    )
    _check_ids(edition)
    _check_hands(file, len(cards) - 3)
    _check_board_suits_rules(file, edition.board)
    return edition


def _constant(enum: str, choice: str) -> str:
    return f"{enum}-{choice}".upper().replace("-", "_")


def _keys(card: pb.Card) -> Keys:
    return _SECTIONS[card.kind], card.id


def _cards(file: EditionFile) -> Iterator[pb.Card]:
    for kind, section in _SECTIONS.items():
        for id, entry in getattr(file, section).items():
            card = pb.Card(id=id, kind=kind, **entry.model_dump(exclude={"letter"}))
            card.colour = card.colour.lower()
            yield card


def _check_distinct(cards: list[pb.Card]) -> None:
    """Players name cards in any letter case, so names must differ by more than that."""
    owners: dict[tuple[str, str], pb.Card] = {}
    for card in cards:
        for field in ("id", "name", "short_name", "symbol"):
            value = getattr(card, field)
            owner = owners.setdefault(
                (field, value if field == "symbol" else value.casefold()), card
            )
            if value and owner is not card:
                cause = f'the {field} "{value}" is also that of {_SECTIONS[owner.kind]}.{owner.id}'
                raise InvalidValue(_keys(card), cause)


def _check_aliases(cards: list[pb.Card]) -> None:
    owners = {
        name.casefold(): card for card in cards for name in (card.id, card.name, card.short_name)
    }
    for card in cards:
        for alias in card.aliases:
            if (owner := owners.setdefault(alias.casefold(), card)) is not card:
                cause = f'"{alias}" already means {_SECTIONS[owner.kind]}.{owner.id}'
                raise InvalidValue((*_keys(card), "aliases"), cause)


def _check_phrases(file: EditionFile, cards: list[pb.Card]) -> None:
    for card in cards:
        if card.phrase and card.kind != pb.CARD_KIND_ROOM and not file.words.asking:
            cause = "this is used only by the sentence `asking` in [words]; write one"
            raise InvalidValue((*_keys(card), "phrase"), cause)


def _check_movement(rules: schema.Rules) -> None:
    for key in ("dice", "retracing"):
        if rules.movement != "dice" and getattr(rules, key) is not None:
            raise InvalidValue(("rules", key), 'this needs movement = "dice"')


def _effect(
    file: EditionFile, keys: Keys, entry: schema.Power | schema.DeckCard
) -> pb.Effect.ValueType:
    if entry.room and entry.effect != "go-to-room":
        raise InvalidValue((*keys, "room"), 'only the effect "go-to-room" takes a room')
    if entry.room and entry.room not in file.rooms:
        cause = f'there is no room "{entry.room}"{did_you_mean(entry.room, file.rooms)}'
        raise InvalidValue((*keys, "room"), cause)
    if entry.effect == "roll-again" and file.rules.movement != "dice":
        raise InvalidValue((*keys, "effect"), '"roll-again" needs movement = "dice"')
    if entry.effect == "roll-again" and file.rules.retracing is False:
        cause = '"roll-again" needs retracing, since a move does not say which way it went'
        raise InvalidValue((*keys, "effect"), cause)
    return pb.Effect.Value(_constant("effect", entry.effect))


def _powers(file: EditionFile) -> Iterator[pb.Power]:
    for character, power in file.powers.items():
        keys = ("powers", character)
        if character not in file.suspects:
            raise InvalidValue(
                keys, f'there is no suspect "{character}"{did_you_mean(character, file.suspects)}'
            )
        effect = _effect(file, keys, power)
        yield pb.Power(character=character, effect=effect, **power.model_dump(exclude={"effect"}))


def _deck(file: EditionFile) -> Iterator[pb.DeckCard]:
    for index, card in enumerate(file.deck):
        keys = ("deck", index)
        if card.effect == "stay-and-ask":
            cause = '"stay-and-ask" works only as a power, since no card is drawn in a room'
            raise InvalidValue((*keys, "effect"), cause)
        copy = pb.DeckCard(text=card.text, effect=_effect(file, keys, card), room=card.room)
        yield from [copy] * card.copies


def _check_ids(edition: pb.Edition) -> None:
    taken = dict.fromkeys(_RESERVED_IDS, "the notepad") | {
        place.id: f"the board, for the {place.name}"
        for place in edition.board.places
        if place.kind != pb.PLACE_KIND_ROOM
    }
    for card in edition.cards:
        if card.id in taken:
            raise InvalidValue(_keys(card), f'the id "{card.id}" is used by {taken[card.id]}')


def _check_hands(file: EditionFile, dealt: int) -> None:
    """Checks that the face-down cards leave a card for each of the two hands.

    Nothing else can leave a hand empty, since every kind has at least two cards.
    """
    if dealt - file.rules.face_down_with_two_seats < 2:
        cause = f"too few cards: of the {dealt} outside the envelope, each hand needs one"
        raise InvalidValue(("rules", "face_down_with_two_seats"), cause)


def _check_board_suits_rules(file: EditionFile, board: pb.Board) -> None:
    cells = {place.kind: place.cells[0] for place in reversed(board.places)}
    if file.rules.accusing == "centre" and pb.PLACE_KIND_CENTRE not in cells:
        raise InvalidValue(("rules", "accusing"), "the board has no centre; draw one with @")
    draw_space = cells.get(pb.PLACE_KIND_DRAW_SPACE)
    if file.deck and draw_space is None:
        raise InvalidValue(
            ("deck",), "the board has nowhere to draw these cards; mark a square with *"
        )
    if draw_space is not None and not file.deck:
        raise InvalidValue(
            GRID, "there is no [[deck]] to draw from here", (draw_space.x, draw_space.y)
        )
