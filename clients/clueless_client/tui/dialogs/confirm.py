"""Asks before something that cannot be undone."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.text import TextLabel


class Confirm(Dialog[bool]):
    """Asks yes or no. Only y confirms, since Enter is easily pressed once too often in a picker."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("y", "yes"), Binding("n", "cancel")]
    CANCEL = "No"

    def __init__(self, heading: str, question: Text | str, yes: str = "Yes") -> None:
        super().__init__(heading)
        self._question = question
        self._yes = yes

    def body(self) -> ComposeResult:
        yield TextLabel(self._question)

    def keys(self) -> list[Key]:
        return [Key("y", self._yes, self.action_yes)]

    def action_yes(self) -> None:
        self.answer(True)
