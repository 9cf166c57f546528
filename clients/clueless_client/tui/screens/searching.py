"""The screen that is shown while the server looks for a game, which the player can give up."""

from collections.abc import Awaitable, Callable
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup

from clueless.refusal import Refused
from clueless_client.problem import Problem
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.text import TextLabel


class SearchingScreen(BaseScreen[str | Exception]):
    """It closes with the game's code, or with the reason why there is none."""

    DEFAULT_CSS = """
    SearchingScreen { align: center middle; }
    SearchingScreen VerticalGroup { width: 44; }
    SearchingScreen TextLabel { color: $primary; margin-bottom: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q", "close")]

    def __init__(self, message: str, search: Callable[[], Awaitable[str]]) -> None:
        super().__init__()
        self._message = message
        self._search = search

    def compose(self) -> ComposeResult:
        yield VerticalGroup(TextLabel(self._message), KeyBar(Key("Esc", "Give up", self.finish)))

    @work
    async def _find(self) -> None:
        try:
            code = await self._search()
        except (Refused, Problem) as error:
            self.finish(error)
        else:
            self.app.bell()
            self.finish(code)

    def on_mount(self) -> None:
        self._find()

    def action_close(self) -> None:
        self.finish()
