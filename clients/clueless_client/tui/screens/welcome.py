"""The one question that a first-time player is asked."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widgets import Input

from clueless.refusal import Refused
from clueless.table.text import read_name
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.logo import Logo
from clueless_client.tui.widgets.text import TextLabel, line_input


class WelcomeScreen(BaseScreen[str]):
    DEFAULT_CSS = """
    WelcomeScreen { align: center middle; }
    WelcomeScreen VerticalGroup { width: 40; }
    WelcomeScreen VerticalGroup > * { margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "app.quit")]

    def compose(self) -> ComposeResult:
        yield VerticalGroup(
            Logo(),
            TextLabel("What should the other players call you?"),
            line_input(32, hint="Your name"),
            KeyBar(Key("Enter", "Go on", self.on_input_submitted), Key("Esc", "Quit", self.finish)),
        )

    def on_input_submitted(self) -> None:
        # The server's rule is applied here, because the name is saved before any server sees it.
        try:
            self.finish(read_name(self.query_one(Input).value))
        except Refused as refused:
            self.show_error(refused)
