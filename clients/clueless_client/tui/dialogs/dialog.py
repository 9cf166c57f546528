"""What every dialog shares: a titled box, a row of keys, and Esc."""

from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from clueless_client.presenter.text import clean
from clueless_client.tui.widgets.keys import Key, KeyBar

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """The base class of dialogs. The answer is None if the dialog was closed without one."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 45%; }
    Dialog > #box {
        width: 64;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        background: $background;
        border: round $primary;
        border-title-style: bold;
    }
    Dialog > #box > KeyBar { margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]
    CANCEL = "Cancel"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def body(self) -> ComposeResult:
        yield from ()

    def keys(self) -> list[Key]:
        return []

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Text(clean(self.heading))
            yield from self.body()
            yield KeyBar(*self.keys(), Key("Esc", self.CANCEL, self.action_cancel))

    def answer(self, answer: Answer | None) -> None:
        # A second Enter may already be on its way, and would close the screen beneath.
        if self.is_active:
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.answer(None)
