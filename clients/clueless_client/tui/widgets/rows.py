"""A list to choose from, which can change under the cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option


class Row(NamedTuple):
    """A row of a list. A row without a key is a heading, which the cursor skips."""

    key: str
    text: Text


class Rows(OptionList):
    DEFAULT_CSS = """
    Rows, Rows:focus {
        height: auto;
        max-height: 100%;
        border: none;
        padding: 0;
        background: transparent;
        background-tint: transparent;
    }
    Rows > .option-list--option-disabled { color: $text-muted; }
    Rows > .option-list--option-highlighted { background: transparent; }
    Rows:focus:nocolor > .option-list--option-highlighted { text-style: reverse; }
    """

    def __init__(
        self, rows: Sequence[Row] = (), *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.rows: Sequence[Row] = ()
        self.show(rows)

    @property
    def key(self) -> str:
        return "" if self.highlighted is None else self.rows[self.highlighted].key

    def show(self, rows: Sequence[Row]) -> None:
        if [row.key for row in rows] == [row.key for row in self.rows]:
            before, self.rows = self.rows, rows
            for index, (old, new) in enumerate(zip(before, rows, strict=True)):
                if new != old:
                    self.replace_option_prompt_at_index(index, new.text)
        else:
            key, self.rows = self.key, rows
            self.set_options(Option(row.text, disabled=not row.key) for row in rows)
            self.point_at(key)

    def point_at(self, key: str) -> None:
        """Moves the cursor to that row, or else to the first."""
        open_ = [index for index, row in enumerate(self.rows) if row.key]
        self.highlighted = min(open_, key=lambda index: self.rows[index].key != key, default=None)
