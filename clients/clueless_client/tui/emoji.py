"""Keeping columns straight where terminals disagree about an emoji's width."""

import re

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_WIDENER = "\ufe0f"
_WIDENED = re.compile(f"(?<!\u200d)(.){_WIDENER}(?![\u200d\u20e3])")


class SteadyEmoji(LineFilter):
    """A heart with U+FE0F after it takes one column or two. With a space it takes two anywhere."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each._replace(text=_WIDENED.sub(_padded, each.text)) if _WIDENER in each.text else each
            for each in segments
        ]


def _padded(found: re.Match[str]) -> str:
    return found[1] + " " * (cell_len(found[0]) - cell_len(found[1]))
