"""The Textual application, which runs one function from `navigation`."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.filter import LineFilter

from clueless.refusal import Refused
from clueless_client.problem import Problem
from clueless_client.tui.emoji import FixedWidthEmoji
from clueless_client.tui.palette import THEME
from clueless_client.tui.screens.waiting import WaitingScreen

Navigator = Callable[["CluelessApp"], Awaitable[None]]

_FIXED_WIDTH_EMOJI = FixedWidthEmoji()


class CluelessApp(App[None]):
    """Runs a coroutine that shows one screen after another, and exits when that returns."""

    TITLE = "Clue-Less"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit")]

    def __init__(self, navigator: Navigator) -> None:
        # Under NO_COLOR, Textual's theme would become greys, so the terminal's colours are used.
        own_colours = True if os.environ.get("NO_COLOR") else None
        super().__init__(css_path=["app.tcss", "table/game.tcss"], ansi_color=own_colours)
        self.register_theme(THEME)
        self.theme = THEME.name
        self.animation_level = "none"
        self.waiting = WaitingScreen()
        # These are printed after the application exits. Each key is a game's code or a league's id.
        self.exit_messages: dict[str, str] = {}
        self._navigator = navigator
        self._navigation_task: asyncio.Task[object] | None = None
        self._navigation_error: Exception | None = None

    def get_default_screen(self) -> WaitingScreen:
        return self.waiting

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), _FIXED_WIDTH_EMOJI]

    def on_mount(self) -> None:
        self.run_worker(self._navigate())

    async def _navigate(self) -> None:
        self._navigation_task = asyncio.current_task()
        try:
            await self._navigator(self)
        except (Refused, Problem) as error:
            self._navigation_error = error
        self.exit()

    async def wait_closed(self) -> None:
        """Waits for the navigator to clean up after a run, and raises any error that ended it."""
        if self._navigation_task:
            await asyncio.wait([self._navigation_task])
        if self._navigation_error:
            raise self._navigation_error

    def _fatal_error(self) -> None:
        # Textual's own traceback lists local variables, and so would print the player's token.
        from rich.traceback import Traceback

        self.panic(Traceback())
