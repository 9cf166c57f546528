"""The whole notepad: a box for every card and holder, and a cursor to mark them with."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.events import Click
from textual.geometry import Region
from textual.message import Message

from clueless.detective import ENVELOPE, FACE_UP, Verdict
from clueless_client.presenter.notepad import BOT, HAS, LACKS, player_name
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.marks import ANSWER, OPEN, Marks
from clueless_client.tui.widgets.page import Page

_GAP = 3
_WIDEST_BOX = 9
# From this width on, the rooms stand beside the other cards.
_TWO_BLOCKS = 72


class NotepadGrid(Page, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1, 0)"),
        Binding("down", "move(1, 0)"),
        Binding("left", "move(0, -1)"),
        Binding("right", "move(0, 1)"),
        Binding("space", "mark('next')"),
        Binding("enter", "mark('type')"),
        Binding("backspace,delete", "mark('clear')"),
    ]

    @dataclass
    class Marking(Message):
        card: str
        holder: str
        how: str

    class Moved(Message):
        """The cursor is in another box."""

    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self._marks = marks
        self._cards = [card for _, cards in marks.kinds() for card in cards]
        self.card, self.holder = self._cards[0], ENVELOPE
        self.boxes: dict[tuple[str, str], Region] = {}
        self._cursor_shown = False

    def show_cursor(self, shown: bool) -> None:
        self._cursor_shown = shown
        self.redraw()

    def redraw(self) -> None:
        if not self.size.width:
            return
        marks, room = self._marks, self.size.width - 1
        kinds = marks.kinds()
        names = max(marks.label(card).cell_len for card in self._cards) + 1
        two = room >= max(_TWO_BLOCKS, 2 * (names + 3 * len(marks.sheet.holders)) + _GAP)
        blocks = [kinds[:2], kinds[2:]] if two else [kinds]
        room = (room - _GAP * (len(blocks) - 1)) // len(blocks)
        box = max(2, min(_WIDEST_BOX, (room - names) // len(marks.sheet.holders)))
        stride = names + box * len(marks.sheet.holders) + _GAP
        drawn = [self._block(each, n * stride, names, box) for n, each in enumerate(blocks)]
        rows = zip_longest(*drawn, fillvalue=Text(" " * (stride - _GAP)))
        self.show_lines([Text(" " * _GAP).join(row) for row in rows])

    def _block(
        self, kinds: Sequence[tuple[str, Sequence[str]]], left: int, names: int, box: int
    ) -> list[Text]:
        marks, holders = self._marks, self._marks.sheet.holders
        players = (self._player(holder, box) for holder in holders)
        lines = [Text.assemble(" " * names, *players)]
        for kind, cards in kinds:
            heads = (_centred(self._heading(holder, box), box) for holder in holders)
            if len(lines) > 1 and self.size.height >= sum(len(each) + 2 for _, each in kinds):
                lines.append(Text(" " * (names + box * len(holders))))
            lines.append(Text.assemble(palette.fitted(Text(kind, palette.ACCENT), names), *heads))
            for card in cards:
                line = palette.fitted(marks.label(card), names)
                for column, holder in enumerate(holders):
                    self.boxes[card, holder] = Region(
                        left + names + column * box, len(lines), box, 1
                    )
                    text = _centred(self._box(card, holder, box), box)
                    if self._cursor_shown and (card, holder) == (self.card, self.holder):
                        text.stylize(palette.CURSOR)
                    line.append(text)
                if self._cursor_shown and card == self.card:
                    line.stylize_before(palette.SHADED)
                lines.append(line)
        return lines

    def _player(self, holder: str, width: int) -> Text:
        """Returns as much of the name of a seat's player as fits above its column."""
        player, narrow = player_name(self._marks.game, holder), width <= len(BOT)
        # In narrow columns the bots go unnamed, so that the people's names stand apart.
        name = Text("" if narrow and player == BOT else player, palette.FAINT)
        name.truncate(width if narrow else width - 1, overflow="crop")
        return _centred(name, width)

    def _heading(self, holder: str, width: int) -> Text:
        """Returns a seat's name if every seat's fits, and otherwise its token."""
        marks, sign = self._marks, self._marks.holder_sign(holder)
        seats = [each for each in marks.sheet.holders if each in marks.game.book.cards]
        if holder in seats and all(cell_len(marks.holder_name(each)) < width for each in seats):
            return Text(marks.holder_name(holder), sign.spans[0].style)
        return sign

    def _box(self, card: str, holder: str, width: int) -> Text:
        marks = self._marks
        if own := marks.own.get((card, holder)):
            return Text(clean(own), palette.OWN_MARK)
        verdict = marks.sheet.mark(card, holder)
        if verdict is Verdict.YES:
            return Text(ANSWER if holder == ENVELOPE else HAS, palette.GOOD)
        if holder == ENVELOPE and marks.sheet.holder(card) == FACE_UP:
            return marks.holder_sign(FACE_UP)
        if verdict is Verdict.NO:
            return Text(LACKS, palette.LINE)
        if letters := marks.sheet.showings(card, holder):
            return Text(letters, palette.SECRET)
        if percent := marks.percent(card, holder):
            style = palette.STRONG if holder == ENVELOPE else palette.FAINT
            return Text(f"{percent:>2}%" if width > 3 else percent, style)
        return Text(OPEN)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: Click) -> None:
        at = self.pointed_at(event)
        for box, region in self.boxes.items():
            if at is not None and region.contains_point(at):
                if self._cursor_shown and box == (self.card, self.holder):
                    self.action_mark("next")
                self._point_at(*box)

    def action_move(self, down: int, across: int) -> None:
        holders = self._marks.sheet.holders
        card = self._cards[(self._cards.index(self.card) + down) % len(self._cards)]
        self._point_at(card, holders[(holders.index(self.holder) + across) % len(holders)])

    def action_mark(self, how: str) -> None:
        self.post_message(self.Marking(self.card, self.holder, how))

    def _point_at(self, card: str, holder: str) -> None:
        self.card, self.holder = card, holder
        self.redraw()
        if region := self.boxes.get((card, holder)):
            self.scroll_to_region(region.grow((2, 0, 0, 0)), animate=False)
        self.post_message(self.Moved())


def _centred(text: Text, width: int) -> Text:
    return palette.fitted(Text.assemble(" " * (width // 2 - text.cell_len // 2), text), width)
