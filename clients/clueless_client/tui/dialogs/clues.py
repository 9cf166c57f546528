"""Every suggestion of the game."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from clueless_client.presenter.notepad import HAS, LACKS
from clueless_client.presenter.text import capital
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.marks import Marks
from clueless_client.tui.widgets.clues import Clues
from clueless_client.tui.widgets.keys import Key


class AllClues(Dialog[None]):
    DEFAULT_CSS = """
    AllClues > #box { width: 96; height: 100%; max-height: 38; }
    AllClues Clues { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-15)"),
        Binding("pagedown", "scroll(15)"),
        Binding("u,q", "cancel"),
    ]
    CANCEL = "Close"

    def __init__(self, marks: Marks) -> None:
        super().__init__(f"{capital(marks.game.words.suggestion)}s, by turn")
        self.clues = Clues(marks, whole=True)

    def body(self) -> ComposeResult:
        yield self.clues

    def keys(self) -> list[Key]:
        return [Key("?", "asked"), Key(LACKS, "passed"), Key(HAS, "showed"), Key("↑↓", "Scroll")]

    def action_scroll(self, rows: int) -> None:
        self.clues.scroll_relative(y=rows, animate=False)
