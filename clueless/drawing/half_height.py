"""Lays out a board at half height, so that a small window can show the whole of a large one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from clueless.drawing.board import CELLAR_NAME, tokens_by_place
from clueless.drawing.canvas import Box, Canvas, Glyph, Role
from clueless.drawing.shapes import largest_block, points_of
from clueless.editions.text_width import width
from clueless.v1 import edition_pb2 as pb
from clueless.v1.edition_pb2 import Card, Cell, Edition

_ROLES = {
    pb.PLACE_KIND_ROOM: Role.ROOM,
    pb.PLACE_KIND_HALLWAY: Role.SQUARE,
    pb.PLACE_KIND_START: Role.START,
    pb.PLACE_KIND_CENTRE: Role.CENTRE,
    pb.PLACE_KIND_DRAW_SPACE: Role.DRAW_SPACE,
}
_BLANK = Glyph(" ", Role.BLANK)


class Tile(NamedTuple):
    """A tile fills one column of one row. It shows two cells, unless text covers them."""

    upper: Glyph
    lower: Glyph
    text: Glyph | None


def overview_rows(edition: Edition) -> int:
    return (edition.board.height + 1) // 2


def overview(
    edition: Edition, tokens: Mapping[str, str], columns: int, *, first: str = ""
) -> list[list[Tile]]:
    """Draws the board with two columns for each cell if `columns` allows, and otherwise one."""
    board = edition.board
    across = 2 if 2 * board.width <= columns else 1
    cells = {(cell.x, cell.y): Glyph(" ", Role.CELLAR) for cell in board.cellar}
    for place in board.places:
        cells |= dict.fromkeys(points_of(place.cells), Glyph(" ", _ROLES[place.kind], place.id))
    for door in board.doors:
        cells[door.inside.x, door.inside.y] = Glyph(" ", Role.DOOR, door.room)
    return [
        [
            Tile(
                cells.get((x // across, 2 * y), _BLANK),
                cells.get((x // across, 2 * y + 1), _BLANK),
                None if glyph.role is Role.BLANK else glyph,
            )
            for x, glyph in enumerate(row)
        ]
        for y, row in enumerate(_text(edition, tokens, across, first).rows)
    ]


def _text(edition: Edition, tokens: Mapping[str, str], across: int, first: str) -> Canvas:
    """Writes the rooms' names and the tokens."""
    board, tokens_at = edition.board, tokens_by_place(edition, tokens)
    canvas = Canvas(board.width * across, overview_rows(edition), (across, 1))
    names = {card.id: card.short_name for card in edition.cards}

    def box_of(cells: Sequence[Cell]) -> Box:
        box = canvas.box(largest_block(points_of(cells)))
        if box.height < 3:
            return box._replace(top=box.top // 2, bottom=box.top // 2)
        return box._replace(top=(box.top + 1) // 2, bottom=(box.bottom - 1) // 2)

    if board.cellar:
        box = box_of(board.cellar)
        canvas.write(box._replace(top=box.middle), CELLAR_NAME, Role.CELLAR, "")
    # Two squares, one above the other, share their tiles, and so their tokens must too.
    shared: dict[Box, tuple[str, list[Card]]] = {}
    for place in board.places:
        cards = tokens_at[place.id]
        if place.kind == pb.PLACE_KIND_ROOM:
            box = box_of(place.cells)
            if box.height > 1 or not cards:
                top = box.top + max(box.height - 2, 0) // 2
                canvas.write(box._replace(top=top), names[place.id], Role.NAME, place.id)
                box = box._replace(top=top + 1)
            canvas.draw_tokens(box, place.id, cards, first)
        elif cards:
            shared.setdefault(box_of(place.cells), (place.id, []))[1].extend(cards)
    for box, (id, cards) in shared.items():
        if sum(width(card.symbol) for card in cards) > box.width * box.height:
            cards = [Card(id=card.id, symbol=_initial(card)) for card in cards]
        canvas.draw_tokens(box, id, cards, first)
    return canvas


def _initial(card: Card) -> str:
    return card.symbol[0] if width(card.symbol[0]) == 1 else "•"
