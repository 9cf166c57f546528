"""One table from lobby to rematch: the frame, the chat, and the calls to the server."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from clueless.refusal import Refused
from clueless.v1.table_pb2 import Stage
from clueless_client.connection.session import Session
from clueless_client.presenter.followed import FollowedGame
from clueless_client.problem import Problem
from clueless_client.tui.dialogs.dialog import Answer, Dialog
from clueless_client.tui.dialogs.help import Help
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.table import menu
from clueless_client.tui.table.end import EndView
from clueless_client.tui.table.game import GameView
from clueless_client.tui.table.lobby import LobbyView
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.chat import ChatLine
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.text import TextLabel
from clueless_client.tui.widgets.title_bar import TitleBar

_VIEWS = {Stage.STAGE_LOBBY: LobbyView, Stage.STAGE_FINISHED: EndView}
_KEYS = (
    ("c", "chat to the table; Esc goes back to the game"),
    ("PgUp PgDn", "scroll the story"),
    ("m", "the table's menu: who is here, pause, resign and more"),
    ("q", "stop for now; your seat is kept"),
)
# For this many seconds after a dialog is taken away, a key was probably meant for it.
IGNORE_KEYS_SECONDS = 0.6


class TableScreen(BaseScreen[str]):
    """Its result is the code of the game to go on to, if there is one."""

    DEFAULT_CSS = """
    TableScreen #lost {
        display: none;
        color: $error;
        text-style: bold reverse;
        text-align: center;
    }
    TableScreen #stage { height: 1fr; }
    TableScreen #prompt { height: auto; min-height: 2; padding: 0 1; background: $panel; }
    TableScreen #prompt.-mine { padding-left: 0; border-left: thick $primary; }
    TableScreen #prompt.-mine > * { margin-left: 1; }
    TableScreen #prompt.-mine > TextLabel { color: $primary; text-style: bold; }
    TableScreen #keys { padding: 0 1; color: $text-muted; }
    """
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        # These have priority, so that letters typed straight afterwards go to the chat line.
        Binding("c", "chat", priority=True),
        Binding("t", "team_chat", priority=True),
        Binding("m", "menu"),
        Binding("question_mark", "help"),
        Binding("q", "go"),
    ]

    def __init__(self, session: Session, game: FollowedGame) -> None:
        super().__init__()
        self.session = session
        self.game = game
        # Why the player cannot stay, if it was not their choice.
        self.exit_error: Exception | None = None
        self.leaving = False
        self.view: StageView | None = None
        self.chat = ChatLine()
        self._title = TitleBar()
        self._banner = TextLabel(
            "Connection lost. Reconnecting… Nothing played is lost.", id="lost"
        )
        self._stage = Container(id="stage")
        self._prompt = TextLabel()
        self._offers = KeyBar()
        self._bar = Vertical(self._prompt, self._offers, id="prompt")
        self._keys = KeyBar(id="keys")
        self._dialogs: dict[Dialog[Any], Callable[[], object]] = {}
        self._overtaken_at = -math.inf
        self._saying = asyncio.Lock()
        self._seated = game.me is not None
        self._awaited = False

    def compose(self) -> ComposeResult:
        yield from (self._title, self._banner, self._stage, self._bar, self.chat, self._keys)

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(0.25, lambda: self._title.show_game(self.game))

    @work
    async def _follow(self) -> None:
        game = self.game
        try:
            async for _ in game.changes():
                if self.leaving:
                    continue
                if game.table.stage == Stage.STAGE_CLOSED:
                    raise Problem(game.waiting_for())
                if self._seated and game.me is None:
                    raise Problem(f"You no longer have a seat in game {game.code}.")
                self._seated = game.me is not None
                self._close_overtaken_dialogs()
                await self._take_stage()
                self.redraw()
        except (Refused, Problem) as error:
            self.exit_error = error
            self.finish("")

    async def _take_stage(self) -> None:
        wanted = _VIEWS.get(self.game.table.stage, GameView)
        if type(self.view) is not wanted:
            if self.view is not None:
                self.app.bell()
                self._overtaken_at = time.monotonic()
            self.view, view = None, wanted(self)
            if not self.typing:
                self.set_focus(None)
            with self.app.batch_update():
                await self._stage.remove_children()
                await self._stage.mount(view)
            self.view = view
            if not self.typing:
                self.set_focus(view.focus_target)

    def redraw(self) -> None:
        game = self.game
        if game.must_act and not self._awaited:
            self.app.bell()
        self._awaited = game.must_act
        self._title.show_game(game)
        self._banner.display = not game.connected
        self._bar.set_class(game.must_act, "-mine")
        if self.view is not None:
            self.view.redraw()
        self.redraw_keys()

    def redraw_keys(self) -> None:
        if self.view is None:
            return
        self._prompt.show(self.view.prompt())
        self._offers.show(self.view.action_keys())
        keys = self.view.view_keys()
        if self.game.me:
            keys.append(Key("c", "Chat", self.action_chat))
        if self.check_action("team_chat", ()):
            keys.append(Key("t", "Team", self.action_team_chat))
        keys += [Key("m", "Menu", self.action_menu), Key("?", "Help", self.action_help)]
        self._keys.show([*keys, Key("q", "Quit", self.action_go)])

    @property
    def typing(self) -> bool:
        return self.chat.display

    @property
    def ignoring_keys(self) -> bool:
        """Whether the screen has only just changed under the player's hands."""
        return time.monotonic() - self._overtaken_at < IGNORE_KEYS_SECONDS

    def call(self, request: Callable[[str], Awaitable[int]]) -> None:
        """Makes one of the client's calls on this game."""
        self.run_task(lambda: request(self.game.code))

    async def ask(
        self, dialog: Dialog[Answer], still: Callable[[], object] | None = None
    ) -> Answer | None:
        """The dialog closes itself, with no answer, when `still` fails or else the stage ends."""
        stage = self.game.table.stage
        still = still or (lambda: self.game.table.stage == stage)
        if not still() or not self.is_active:
            return None
        self._dialogs[dialog] = still
        try:
            return await self.app.push_screen_wait(dialog)
        finally:
            del self._dialogs[dialog]

    def _close_overtaken_dialogs(self) -> None:
        for dialog, still in list(self._dialogs.items()):
            if dialog.is_active and not still():
                dialog.answer(None)
                self._overtaken_at = time.monotonic()
                self.show_message("The game has moved on.")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "team_chat":
            return bool(self.game.view.seat and self.game.table.settings.teams)
        return True

    def action_chat(self, to_team: bool = False) -> None:
        if self.game.me is None:
            self.show_error("Spectators can read the chat, but not write in it.")
            return
        self._keys.display = False
        self.chat.open(to_team=to_team)

    def action_team_chat(self) -> None:
        self.action_chat(to_team=True)

    def on_chat_line_said(self, message: ChatLine.Said) -> None:
        async def say() -> None:
            try:
                async with self._saying:
                    if message.to_team:
                        await self.game.tell_team(message.text)
                    else:
                        await self.game.client.send_chat(self.game.code, message.text)
            except Refused:
                self.chat.restore(message.text)
                raise

        self.run_task(say)

    def on_chat_line_closed(self) -> None:
        self.set_focus(None if self.view is None else self.view.focus_target)
        self._hide_chat()

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        if self.focused not in (None, self.chat.input):
            self._hide_chat()

    def _hide_chat(self) -> None:
        self.chat.display, self._keys.display = False, True

    def action_menu(self) -> None:
        self.run_task(lambda: menu.offer(self))

    def action_help(self) -> None:
        keys = [*(() if self.view is None else self.view.KEYS), *_KEYS]
        self.run_task(lambda: self.ask(Help(keys, [self.game.edition]), lambda: True))

    def action_go(self) -> None:
        self.run_task(lambda: menu.stop_for_now(self))
