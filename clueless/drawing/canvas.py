"""The sheet of glyphs that a board is drawn on."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from clueless.editions.lettering import clipped, letters, width
from clueless.v1.edition_pb2 import Card, Cell, Place


class Role(StrEnum):
    """What a glyph is part of, for a client to choose its style by."""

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
    TOKEN = "token"


class Glyph(NamedTuple):
    """One column of one row."""

    #: Empty in the column after a double-width character.
    char: str
    role: Role
    #: The id of the place that it belongs to; a room's walls belong to the room.
    place: str = ""
    #: For a token, its card's id. Empty on the "+" that stands for tokens that do not fit.
    token: str = ""


class Box(NamedTuple):
    """A rectangle of glyphs, including all four edges."""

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
        """The glyphs that these cells of the grid cover."""
        across, down = self._cell_size
        xs, ys = [cell.x for cell in cells], [cell.y for cell in cells]
        return Box(
            min(xs) * across, min(ys) * down, (max(xs) + 1) * across - 1, (max(ys) + 1) * down - 1
        )

    def fill(self, box: Box, glyph: Glyph) -> None:
        for y in range(box.top, box.bottom + 1):
            self.rows[y][box.left : box.right + 1] = [glyph] * box.width

    def outline(self, room: Place) -> None:
        box = self.box(room.cells)
        self.fill(box, Glyph("│", Role.WALL, room.id))
        self.fill(box.inside, Glyph(" ", Role.ROOM, room.id))
        for y, (left, right) in ((box.top, "╭╮"), (box.bottom, "╰╯")):
            wall = left + "─" * box.inside.width + right
            self.write(box._replace(top=y), wall, Role.WALL, room.id)

    def write(self, box: Box, text: str, role: Role, place: str) -> None:
        """Centre as much of the text as fits on the box's top row."""
        if width(text) > box.width:
            text = clipped(text, box.width)
        self._centre(box, box.top, [Glyph(char, role, place) for char in letters(text)])

    def stand(
        self, box: Box, place: str, cards: Sequence[Card], first: str, gap: Glyph | None = None
    ) -> None:
        """Put tokens in a box: apart if there is space, else close up, else as many as fit."""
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
                glyphs += [Glyph(char, Role.TOKEN, place, card.id) for char in letters(card.symbol)]
            self._centre(box, y, glyphs)

    def _centre(self, box: Box, y: int, glyphs: list[Glyph]) -> None:
        left = box.left + (box.width - len(glyphs)) // 2
        self.rows[y][left : left + len(glyphs)] = glyphs


def arrange(cards: Sequence[Card], box: Box, spacing: int) -> list[Sequence[Card]]:
    """The tokens in as few even rows as will fit the box; no rows if they cannot fit."""
    for count in range(1, min(box.height, len(cards)) + 1):
        each = -(-len(cards) // count)
        rows = [cards[start : start + each] for start in range(0, len(cards), each)]
        if all(sum(width(c.symbol) + spacing for c in row) - spacing <= box.width for row in rows):
            return rows
    return []
