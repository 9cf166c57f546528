"""Lines that are already laid out, which scroll when they do not fit."""

from collections.abc import Sequence

from rich.text import Text
from textual.events import MouseEvent
from textual.geometry import Offset, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class Page(ScrollView, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = "Page { overflow: auto auto; }"
    ALLOW_SELECT = False
    CENTRED = False

    _lines: Sequence[Text] = ()

    def show_lines(self, lines: Sequence[Text], width: int | None = None) -> None:
        self._lines = lines
        if width is None:
            width = max((line.cell_len for line in lines), default=0)
        self.virtual_size = Size(width, len(lines))
        self.refresh()

    def pointed_at(self, event: MouseEvent) -> Offset | None:
        """Returns the column and line under the mouse."""
        offset = event.get_content_offset(self)
        return None if offset is None else offset + self.corner

    @property
    def corner(self) -> Offset:
        """The column and line at the top left, which are negative where there is a margin."""
        if not self.CENTRED:
            return self.scroll_offset
        spare = self.size - self.virtual_size
        return self.scroll_offset - Offset(spare.width // 2, spare.height // 2)

    def render_line(self, y: int) -> Strip:
        left, top = self.corner
        width, style = self.size.width, self.rich_style
        if not 0 <= top + y < len(self._lines):
            return Strip.blank(width, style)
        line = Text.assemble(" " * -left, self._lines[top + y])
        strip = Strip(line.render(self.app.console)).apply_style(style)
        return strip.crop_extend(max(left, 0), max(left, 0) + width, style)
