"""A row of keys and what they do. Each can be clicked too."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.events import Click
from textual.geometry import Region, Size
from textual.widget import Widget

from clueless_client.tui import palette

_GAP = 2


class Key(NamedTuple):
    cap: str
    label: str
    press: Callable[[], object] | None = None


class KeyBar(Widget):
    """Shows keys in a row, and wraps to another line rather than split or drop one."""

    DEFAULT_CSS = "KeyBar { height: auto; }"
    ALLOW_SELECT = False

    def __init__(self, *keys: Key, id: str | None = None) -> None:
        super().__init__(id=id)
        self.keys: Sequence[Key] = keys

    def show(self, keys: Sequence[Key]) -> None:
        before, self.keys = self.keys, keys
        if [key[:2] for key in before] != [key[:2] for key in keys]:
            self.refresh(layout=True)

    def _placed(self, width: int) -> list[tuple[Region, Text, Key]]:
        placed, x, y = [], 0, 0
        for key in self.keys:
            text = Text.assemble((key.cap, palette.ACCENT), " " if key.cap else "", key.label)
            text.truncate(max(width, 1), overflow="ellipsis")
            if x and x + text.cell_len > width:
                x, y = 0, y + 1
            placed.append((Region(x, y, text.cell_len, 1), text, key))
            x += text.cell_len + _GAP
        return placed

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((region.bottom for region, _, _ in self._placed(width)), default=0)

    def render(self) -> Text:
        whole = Text(no_wrap=True)
        for region, text, _ in self._placed(self.size.width):
            whole.append(" " * _GAP if region.x else "\n" if region.y else "").append(text)
        return whole

    def on_click(self, event: Click) -> None:
        offset = event.get_content_offset(self)
        for region, _, key in self._placed(self.size.width):
            if offset is not None and key.press and region.contains_point(offset):
                key.press()
