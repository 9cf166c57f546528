"""Picks a suspect, a weapon and a room, with the notepad's marks beside them."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from clueless.detective import ENVELOPE
from clueless.v1.edition_pb2 import Trio
from clueless_client.presenter.text import capital
from clueless_client.tui import palette
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.marks import Marks
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.rows import Row, Rows
from clueless_client.tui.widgets.text import TextLabel

_NAME = 13


class TrioPicker(Dialog[Trio]):
    DEFAULT_CSS = """
    TrioPicker > #box { width: 80; padding: 0; }
    TrioPicker Horizontal { height: auto; }
    TrioPicker Rows.panel, TrioPicker Rows.panel:focus {
        width: 1fr;
        max-height: 65vh;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    TrioPicker TextLabel, TrioPicker KeyBar { padding: 0 1; }
    TrioPicker TextLabel { height: 2; text-style: bold; }
    TrioPicker > #box > KeyBar { margin: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous", priority=True),
        Binding("right", "app.focus_next", priority=True),
        Binding("enter", "next", priority=True),
    ]

    def __init__(self, verb: str, marks: Marks, rooms: Sequence[str]) -> None:
        super().__init__(verb)
        self._marks = marks
        self._sentence = TextLabel()
        self._cards = (marks.game.book.suspects, marks.game.book.weapons, rooms)
        self.columns = [Rows(classes="panel tight") for _ in self._cards]

    def body(self) -> ComposeResult:
        marks = self._marks
        with Horizontal():
            for column, (kind, _), cards in zip(
                self.columns, marks.kinds(), self._cards, strict=True
            ):
                column.border_title = Text(kind)
                column.can_focus = len(cards) > 1 or column is self.columns[0]
                column.show([Row(card, self._row(card, False)) for card in cards])
                column.point_at(min(cards, key=self._sort_key))
                yield column
        yield self._sentence

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", "Card"),
            Key("←→", "Column"),
            Key("Enter", f"Next, then {self.heading.lower()}", self._finish),
        ]

    def _sort_key(self, card: str) -> tuple[bool, float]:
        """Ranks cards so that the cursor starts on the likeliest that is not crossed off."""
        return self._marks.crossed_off(card), -(self._marks.sheet.probability(card, ENVELOPE) or 0)

    def _row(self, card: str, chosen: bool) -> Text:
        marks = self._marks
        name = palette.fitted(marks.name(card), _NAME)
        return Text.assemble(("▸" if chosen else " ", palette.ACCENT), name, marks.remark(card))

    @property
    def _trio(self) -> Trio:
        suspect, weapon, room = (column.key for column in self.columns)
        return Trio(suspect=suspect, weapon=weapon, room=room)

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        for column in self.columns:
            chosen = column.key
            column.show([Row(card, self._row(card, card == chosen)) for card, _ in column.rows])
        self._sentence.show(f"{capital(self._marks.game.words.trio(self._trio))}.", same_size=True)

    def on_key(self, event: events.Key) -> None:
        """A letter goes to the next card that begins with it."""
        column, words = self.focused, self._marks.game.words
        if isinstance(column, Rows) and event.is_printable and event.character:
            after = (column.highlighted or 0) + 1
            for row in (*column.rows[after:], *column.rows[:after]):
                if words.short(row.key).casefold().startswith(event.character.casefold()):
                    column.point_at(row.key)
                    return

    def action_next(self) -> None:
        if self.focused is [column for column in self.columns if column.can_focus][-1]:
            self._finish()
        else:
            self.focus_next()

    def _finish(self) -> None:
        self.answer(self._trio)
