"""This package draws an edition's board in character cells, for a terminal to colour.

It reads a compiled `Edition` and where the tokens are. It imports `editions` only to measure text.
"""

from clueless.drawing.board import best_scale, draw, legend, lines, size
from clueless.drawing.canvas import Glyph, Role
from clueless.drawing.half_height import Tile, overview, overview_rows

__all__ = [
    "Glyph",
    "Role",
    "Tile",
    "best_scale",
    "draw",
    "legend",
    "lines",
    "overview",
    "overview_rows",
    "size",
]
