"""Text that is never read as markup."""

from rich.text import Text
from textual.widgets import Input, Static


class Words(Static):
    def __init__(
        self, text: Text | str = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(text, id=id, classes=classes, markup=False)
        self._said: object = None

    def show(self, text: Text | str, *, same_size: bool = False) -> None:
        # Most changes to a game leave most of a screen alone, and laying it out is what costs.
        if text != self._said:
            self._said = text
            self.update(text, layout=not same_size)


def line_input(most: int, value: str = "", *, hint: str = "", secret: bool = False) -> Input:
    """One line, into which no control code can be pasted."""
    return Input(
        value,
        placeholder=hint,
        password=secret,
        max_length=most,
        restrict=r"[^\x00-\x1f\x7f-\x9f]*",
        compact=True,
        select_on_focus=False,
    )
