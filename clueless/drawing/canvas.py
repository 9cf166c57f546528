"""A canvas is the grid of glyphs on which a board is drawn."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from clueless.drawing.shapes import largest_block, points_of, walls
from clueless.editions.text_width import clipped, split_columns, width
from clueless.v1.edition_pb2 import Card, Cell, Place


class Role(StrEnum):
    """A role says what a glyph is part of, so that a client can choose its style."""

    BLANK = "blank"
    WALL = "wall"
    ROOM = "room"
    NAME = "name"
    DOOR = "door"
    PASSAGE = "passage"
    SQUARE = "square"
    DRAW_SPACE = "draw-space"
    START = "start"
    CENTRE = "centre"
    CELLAR = "cellar"
    TOKEN = "token"


class Glyph(NamedTuple):
    """A glyph fills one column of one row."""

    #: This is empty in the column after a double-width character.
    char: str
    role: Role
    #: This is the id of the place that the glyph belongs to. A room's walls belong to the room.
    place: str = ""
    #: A token has its card's id here. The "+" that stands for tokens that do not fit has none.
    token: str = ""


class Box(NamedTuple):
    """A box is a rectangle of glyphs that includes all four edges."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left + 1

    @property
    def height(self) -> int:
        return self.bottom - self.top + 1

    @property
    def centre(self) -> int:
        return (self.left + self.right) // 2

    @property
    def middle(self) -> int:
        return (self.top + self.bottom) // 2

    @property
    def inside(self) -> "Box":
        return Box(self.left + 1, self.top + 1, self.right - 1, self.bottom - 1)


class Canvas:
    def __init__(self, columns: int, rows: int, cell_size: tuple[int, int]) -> None:
        self.rows = [[Glyph(" ", Role.BLANK)] * columns for _ in range(rows)]
        self._cell_size = cell_size

    def box(self, cells: Sequence[Cell]) -> Box:
        """Returns the box that these cells of the grid cover."""
        across, down = self._cell_size
        xs, ys = [cell.x for cell in cells], [cell.y for cell in cells]
        return Box(
            min(xs) * across, min(ys) * down, (max(xs) + 1) * across - 1, (max(ys) + 1) * down - 1
        )

    def fill(self, box: Box, glyph: Glyph) -> None:
        for y in range(box.top, box.bottom + 1):
            self.rows[y][box.left : box.right + 1] = [glyph] * box.width

    def floor(self, room: Place) -> Box:
        """Returns the largest box within a room's walls."""
        return self.box(largest_block(points_of(room.cells))).inside

    def outline(self, room: Place) -> None:
        for (x, y), char in walls(points_of(room.cells), *self._cell_size).items():
            self.rows[y][x] = Glyph(char, Role.ROOM if char == " " else Role.WALL, room.id)

    def write(self, box: Box, text: str, role: Role, place: str) -> None:
        """Centres as much of the text as fits on the box's top row."""
        if width(text) > box.width:
            text = clipped(text, box.width)
        self._centre(box, box.top, [Glyph(char, role, place) for char in split_columns(text)])

    def draw_tokens(
        self, box: Box, place: str, cards: Sequence[Card], first: str, gap: Glyph | None = None
    ) -> None:
        """Draws tokens in a box: spaced if they fit, else close together, else as many as fit."""
        rows = arrange(cards, box, 1)
        spacing = 1 if rows else 0
        rows = rows or arrange(cards, box, 0)
        shown = sorted(cards, key=lambda card: card.id != first)
        while shown and not rows:
            shown.pop()
            rows = arrange([*shown, Card(symbol="+")], box, 0)
        for y, row in enumerate(rows, box.top):
            glyphs: list[Glyph] = []
            for card in row:
                if glyphs and spacing:
                    glyphs.append(gap or self.rows[y][box.left]._replace(char=" "))
                glyphs += [
                    Glyph(char, Role.TOKEN, place, card.id) for char in split_columns(card.symbol)
                ]
            self._centre(box, y, glyphs)

    def _centre(self, box: Box, y: int, glyphs: list[Glyph]) -> None:
        left = box.left + (box.width - len(glyphs)) // 2
        self.rows[y][left : left + len(glyphs)] = glyphs


def arrange(cards: Sequence[Card], box: Box, spacing: int) -> list[Sequence[Card]]:
    """Splits the tokens into as few even rows as fit the box, or none if they cannot fit."""
    for count in range(1, min(box.height, len(cards)) + 1):
        each = -(-len(cards) // count)
        rows = [cards[start : start + each] for start in range(0, len(cards), each)]
        if all(sum(width(c.symbol) + spacing for c in row) - spacing <= box.width for row in rows):
            return rows
    return []
