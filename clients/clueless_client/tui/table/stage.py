"""What the lobby, the game and the end have in common."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget

from clueless_client.tui.dialogs.help import Glossary
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.story import Story


class StageView(Widget):
    """The middle of the table's screen. Its keys work only while the player is not typing."""

    DEFAULT_CSS = "StageView { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "page_story(-1)"),
        Binding("pagedown", "page_story(1)"),
    ]
    # The help dialog lists these keys.
    KEYS: ClassVar[Glossary] = ()

    def __init__(self, table: TableController) -> None:
        super().__init__()
        self.table = table
        self.game = table.game
        self.story = Story("Story and chat")

    def redraw(self) -> None:
        self.story.show(self.game.story, self.game.book.cards)

    def prompt(self) -> Text:
        return Text(self.game.waiting_for())

    def action_keys(self) -> list[Key]:
        """Returns what the player can do just now."""
        return []

    def view_keys(self) -> list[Key]:
        """Returns what else the player can look at."""
        return []

    @property
    def focus_target(self) -> Widget:
        return self

    def action_page_story(self, pages: int) -> None:
        rows = pages * max(1, self.story.size.height - 1)
        self.story.scroll_relative(y=rows, animate=False)
