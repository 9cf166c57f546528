"""Works out the shape of a room, which need not be a rectangle."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from clueless.v1.edition_pb2 import Cell

Point = tuple[int, int]

# A wall's character is found by where the wall goes on: 1 is left, 2 right, 4 up and 8 down.
_WALLS = "────│╯╰┴│╮╭┬│┤├┼"
_WAYS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def points_of(cells: Sequence[Cell]) -> frozenset[Point]:
    return frozenset((cell.x, cell.y) for cell in cells)


@lru_cache(maxsize=256)
def walls(cells: frozenset[Point], across: int, down: int) -> dict[Point, str]:
    """Returns the character for each glyph of a room: a piece of wall at its edge, or a space."""
    room = {
        (x * across + i, y * down + j) for x, y in cells for i in range(across) for j in range(down)
    }

    def goes_on(x: int, y: int, dx: int, dy: int) -> bool:
        beside = ((x + step * dx + side * dy, y + step * dy + side * dx) for step, side in sides)
        return (x + dx, y + dy) in room and not room.issuperset(beside)

    sides = list(product((0, 1), (-1, 1)))
    drawn = {}
    for x, y in room:
        links = sum(goes_on(x, y, *way) << bit for bit, way in enumerate(_WAYS))
        drawn[x, y] = _WALLS[links] if links else " "
    return drawn


@lru_cache(maxsize=256)
def largest_block(cells: frozenset[Point]) -> tuple[Cell, Cell]:
    """Returns two opposite corners of the largest rectangle, if possible 3 by 3 or more."""
    blocks = []
    for left, top in sorted(cells):
        width, bottom = len(cells), top
        while (left, bottom) in cells:
            width = next((n for n in range(width) if (left + n, bottom) not in cells), width)
            height = bottom - top + 1
            rank = (min(width, height) >= 3, width * height)
            blocks.append((rank, (left, top), (left + width - 1, bottom)))
            bottom += 1
    _, first, last = max(blocks, key=lambda block: block[0])
    return Cell(x=first[0], y=first[1]), Cell(x=last[0], y=last[1])
