"""Picks one thing from a list."""

from collections.abc import Sequence
from typing import Generic, NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from clueless_client.tui import palette
from clueless_client.tui.dialogs.dialog import Answer, Dialog
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.rows import Row, Rows

_NUMBERS = "123456789"
_COLUMNS = 70


class Pick(NamedTuple, Generic[Answer]):
    answer: Answer
    label: Text | str
    remark: Text | str = ""


class Choose(Dialog[Answer]):
    DEFAULT_CSS = """
    Choose > #box { width: 80; }
    Choose Rows, Choose Rows:focus { max-height: 65vh; }
    Choose .preface { margin-bottom: 1; }
    """

    def __init__(
        self, heading: str, picks: Sequence[Pick[Answer]], preface: Widget | None = None
    ) -> None:
        super().__init__(heading)
        self.picks = picks
        self._preface = preface

    def body(self) -> ComposeResult:
        if self._preface:
            yield self._preface.add_class("preface")
        labels = [Text.assemble(pick.label) for pick in self.picks]
        width = max((label.cell_len for label in labels), default=0)
        # The width is capped, so that one long label does not push every remark off its line.
        remarks = max((Text.assemble(pick.remark).cell_len for pick in self.picks), default=0)
        width = min(width, _COLUMNS - remarks)
        rows = []
        for index, (label, pick) in enumerate(zip(labels, self.picks, strict=True)):
            number = (f" {_NUMBERS[index : index + 1]:1} ", palette.ACCENT)
            remark = (
                Text(pick.remark, palette.FAINT) if isinstance(pick.remark, str) else pick.remark
            )
            label.pad_right(max(width - label.cell_len, 0) + 2 if remark else 0)
            rows.append(Row(str(index), Text.assemble(number, label, remark)))
        yield Rows(rows)

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Move"), Key("Enter", "Choose", self._choose)]

    def _choose(self) -> None:
        self.query_one(Rows).action_select()

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        self.answer(self.picks[event.option_index].answer)

    def on_key(self, event: events.Key) -> None:
        if event.key in list(_NUMBERS[: len(self.picks)]):
            event.stop()
            self.answer(self.picks[int(event.key) - 1].answer)
