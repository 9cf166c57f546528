"""Asking for a line or two of text."""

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
from clueless_client.tui.widgets.words import Words


class Entry(Dialog[Answer]):
    """`read` makes the answer from what was typed. If it refuses, the text stays to be mended."""

    DEFAULT_CSS = """
    Entry Horizontal { height: 1; margin-top: 1; }
    Entry Horizontal > Words { width: 10; }
    Entry Input { width: 1fr; }
    Entry #outcome { display: none; margin-top: 1; color: $error; }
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
        self._outcome = Words(id="outcome")

    def body(self) -> ComposeResult:
        yield Words(self._about)
        for label, line in self._lines:
            yield Horizontal(Words(label), line)
        yield self._outcome

    def keys(self) -> list[Key]:
        more = [Key("Tab", "Next line", self.focus_next)] if len(self._lines) > 1 else []
        return [Key("Enter", "Done", self.on_input_submitted), *more]

    def on_input_submitted(self) -> None:
        self._try()

    @work(exclusive=True)
    async def _try(self) -> None:
        self._outcome.display = False
        try:
            self.answer(await self._read(*(line.value.strip() for _, line in self._lines)))
        except (Refused, Problem) as error:
            self._outcome.show(clean(str(error)))
            self._outcome.display = True
