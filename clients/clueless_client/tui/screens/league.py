"""The screen on which a member of a league waits for their next game."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll

from clueless.refusal import Refused
from clueless_client.presenter import league_page
from clueless_client.presenter.league_night import CHOICES, LeagueNight
from clueless_client.presenter.text import clean
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.text import TextLabel
from clueless_client.tui.widgets.title_bar import TitleBar


class LeagueScreen(BaseScreen[str | Refused]):
    """Shows the standings. It closes with the code of the game that the player has joined."""

    DEFAULT_CSS = """
    LeagueScreen VerticalScroll { height: 1fr; padding: 1 1 0 1; }
    LeagueScreen #scoring { margin-top: 1; }
    LeagueScreen #prompt { height: auto; padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(each.key, f"choose({index})") for index, each in enumerate(CHOICES)),
        Binding("q", "close"),
    ]

    def __init__(self, night: LeagueNight) -> None:
        super().__init__()
        self._night = night
        self._title = TitleBar()
        self._progress = TextLabel()
        self._status = TextLabel()
        self._keys = KeyBar()

    def compose(self) -> ComposeResult:
        scoring = TextLabel(clean(self._night.league.scoring), id="scoring", classes="faint")
        yield self._title
        yield VerticalScroll(self._progress, scoring)
        yield Vertical(self._status, self._keys, id="prompt")

    def on_mount(self) -> None:
        self._redraw()
        self._wait()

    @work
    async def _wait(self) -> None:
        try:
            code = await self._night.next_game(self._redraw, self.show_error)
        except Refused as refused:
            self.finish(refused)
        else:
            self.app.bell()
            self.finish(code)

    def _redraw(self) -> None:
        night, player = self._night, self._night.session.player
        self._title.show("League", Text(league_page.title(night.league)), Text(clean(player.name)))
        self._progress.show(league_page.progress(night.league, player.id))
        self._status.show(night.status)
        keys = [
            Key(each.key, each.label, partial(self.action_choose, CHOICES.index(each)))
            for each in night.choices
        ]
        self._keys.show([*keys, Key("↑↓", "Scroll"), Key("q", "Quit", self.action_close)])

    def action_choose(self, index: int) -> None:
        self.run_task(partial(self._night.do, CHOICES[index].action))

    def action_close(self) -> None:
        self.finish()
