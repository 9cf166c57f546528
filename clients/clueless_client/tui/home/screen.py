"""The Home screen, which offers the ways to start a game and lists the current games."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from clueless.v1.view_pb2 import Replay
from clueless_client.connection.session import GameRequest
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.help import Help
from clueless_client.tui.home import actions
from clueless_client.tui.home.game_list import GameList
from clueless_client.tui.home.servers import Server, Servers
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.logo import Logo
from clueless_client.tui.widgets.rows import Row, Rows
from clueless_client.tui.widgets.title_bar import TitleBar

_ACTIONS = {
    "p": ("Play against bots", "a game at once", actions.play),
    "h": ("Host a game", "and invite friends", actions.host),
    "j": ("Join by code", "or watch, if it has begun", actions.join),
    "m": ("Quick match", "with whoever is waiting, and bots", actions.quick_match),
    "s": ("Change server", "where you meet other people", actions.change_server),
}
_REFRESH_SECONDS = 2


class HomeScreen(BaseScreen[GameRequest | Replay]):
    DEFAULT_CSS = """
    HomeScreen #middle { align-horizontal: center; }
    HomeScreen #middle > * { width: 100%; max-width: 100; }
    HomeScreen Logo { margin-top: 1; }
    HomeScreen GameList.panel, HomeScreen GameList.panel:focus { height: 1fr; }
    HomeScreen KeyBar { padding: 0 1; background: $panel; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"go('{key}')") for key in _ACTIONS),
        Binding("down", "cursor(1)", priority=True),
        Binding("up", "cursor(-1)", priority=True),
        Binding("question_mark", "help"),
        Binding("q", "close"),
    ]

    def __init__(self, servers: Servers) -> None:
        super().__init__()
        self._servers = servers
        self._title = TitleBar()
        self._actions_list = Rows(classes="panel")
        self._in_use = servers.in_use()
        self._busy = False
        self.games = GameList()

    def compose(self) -> ComposeResult:
        self._actions_list.border_title = "Play"
        self._actions_list.show(
            [
                Row(
                    key,
                    Text.assemble(
                        (f" {key}  ", palette.ACCENT), f"{name:21}", (about, palette.FAINT)
                    ),
                )
                for key, (name, about, _) in _ACTIONS.items()
            ]
        )
        yield self._title
        yield Vertical(Logo(), self._actions_list, self.games, id="middle")
        yield KeyBar(
            Key("↑↓", "Move"),
            Key("Enter", "Open"),
            Key("?", "Help and rules", self.action_help),
            Key("q", "Quit", self.action_close),
        )

    def on_mount(self) -> None:
        self.run_worker(self._keep_refreshing(lambda: self._servers.shared))
        if self._servers.own in self._in_use:
            self.run_worker(self._keep_refreshing(lambda: self._servers.own))

    def on_resize(self) -> None:
        self.call_after_refresh(self._redraw)

    async def _keep_refreshing(self, which: Callable[[], Server]) -> None:
        while True:
            await self._servers.refresh(which())
            self._redraw()
            await asyncio.sleep(_REFRESH_SECONDS)

    def _redraw(self) -> None:
        servers, shared = self._servers, self._servers.shared
        shown = [shared, *self._in_use[1:]]
        if shared.session:
            where = Text(f"● {servers.address}", palette.GOOD)
        else:
            where = Text(f"○ {clean(servers.address) or 'no server'}", palette.FAINT)
        name = shared.session.player.name if shared.session else servers.name
        self._title.show("Clue-Less", Text(clean(name)), where)
        remarks = [each.error for each in shown if each.error]
        if any(each.options.server and not (each.session or each.error) for each in shown):
            remarks.append("Looking for games…")
        self.games.show_games(shown, remarks)
        if not self.games.found:
            self.set_focus(self._actions_list)

    def action_cursor(self, by: int) -> None:
        """Moves the cursor through the actions and the games as if they were one list."""
        lists = [rows for rows in (self._actions_list, self.games) if rows.can_focus]
        stops = [(rows, row.key) for rows in lists for row in rows.rows if row.key]
        here = self.games if self.games.has_focus and self.games.key else self._actions_list
        rows, key = stops[(stops.index((here, here.key)) + by) % len(stops)]
        self.set_focus(rows)
        rows.point_at(key)

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if event.option_list is self._actions_list:
            self.action_go(self._actions_list.key)
        elif found := self.games.found.get(self.games.key):
            self._run_choice(lambda: actions.listed_game(*found))

    def action_go(self, key: str) -> None:
        self._run_choice(lambda: _ACTIONS[key][2](self.app, self._servers))

    def _run_choice(self, action: Callable[[], Awaitable[GameRequest | Replay | None]]) -> None:
        async def run_choice() -> None:
            try:
                if (chosen := await action()) is not None:
                    self.finish(chosen)
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.run_task(run_choice)

    def action_help(self) -> None:
        keys = [(key, f"{name}: {about}") for key, (name, about, _) in _ACTIONS.items()]
        keys.append(("Enter", "On a game: go back to it, join it, watch it or replay it"))
        self.app.push_screen(Help(keys, self._servers.editions(self._servers.shared)))

    def action_close(self) -> None:
        self.finish()
