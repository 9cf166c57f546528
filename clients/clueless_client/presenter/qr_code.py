"""Draws a link as a QR code in character cells, two modules to a cell."""

from itertools import zip_longest

import segno
from rich.style import Style
from rich.text import Text

from clueless_client.connection.links import opens_elsewhere

# These are fixed colours, unlike the first sixteen, which a terminal's theme redefines.
_COLOURS = {1: "color(16)", 0: "color(231)"}
# The standard asks for a margin of four modules. Phones manage with two.
_MARGINS = (4, 3, 2)
_LONGEST_LINK = 300


def qr_code(link: str, columns: int, rows: int) -> Text | None:
    """Returns the code, dark on light, unless it does not fit or no phone could open the link."""
    if not opens_elsewhere(link) or len(link) > _LONGEST_LINK:
        return None
    code = segno.make_qr(link, error="L")
    for margin in _MARGINS:
        if code.symbol_size(border=margin)[0] <= min(columns, rows * 2):
            modules = [list(row) for row in code.matrix_iter(border=margin)]
            pairs = zip_longest(modules[::2], modules[1::2], fillvalue=[0] * len(modules))
            return Text("\n", no_wrap=True).join(_line(*pair) for pair in pairs)
    return None


def _line(upper: list[int], lower: list[int]) -> Text:
    line = Text()
    for top, bottom in zip(upper, lower, strict=True):
        # A background fills its whole cell, even where a terminal spaces its lines apart.
        style = Style(color=_COLOURS[bottom], bgcolor=_COLOURS[top])
        line.append(" " if top == bottom else "▄", style)
    return line
