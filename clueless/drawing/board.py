"""Lays out a whole board in character cells."""

from collections import defaultdict
from collections.abc import Mapping

from clueless.drawing.canvas import Box, Canvas, Glyph, Role
from clueless.drawing.rooms import arrow, draw_doors, draw_room
from clueless.editions.text_width import width
from clueless.v1 import edition_pb2 as pb
from clueless.v1.edition_pb2 import Card, Edition, Place

#: One cell of the grid takes this many columns and rows at each scale.
_SCALES = {1: (3, 1), 2: (5, 2), 3: (7, 3)}

CELLAR_NAME = "Cellar"
_SQUARE, _HALLWAY, _DRAW_SPACE, _START, _CENTRE, _CELLAR = "·", "○", "?", "◦", "░", "╱"
_ROLES = {
    pb.PLACE_KIND_HALLWAY: Role.SQUARE,
    pb.PLACE_KIND_DRAW_SPACE: Role.DRAW_SPACE,
    pb.PLACE_KIND_START: Role.START,
}


def size(edition: Edition, scale: int = 1) -> tuple[int, int]:
    """Returns the columns and rows that the board takes at scale 1, 2 or 3."""
    across, down = _SCALES[scale]
    return edition.board.width * across, edition.board.height * down


def best_scale(edition: Edition, columns: int, rows: int) -> int:
    """Returns the largest scale that fits, or 1 if none does."""
    sizes = {scale: size(edition, scale) for scale in _SCALES}
    return max((s for s, (x, y) in sizes.items() if x <= columns and y <= rows), default=1)


def draw(
    edition: Edition, tokens: Mapping[str, str] | None = None, *, scale: int = 1, first: str = ""
) -> list[list[Glyph]]:
    """Draws the board, with a glyph for each row and column.

    `tokens` is `Position.tokens`; without it they stand at their starts. Where more share a
    square than fit, a "+" stands for the rest, and the token `first` is never among those.
    """
    board, tokens_at = edition.board, tokens_by_place(edition, tokens)
    canvas = Canvas(*size(edition, scale), _SCALES[scale])
    stepping = edition.mechanisms.movement == pb.MOVEMENT_STEP
    for place in board.places:
        if place.kind == pb.PLACE_KIND_ROOM:
            canvas.outline(place)
        elif place.kind != pb.PLACE_KIND_CENTRE:
            _draw_square(canvas, place, stepping)
    draw_doors(canvas, edition, stepping)
    if board.cellar:
        _draw_cellar(canvas, canvas.box(board.cellar))
    if stepping:
        _draw_corridors(canvas, edition)
    for place in board.places:
        cards, box = tokens_at[place.id], canvas.box(place.cells)
        if place.kind == pb.PLACE_KIND_ROOM:
            draw_room(canvas, edition, place, cards, first)
        elif place.kind == pb.PLACE_KIND_CENTRE:
            _draw_centre(canvas, place, box, cards, first)
        else:
            canvas.draw_tokens(
                box._replace(top=box.middle, bottom=box.middle), place.id, cards, first
            )
    return canvas.rows


def tokens_by_place(edition: Edition, tokens: Mapping[str, str] | None) -> dict[str, list[Card]]:
    tokens = edition.board.starts if tokens is None else tokens
    tokens_at: dict[str, list[Card]] = defaultdict(list)
    for card in edition.cards:
        if card.id in tokens:
            tokens_at[tokens[card.id]].append(card)
    return tokens_at


def lines(
    edition: Edition, tokens: Mapping[str, str] | None = None, *, scale: int = 1, first: str = ""
) -> list[str]:
    """Draws the board as plain text."""
    rows = draw(edition, tokens, scale=scale, first=first)
    return ["".join(glyph.char for glyph in row).rstrip() for row in rows]


def legend(edition: Edition) -> list[tuple[str, str]]:
    """Lists each mark on this board with its meaning, beginning with the tokens."""
    board = edition.board
    entries = [(card.symbol, card.short_name) for card in edition.cards if card.id in board.starts]
    kinds = {place.kind for place in board.places}
    stepping = edition.mechanisms.movement == pb.MOVEMENT_STEP
    marks = {
        pb.PLACE_KIND_HALLWAY: (_HALLWAY if stepping else _SQUARE, "hallway"),
        pb.PLACE_KIND_START: (_START, "starting square"),
        pb.PLACE_KIND_DRAW_SPACE: (_DRAW_SPACE, edition.words.draw_space),
        pb.PLACE_KIND_CENTRE: (_CENTRE, "centre"),
    }
    entries += [mark for kind, mark in marks.items() if kind in kinds]
    if board.cellar:
        entries.append((_CELLAR, "cellar, which nobody enters"))
    places = {place.id: place for place in board.places}
    arrows = {arrow(place, places[end]) for place in board.places for end in place.passages}
    if arrows:
        entries.append(("".join(sorted(arrows)), "secret passage"))
    if any(place.joins for place in board.places):
        entries.append(("=", "joining rooms"))
    return entries


def _draw_square(canvas: Canvas, place: Place, stepping: bool) -> None:
    box, role = canvas.box(place.cells), _ROLES[place.kind]
    marks = {
        Role.SQUARE: _HALLWAY if stepping else _SQUARE,
        Role.DRAW_SPACE: _DRAW_SPACE,
        Role.START: _START,
    }
    canvas.fill(box, Glyph(" ", role, place.id))
    canvas.rows[box.middle][box.centre] = Glyph(marks[role], role, place.id)


def _draw_corridors(canvas: Canvas, edition: Edition) -> None:
    """Draws a line from each square's mark towards every door and square that it leads to."""
    places = edition.board.places
    squares = {
        (p.cells[0].x, p.cells[0].y): p
        for p in places
        if p.kind in (pb.PLACE_KIND_HALLWAY, pb.PLACE_KIND_DRAW_SPACE)
    }
    links = {((d.outside.x, d.outside.y), (d.inside.x, d.inside.y)) for d in edition.board.doors}
    for (x, y), place in squares.items():
        box = canvas.box(place.cells)
        arms = {
            (x - 1, y): (
                box._replace(right=box.centre - 1, top=box.middle, bottom=box.middle),
                "─",
            ),
            (x + 1, y): (box._replace(left=box.centre + 1, top=box.middle, bottom=box.middle), "─"),
            (x, y - 1): (Box(box.centre, box.top, box.centre, box.middle - 1), "│"),
            (x, y + 1): (Box(box.centre, box.middle + 1, box.centre, box.bottom), "│"),
        }
        for beside, (arm, line) in arms.items():
            if beside in squares or ((x, y), beside) in links:
                canvas.fill(arm, Glyph(line, _ROLES[place.kind], place.id))


def _draw_cellar(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, Glyph(_CELLAR, Role.CELLAR))
    if width(label := f" {CELLAR_NAME} ") <= box.width:
        canvas.write(box._replace(top=box.middle), label, Role.NAME, "")


def _draw_centre(canvas: Canvas, place: Place, box: Box, cards: list[Card], first: str) -> None:
    canvas.fill(box, Glyph(_CENTRE, Role.CENTRE, place.id))
    label = f" {place.name.capitalize()} "
    if box.height >= 3 and width(label) <= box.width:
        top = box.top + (box.height - 3) // 2
        canvas.write(box._replace(top=top), label, Role.NAME, place.id)
        box = box._replace(top=top + 1)
    canvas.draw_tokens(box, place.id, cards, first, gap=Glyph(" ", Role.CENTRE, place.id))
