"""The line in which a player types to the table, or to their team."""

from dataclasses import dataclass
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input

from clueless_client.tui.widgets.text import TextLabel, line_input

_MAX_LENGTH = 500


class ChatLine(Horizontal):
    """The chat line keeps the focus until it is closed, whatever happens in the game meanwhile."""

    DEFAULT_CSS = """
    ChatLine { height: 1; display: none; padding: 0 1; }
    ChatLine > TextLabel { width: auto; color: $secondary; text-style: bold; padding-right: 1; }
    ChatLine > Input { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("tab,shift+tab", "stay"),
    ]

    @dataclass
    class Said(Message):
        text: str
        to_team: bool

    class Closed(Message):
        """The player has closed the chat line."""

    def __init__(self) -> None:
        super().__init__()
        self._label = TextLabel()
        self.input = line_input(_MAX_LENGTH, hint="Enter sends, Esc goes back to the game")
        self._to_team = False

    def compose(self) -> ComposeResult:
        yield self._label
        yield self.input

    def open(self, *, to_team: bool) -> None:
        self._to_team = to_team
        self._label.show("To your team:" if to_team else "To the table:")
        self.display = True
        self.screen.set_focus(self.input)

    def restore(self, text: str) -> None:
        """Gives back a message that could not be sent."""
        if not self.input.value:
            self.input.insert_text_at_cursor(text)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if text := event.value.strip():
            self.input.clear()
            self.post_message(self.Said(text, self._to_team))
        else:
            self.action_close()

    def action_close(self) -> None:
        self.post_message(self.Closed())

    def action_stay(self) -> None:
        """Ignores Tab, so that the rest of a message is not taken as keys for the game."""
