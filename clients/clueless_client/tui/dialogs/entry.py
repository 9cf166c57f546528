"""Asks for a line or two of text."""

from collections.abc import Awaitable, Callable, Sequence

from textual import work
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input

from clueless.refusal import Refused
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem
from clueless_client.tui.dialogs.dialog import Answer, Dialog
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.text import TextLabel


class Entry(Dialog[Answer]):
    """Asks for text, which `read` turns into the answer.

    If `read` fails, the text can be edited.
    """

    DEFAULT_CSS = """
    Entry Horizontal { height: 1; margin-top: 1; }
    Entry Horizontal > TextLabel { width: 10; }
    Entry Input { width: 1fr; }
    Entry #error { display: none; margin-top: 1; color: $error; }
    """

    def __init__(
        self,
        heading: str,
        about: str,
        lines: Sequence[tuple[str, Input]],
        read: Callable[..., Awaitable[Answer]],
    ) -> None:
        super().__init__(heading)
        self._about = about
        self._lines = lines
        self._read = read
        self._error_label = TextLabel(id="error")

    def body(self) -> ComposeResult:
        yield TextLabel(self._about)
        for label, line in self._lines:
            yield Horizontal(TextLabel(label), line)
        yield self._error_label

    def keys(self) -> list[Key]:
        more = [Key("Tab", "Next line", self.focus_next)] if len(self._lines) > 1 else []
        return [Key("Enter", "Done", self.on_input_submitted), *more]

    def on_input_submitted(self) -> None:
        self._try()

    @work(exclusive=True)
    async def _try(self) -> None:
        self._error_label.display = False
        try:
            self.answer(await self._read(*(line.value.strip() for _, line in self._lines)))
        except (Refused, Problem) as error:
            self._error_label.show(clean(str(error)))
            self._error_label.display = True
