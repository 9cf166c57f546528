"""How a window is shared between the board, the panel beside it and the story."""

from typing import NamedTuple

from textual.geometry import Size

from clueless import drawing
from clueless.v1.edition_pb2 import Edition
from clueless_client.tui.widgets import summary

# The title, the prompt and the keys take this many rows.
_FRAME_ROWS = 4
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


def lay_out(edition: Edition, window: Size) -> Layout:
    wide = window.width >= _WIDE.width and window.height >= _WIDE.height
    side = _GRID_COLUMNS[0] if wide else summary.WIDTH
    rows = max(window.height - _FRAME_ROWS - _LEAST_STORY, 5)
    scale = drawing.best_scale(edition, window.width - side - 2, rows)
    width, height = drawing.size(edition, scale)
    if wide:
        side = max(side, min(_GRID_COLUMNS[1], window.width - width - 2))
    # A board that is too wide gets a scroll bar beneath it.
    height += width > window.width - side - 1
    height = min(max(height, summary.HEIGHT), rows)
    return Layout(wide, wide and window.height >= _TALL, scale, side, height)
