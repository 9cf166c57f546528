"""The notepad in brief, for a small window: each card, and where it is."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from clueless_client.tui import palette
from clueless_client.tui.marks import Marks
from clueless_client.tui.widgets.page import Page

WIDTH, HEIGHT = 31, 15
_SIGN = 2


class Summary(Page):
    def show(self, marks: Marks) -> None:
        suspects, weapons, rooms = marks.kinds()
        left = [*_section(marks, *suspects), (Text(), Text()), *_section(marks, *weapons)]
        right = _section(marks, *rooms)
        # A scroll bar takes a column.
        room = WIDTH - 2 * (_SIGN + 1) - 1 - (max(len(left), len(right)) > HEIGHT)
        second = min(max(name.cell_len for name, _ in right), room // 2)
        first = min(max(name.cell_len for name, _ in left), room - second)
        gap = " " * (room - first - second + 1)
        self.show_lines(
            [
                Text.assemble(_entry(one, first), gap, _entry(other, second))
                for one, other in zip_longest(left, right, fillvalue=(Text(), Text()))
            ]
        )


def _section(marks: Marks, kind: str, cards: Sequence[str]) -> list[tuple[Text, Text]]:
    heading = (Text(kind, palette.ACCENT), Text("%" if marks.full else "", palette.FAINT))
    return [heading, *((marks.label(card), marks.sign(card)) for card in cards)]


def _entry(entry: tuple[Text, Text], width: int) -> Text:
    name, sign = entry
    sign = palette.fitted(Text.assemble(" " * (_SIGN - sign.cell_len), sign), _SIGN)
    return Text.assemble(palette.fitted(name, width), " ", sign)
