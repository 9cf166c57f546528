"""The story so far, with the chat in its place."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.events import Resize

from clueless.v1.edition_pb2 import Card
from clueless_client.presenter.narration import Line, Tone
from clueless_client.tui import palette
from clueless_client.tui.widgets.page import Page

_STYLES = {
    Tone.SECRET: palette.SECRET,
    Tone.IMPORTANT: palette.ACCENT,
    Tone.TABLE: palette.FAINT,
    Tone.CHAT: palette.CHAT,
    Tone.TEAM: palette.CHAT + palette.STRONG,
}
_INDENT = "  "


class Story(Page):
    """Follows the latest line, unless the reader has scrolled back."""

    DEFAULT_CSS = """
    Story {
        height: 1fr;
        overflow-x: hidden;
        scrollbar-gutter: stable;
        border-top: solid $border-blurred;
        border-title-color: $text-muted;
        padding: 0 0 0 1;
    }
    """

    def __init__(self, title: str = "Story") -> None:
        super().__init__()
        self.border_title = Text(title)
        self._story: Sequence[Line] = ()
        self._cards: Mapping[str, Card] = {}
        self._rows: list[Text] = []
        self._lines_shown = 0
        self._width = 0
        self._following = True

    def show(self, story: Sequence[Line], cards: Mapping[str, Card]) -> None:
        """Shows the story.

        It may be longer or shorter than last time, but must begin the same way.
        """
        self._story, self._cards = story, cards
        width = self.size.width - 1
        if width <= len(_INDENT) + 1 or (width, len(story)) == (self._width, self._lines_shown):
            return
        if width != self._width or len(story) < self._lines_shown:
            self._rows, self._lines_shown, self._width = [], 0, width
            self._following = True
        for line in story[self._lines_shown :]:
            self._rows += self._wrapped(line)
        self._lines_shown = len(story)
        self.show_lines(self._rows, width)
        self._follow()

    def _wrapped(self, line: Line) -> list[Text]:
        style, indent = _STYLES.get(line.tone, palette.PLAIN), _INDENT
        if line.tone is Tone.TURN:
            style, indent = palette.colour_of(self._cards.get(line.seat, Card())), ""
            style += palette.STRONG
        text = Text(line.text, style)
        if len(indent) + text.cell_len <= self._width:
            return [Text.assemble(indent, text)]
        # Wrapped rows are indented further, so that chat cannot imitate a line of the story.
        first, *rest = text.wrap(self.app.console, self._width - 2 * len(_INDENT))
        return [Text.assemble(indent, first), *(Text.assemble(_INDENT * 2, row) for row in rest)]

    def _follow(self) -> None:
        if self._following:
            self.scroll_end(animate=False, immediate=True, force=True, x_axis=False)
            # Textual does not move a scroll bar that appears only after the scroll.
            self.vertical_scrollbar.position = self.scroll_y

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        # Resizing also scrolls, but never upwards from the end, so only the reader stops the
        # following.
        if new_value < old_value or not self._following:
            self._following = new_value >= self.max_scroll_y

    def on_resize(self, _: Resize) -> None:
        self.show(self._story, self._cards)
        self._follow()
        self.call_after_refresh(self._follow)
