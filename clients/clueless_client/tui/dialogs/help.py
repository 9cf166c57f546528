"""The keys, what the signs mean, and the rules."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from clueless.drawing import legend
from clueless.editions.summary import summary
from clueless.v1.edition_pb2 import Edition
from clueless_client.presenter.notepad import HAS, LACKS
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.marks import ANSWER, OPEN
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.players import TURN
from clueless_client.tui.widgets.text import TextLabel

Glossary = Sequence[tuple[str, str]]

_NOTEPAD_SIGNS = (
    (f"{HAS} {LACKS} {OPEN}", "has the card, does not, not known"),
    ("a b c", "the player showed one of the cards that have this letter in their column"),
    (ANSWER, "the envelope; a number is the chance, in per cent"),
    ("me up dn", "in your hand, face up, face down; otherwise the holder's token"),
    ("underlined", "a mark of your own"),
)
_CLUE_SIGNS = (
    (f"{LACKS} {HAS}", "before a player's token: passed, showed a card"),
    ("underlined", "the card that was shown, if you saw it"),
)
_SEAT_SIGNS = ((f"{TURN} × !", "whose turn it is, out, offline"),)


class Help(Dialog[None]):
    DEFAULT_CSS = """
    Help > #box { width: 92; height: 100%; max-height: 38; }
    Help VerticalScroll { height: 1fr; margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "turn(1)", priority=True),
        Binding("left,shift+tab", "turn(-1)", priority=True),
        Binding("question_mark,q", "cancel"),
    ]
    CANCEL = "Close"

    def __init__(self, keys: Glossary, editions: Sequence[Edition]) -> None:
        super().__init__("Help")
        self._pages = [("Keys", _glossary(keys))]
        if len(editions) == 1:
            self._pages += [("Rules", _rules(editions[0])), ("Signs", _signs(editions[0]))]
        else:
            self._pages += [(clean(edition.title), _rules(edition)) for edition in editions]
        self._at = 0
        self._tabs = TextLabel()
        self._page = Static()
        self._scroll = VerticalScroll(self._page)

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._scroll

    def keys(self) -> list[Key]:
        return [Key("←→", "Next page", lambda: self.action_turn(1)), Key("↑↓", "Scroll")]

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._pages)
        tabs = (
            Text(f" {name} ", palette.CURSOR if index == self._at else palette.PLAIN)
            for index, (name, _) in enumerate(self._pages)
        )
        self._tabs.show(Text(" ").join(tabs))
        self._page.update(self._pages[self._at][1])
        self._scroll.scroll_home(animate=False)


def _glossary(entries: Glossary) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    table.add_column(min_width=12, no_wrap=True)
    for term, meaning in entries:
        table.add_row(Text(clean(term), palette.ACCENT), Text(clean(meaning)))
    return table


def _signs(edition: Edition) -> RenderableType:
    board = [("● ¿ ▒ ┏━┓", "a place in reach"), *reversed(legend(edition))]
    parts: list[RenderableType] = []
    lists = {"Notepad": _NOTEPAD_SIGNS, "Clues": _CLUE_SIGNS, "Seats": _SEAT_SIGNS, "Board": board}
    for heading, signs in lists.items():
        parts += [Text(heading, palette.STRONG), Padding(_glossary(signs), (0, 0, 1, 2))]
    return Group(*parts)


def _rules(edition: Edition) -> RenderableType:
    parts: list[RenderableType] = []
    for heading, paragraphs in summary(edition):
        parts.append(Text(clean(heading), palette.ACCENT))
        parts += [Padding(Text(clean(each)), (0, 1, 1, 2)) for each in paragraphs]
    return Group(*parts)
