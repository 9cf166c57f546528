"""A few settings, each with a few values to step through."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.rows import Row, Rows
from clueless_client.tui.widgets.text import TextLabel

Values = dict[str, str]


class Field(NamedTuple):
    name: str
    label: str
    # This maps each value to its label. The first is the default.
    values: Mapping[str, str]
    about: str = ""


class Form(Dialog[Values]):
    """Shows settings. `fields` is called after each change, since one value can affect the rest."""

    DEFAULT_CSS = "Form #about { height: 3; margin-top: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right,space", "step(1)", priority=True),
        Binding("enter", "accept", priority=True),
    ]

    def __init__(
        self,
        heading: str,
        fields: Callable[[Values], Sequence[Field]],
        values: Values,
        submit_label: str,
    ) -> None:
        super().__init__(heading)
        self._fields_for = fields
        self._values = dict(values)
        self._submit_label = submit_label
        self._fields: dict[str, Field] = {}
        self._rows = Rows()
        self._about = TextLabel(id="about", classes="faint")

    def body(self) -> ComposeResult:
        self._redraw()
        yield self._rows
        yield self._about

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", "Move"),
            Key("←→", "Change"),
            Key("Enter", self._submit_label, self.action_accept),
        ]

    def _redraw(self) -> None:
        self._fields = {field.name: field for field in self._fields_for(self._values)}
        labels = {name: Text(f" {clean(field.label)}") for name, field in self._fields.items()}
        width = max(label.cell_len for label in labels.values()) + 2
        rows = []
        for name, field in self._fields.items():
            if self._values.get(name) not in field.values:
                self._values[name] = next(iter(field.values))
            value = (clean(field.values[self._values[name]]), palette.STRONG)
            shown = Text.assemble(("‹ ", palette.ACCENT), value, (" ›", palette.ACCENT))
            rows.append(Row(name, palette.fitted(labels[name], width) + shown))
        self._rows.show(rows)
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        self._about.show(clean(self._fields[self._rows.key].about), same_size=True)

    def on_option_list_option_selected(self) -> None:
        self.action_step(1)

    def action_step(self, by: int) -> None:
        name = self._rows.key
        values = list(self._fields[name].values)
        self._values[name] = values[(values.index(self._values[name]) + by) % len(values)]
        self._redraw()

    def action_accept(self) -> None:
        self.answer({name: self._values[name] for name in self._fields})
