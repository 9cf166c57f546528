"""The notepad's panel: the grid, the reason for a box, and the player's own marks."""

import asyncio

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical

from clueless_client.presenter import commands
from clueless_client.presenter.notepad import HAS, LACKS, player_name
from clueless_client.presenter.text import capital, clean, clean_lines
from clueless_client.tui import palette
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.marks import Marks
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.notepad import NotepadGrid
from clueless_client.tui.widgets.text import TextLabel, line_input

_NEXT_MARK = {"": HAS, HAS: LACKS, LACKS: "?"}
_MAX_MARK_LENGTH = 4


class NotepadPanel(Vertical):
    DEFAULT_CSS = """
    NotepadPanel NotepadGrid { height: 1fr; }
    NotepadPanel TextLabel { max-height: 3; }
    """

    def __init__(self, table: TableController, marks: Marks) -> None:
        super().__init__()
        self._table = table
        self._marks = marks
        self._writing = asyncio.Lock()
        self._why = TextLabel()
        self.grid = NotepadGrid(marks)
        self.in_use = False

    def compose(self) -> ComposeResult:
        yield self.grid
        yield self._why

    def use(self, in_use: bool) -> None:
        self.in_use = in_use
        self.grid.show_cursor(in_use)
        self.on_notepad_grid_moved()

    def redraw(self) -> None:
        self.border_title = "Notepad (estimating)" if self._marks.sheet.estimating else "Notepad"
        self.grid.redraw()
        self.on_notepad_grid_moved()

    def keys(self) -> list[Key]:
        if commands.WRITE_NOTES not in self._table.presenter.offers:
            return [Key("←↑↓→", "Box")]
        return [
            Key("←↑↓→", "Box"),
            Key("Space", f"Mark {HAS} {LACKS} ?", lambda: self.grid.action_mark("next")),
            Key("Enter", "Write", lambda: self.grid.action_mark("type")),
            Key("Del", "Rub out", lambda: self.grid.action_mark("clear")),
        ]

    def on_notepad_grid_moved(self) -> None:
        self._explain()

    @work(exclusive=True)
    async def _explain(self) -> None:
        marks, card, holder = self._marks, self.grid.card, self.grid.holder
        self._why.display = self.in_use or bool(marks.game.desk.notes)
        if not self.in_use:
            self._why.show(Text(clean_lines(marks.game.desk.notes), palette.FAINT))
            return
        text = Text.assemble((f"{self._box_name(card, holder)}. ", palette.STRONG))
        if own := marks.own.get((card, holder)):
            text.append(f"Your mark: {clean(own)}  ", palette.CHAT)
        if marks.full or marks.sheet.holder(card) or marks.is_written(card, holder):
            text.append(clean(await asyncio.to_thread(marks.sheet.why, card, holder)))
        self._why.show(text)

    def _box_name(self, card: str, holder: str) -> str:
        game, column = self._marks.game, self._marks.holder_name(holder)
        player = player_name(game, holder)
        return capital(f"{game.words.name(card)}, {column}{player and f' ({player})'}")

    def on_notepad_grid_marking(self, marking: NotepadGrid.Marking) -> None:
        game, box = self._marks.game, (marking.card, marking.holder)

        async def write(symbol: str) -> None:
            await game.mark(*box, symbol)

        async def mark() -> None:
            self._table.presenter.require(commands.WRITE_NOTES)
            # The lock makes each press of Space start from the mark that the last press made.
            async with self._writing:
                was = game.own_marks().get(box, "")
                if marking.how != "type":
                    await write(_NEXT_MARK.get(was, "") if marking.how == "next" else "")
                    return
            about = f"A mark of your own, of up to {_MAX_MARK_LENGTH} characters."
            lines = [("Mark", line_input(_MAX_MARK_LENGTH, clean(was)))]
            await self._table.ask(Entry(self._box_name(*box), about, lines, write))

        self._table.screen.run_task(mark)
