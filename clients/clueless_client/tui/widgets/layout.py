"""How a window is shared between the board, the panel beside it and the story."""

from typing import NamedTuple

from textual.geometry import Size

from clueless import drawing
from clueless.v1.edition_pb2 import Edition
from clueless_client.tui.widgets import summary

# The title, the prompt and the keys take this many rows.
_FRAME_ROWS = 4
# The hand and the story take at least this many rows. In a wide window the clues add to them.
_LEAST_STORY = 5
_GRID_COLUMNS = (44, 60)
_WIDE = Size(96, 30)
_TALL = 40


class Layout(NamedTuple):
    # In a wide window the side panel runs the whole height, and holds the full notepad.
    wide: bool
    # In a tall window the side panel holds the players and the hand too.
    tall: bool
    scale: int
    side_columns: int
    board_rows: int
    # If the board does not fit, the picture of the whole of it takes this many rows.
    overview_rows: int


def lay_out(edition: Edition, window: Size, clue_rows: int = 0) -> Layout:
    wide = window.width >= _WIDE.width and window.height >= _WIDE.height
    side = _GRID_COLUMNS[0] if wide else summary.WIDTH
    lower = _LEAST_STORY + clue_rows + bool(clue_rows) if wide else max(_LEAST_STORY, clue_rows)
    rows = max(window.height - _FRAME_ROWS - lower, 5)
    scale = drawing.best_scale(edition, window.width - side - 2, rows)
    width, height = drawing.size(edition, scale)
    if wide:
        side = max(side, min(_GRID_COLUMNS[1], window.width - width - 2))
    fits = width < window.width - side and height <= rows
    height = min(max(height, summary.HEIGHT), rows)
    whole = (
        0 if fits else min(max(drawing.overview_rows(edition), height), window.height - _FRAME_ROWS)
    )
    return Layout(wide, wide and window.height >= _TALL, scale, side, height, whole)
