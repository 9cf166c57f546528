"""The coach's account of a finished game."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from clueless.coach import coach
from clueless.v1.view_pb2 import Replay
from clueless_client.presenter.coaching import coaching_page
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem
from clueless_client.tui.dialogs.dialog import Dialog
from clueless_client.tui.widgets.keys import Key


class CoachDialog(Dialog[None]):
    DEFAULT_CSS = """
    CoachDialog > #box { width: 100; height: 100%; }
    CoachDialog VerticalScroll { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
        Binding("q", "cancel"),
    ]
    CANCEL = "Close"

    def __init__(self, replay: Replay, seat: str) -> None:
        super().__init__("Coach")
        self._replay = replay
        self._seats = [hand.seat for hand in replay.deal.hands]
        self._at = self._seats.index(seat) if seat in self._seats else 0
        self._page = Static(markup=False)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self._page)

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Scroll"), Key("←→", "Another seat", lambda: self.action_turn(1))]

    def on_mount(self) -> None:
        self.action_turn(0)

    def action_turn(self, by: int) -> None:
        self._at = (self._at + by) % len(self._seats)
        self._page.update("Going through the game…")
        self._write(self._seats[self._at])

    @work(exclusive=True)
    async def _write(self, seat: str) -> None:
        try:
            coaching = await asyncio.to_thread(coach, self._replay, seat)
            self._page.update(coaching_page(coaching, self._replay))
        except Problem as problem:
            self._page.update(clean(str(problem)))
