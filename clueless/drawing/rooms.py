"""Draws what is in a room and on its walls: doors, passages, its name and its tokens."""

from itertools import groupby

from clueless.drawing.canvas import Box, Canvas, Glyph, Role, arrange
from clueless.editions.text_width import width
from clueless.v1.edition_pb2 import PLACE_KIND_ROOM, Card, Edition, Place

_ARROWS = ("↖↑↗", "←·→", "↙↓↘")
# These draw a corridor meeting a wall, for each direction that the door can face.
_JUNCTIONS = {(0, -1): "┴", (0, 1): "┬", (-1, 0): "┤", (1, 0): "├"}


def arrow(origin: Place, goal: Place) -> str:
    """Returns the arrow that points from one room to another."""

    def way(here: list[int], there: list[int]) -> int:
        return 0 if max(there) < min(here) else 2 if min(there) > max(here) else 1

    across = way([cell.x for cell in origin.cells], [cell.x for cell in goal.cells])
    down = way([cell.y for cell in origin.cells], [cell.y for cell in goal.cells])
    return _ARROWS[down][across]


def draw_doors(canvas: Canvas, edition: Edition, stepping: bool) -> None:
    """Draws each door, as a junction where corridors are lines and otherwise as a gap."""
    rooms = [place for place in edition.board.places if place.kind == PLACE_KIND_ROOM]
    indoors = {(cell.x, cell.y) for room in rooms for cell in room.cells}
    for door in edition.board.doors:
        cell = canvas.box([door.inside])
        facing = dx, dy = door.outside.x - door.inside.x, door.outside.y - door.inside.y
        x = (cell.left, cell.centre, cell.right)[dx + 1]
        y = (cell.top, cell.middle, cell.bottom)[dy + 1]
        if (door.outside.x, door.outside.y) in indoors:
            mark = "="
        elif stepping:
            mark = _JUNCTIONS[facing]
        else:
            mark = " "
            for side, jamb in ((x - 1, "╴"), (x + 1, "╶")) if dy else ():
                if canvas.rows[y][side].char == "─":
                    canvas.rows[y][side] = Glyph(jamb, Role.DOOR, door.room)
        canvas.rows[y][x] = Glyph(mark, Role.DOOR, door.room)


def draw_room(canvas: Canvas, edition: Edition, room: Place, cards: list[Card], first: str) -> None:
    names = {card.id: card.short_name for card in edition.cards}
    floor, name = canvas.floor(room), names[room.id]
    top = floor.top + max(floor.height - 2, 0) // 2
    under_name = floor._replace(top=top + 1)
    crowded = cards and not arrange(cards, under_name, 1)
    # When tokens fill the room, its name moves to a wall if a long enough stretch is free.
    if crowded and (
        _write_on_wall(canvas, room, [f" {name} ", name], Role.NAME) or not under_name.height
    ):
        canvas.draw_tokens(floor, room.id, cards, first)
    else:
        canvas.write(floor._replace(top=top), name, Role.NAME, room.id)
        canvas.draw_tokens(under_name, room.id, cards, first)

    for other in edition.board.places:
        if other.id in room.passages:
            mark, label = arrow(room, other), names[other.id]
            texts = [f" {mark} {label} ", f"{mark} {label}", mark + label, f" {mark} ", mark]
            _write_on_wall(canvas, room, texts, Role.PASSAGE)


def _write_on_wall(canvas: Canvas, room: Place, texts: list[str], role: Role) -> bool:
    """Writes the first text that fits on the longest free stretch of top or bottom wall."""
    box = canvas.box(room.cells)
    stretches = []
    for y in (box.top, box.bottom):
        bare = [glyph == Glyph("─", Role.WALL, room.id) for glyph in canvas.rows[y]]
        for is_bare, run in groupby(range(box.left, box.right), bare.__getitem__):
            if is_bare:
                xs = list(run)
                stretches.append(Box(xs[0], y, xs[-1], y))
    longest = max(stretches, key=lambda stretch: stretch.width, default=None)
    for text in texts:
        if longest and width(text) <= longest.width:
            canvas.write(longest, text, role, room.id)
            return True
    return False
