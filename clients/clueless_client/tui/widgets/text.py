"""Text that is never read as markup."""

from rich.text import Text
from textual.widgets import Input, Static


class TextLabel(Static):
    def __init__(
        self, text: Text | str = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(text, id=id, classes=classes, markup=False)
        self._shown: object = None

    def show(self, text: Text | str, *, same_size: bool = False) -> None:
        # Unchanged text is skipped, because laying the screen out again is slow.
        if text != self._shown:
            self._shown = text
            self.update(text, layout=not same_size)


def line_input(max_length: int, value: str = "", *, hint: str = "", secret: bool = False) -> Input:
    """Makes a one-line input that refuses control codes, even pasted ones."""
    return Input(
        value,
        placeholder=hint,
        password=secret,
        max_length=max_length,
        restrict=r"[^\x00-\x1f\x7f-\x9f]*",
        compact=True,
        select_on_focus=False,
    )
