"""The application: a frame in which one journey runs."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from clueless.refusal import Refused
from clueless_client.problem import Problem
from clueless_client.tui.emoji import SteadyEmoji
from clueless_client.tui.palette import THEME
from clueless_client.tui.screens.waiting import WaitingScreen

Journey = Callable[["CluelessApp"], Awaitable[None]]

_STEADY_EMOJI = SteadyEmoji()


class CluelessApp(App[None]):
    """Runs a coroutine that shows one screen after another, and exits when that returns."""

    TITLE = "Clue-Less"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self, journey: Journey) -> None:
        # In Textual's own colours NO_COLOR would give greys; in the terminal's it gives none.
        own_colours = True if os.environ.get("NO_COLOR") else None
        super().__init__(css_path=["app.tcss", "table/game.tcss"], ansi_color=own_colours)
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.waiting = WaitingScreen()
        # What to print once the terminal is given back, by the game that it is about.
        self.farewells: dict[str, str] = {}
        self._journey = journey
        self._travelling: asyncio.Task[object] | None = None
        self._setback: Exception | None = None

    def get_default_screen(self) -> WaitingScreen:
        return self.waiting

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _STEADY_EMOJI]

    def on_mount(self) -> None:
        self.run_worker(self._travel())

    async def _travel(self) -> None:
        self._travelling = asyncio.current_task()
        try:
            await self._journey(self)
        except (Refused, Problem) as error:
            self._setback = error
        self.exit()

    async def cleared_up(self) -> None:
        """After a run, waits for the journey to let go. Raises the refusal that cut it short."""
        if self._travelling:
            await asyncio.wait([self._travelling])
        if self._setback:
            raise self._setback

    def _fatal_error(self) -> None:
        # Textual's own traceback lists local variables, and so would print the player's token.
        from rich.traceback import Traceback

        self.panic(Traceback())
