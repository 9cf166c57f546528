"""Keeps columns straight where terminals disagree about an emoji's width."""

import re

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_EMOJI_SELECTOR = "\ufe0f"
_WIDENED = re.compile(f"(?<!\u200d)(.){_EMOJI_SELECTOR}(?![\u200d\u20e3])")


class FixedWidthEmoji(LineFilter):
    """Replaces the emoji selector U+FE0F with padding.

    Terminals draw a heart with the selector in one column or two. With a space it always takes two.
    """

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each._replace(text=_WIDENED.sub(_padded, each.text))
            if _EMOJI_SELECTOR in each.text
            else each
            for each in segments
        ]


def _padded(found: re.Match[str]) -> str:
    return found[1] + " " * (cell_len(found[0]) - cell_len(found[1]))
