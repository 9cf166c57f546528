"""A seat's free notes."""

from textual import work
from textual.app import ComposeResult
from textual.widgets import TextArea

from clueless.refusal import Refused
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import clean, clean_lines
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.widgets.text import TextLabel


class Notes(Dialog[None]):
    """Edits the notes, and saves them on closing.

    If the server refuses them the dialog stays open, and closing it again discards the changes.
    """

    DEFAULT_CSS = """
    Notes TextArea { height: 12; }
    Notes TextLabel { color: $error; }
    """
    CANCEL = "Save and close"

    def __init__(self, game: FollowedGame) -> None:
        super().__init__("Notes")
        self._game = game
        self._stored = game.desk.notes
        self._original = clean_lines(game.desk.notes)
        self._refused: str | None = None
        self._editor = TextArea(self._original, compact=True, highlight_cursor_line=False)
        self._error_label = TextLabel()

    def body(self) -> ComposeResult:
        yield self._editor
        yield self._error_label

    def on_mount(self) -> None:
        self._editor.move_cursor(self._editor.document.end)

    def action_cancel(self) -> None:
        self._save()

    @work(exclusive=True)
    async def _save(self) -> None:
        text = self._editor.text
        if text not in (self._original, self._refused):
            try:
                await self._game.edit_notes(self._stored, text)
            except Refused as refused:
                self._refused = text
                self._error_label.show(f"{clean(str(refused))} Esc again closes without saving.")
                return
        self.answer(None)
