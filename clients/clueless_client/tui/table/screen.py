"""One table from lobby to rematch: the title, the prompt, the keys and the chat."""

import asyncio
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from clueless.refusal import Refused
from clueless.v1.table_pb2 import Stage
from clueless_client.presenter import commands, moderation
from clueless_client.presenter.table import TablePresenter
from clueless_client.problem import Problem
from clueless_client.tui.dialogs.help import Help
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.table import menu
from clueless_client.tui.table.commands import keys as command_keys
from clueless_client.tui.table.controller import TableController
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
    ("/mute NAME", "in the chat line; also /unmute, /block, /unblock and /report NAME REASON"),
    ("PgUp PgDn", "scroll the story"),
    ("m", "the table's menu: who is here, pause, resign and more"),
    ("q", "stop for now; your seat is kept, except in a quick match's lobby"),
)


class TableScreen(BaseScreen[None]):
    """Shows the view for the table's stage, between the title bar and the keys."""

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
        Binding("q", "close"),
    ]

    def __init__(self, presenter: TablePresenter) -> None:
        super().__init__()
        self.presenter = presenter
        self.game = presenter.game
        self.controller = TableController(self, presenter, self.redraw_keys)
        # This says why the screen closed, if that was not the player's choice.
        self.exit_error: Exception | None = None
        self.view: StageView | None = None
        self.chat = ChatLine()
        self._title = TitleBar()
        self._banner = TextLabel(id="lost")
        self._stage = Container(id="stage")
        self._prompt = TextLabel()
        self._action_keys = KeyBar()
        self._bar = Vertical(self._prompt, self._action_keys, id="prompt")
        self._keys = KeyBar(id="keys")
        self._saying = asyncio.Lock()
        self._awaited = False

    def compose(self) -> ComposeResult:
        yield from (self._title, self._banner, self._stage, self._bar, self.chat, self._keys)

    def on_mount(self) -> None:
        self._follow()
        if self.presenter.arrival_warning:
            self.show_error(self.presenter.arrival_warning)
        self.set_interval(0.25, lambda: self._title.show_game(self.game))

    @work
    async def _follow(self) -> None:
        game = self.game
        try:
            async for _ in game.changes():
                if self.presenter.is_leaving:
                    continue
                if reason := self.presenter.reason_to_exit():
                    raise Problem(reason)
                self.controller.close_outdated_dialogs()
                await self._show_stage()
                self.redraw()
        except (Refused, Problem) as error:
            if not self.presenter.ended_by_leaving:
                self.exit_error = error
                self.finish()

    async def _show_stage(self) -> None:
        wanted = _VIEWS.get(self.game.table.stage, GameView)
        if type(self.view) is not wanted:
            if self.view is not None:
                self.app.bell()
                self.controller.start_ignoring_keys()
            self.view, view = None, wanted(self.controller)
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
        lost = "Connection lost. Reconnecting… Nothing played is lost."
        self._banner.show(f"{lost}\n{self.presenter.lost_connection_advice}".rstrip())
        self._banner.display = not game.connected
        self._bar.set_class(game.must_act, "-mine")
        if self.view is not None:
            self.view.redraw()
        self.redraw_keys()

    def redraw_keys(self) -> None:
        if self.view is None:
            return
        self._prompt.show(self.view.prompt())
        self._action_keys.show(self.view.action_keys())
        keys = self.view.view_keys()
        chats = {commands.CHAT: self.action_chat, commands.TEAM_CHAT: self.action_team_chat}
        keys += command_keys(self.controller, chats)
        keys += [Key("m", "Menu", self.action_menu), Key("?", "Help", self.action_help)]
        self._keys.show([*keys, Key("q", "Quit", self.action_close)])

    @property
    def typing(self) -> bool:
        return self.chat.display

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Without team chat, its key is left to the lobby, where it changes team.
        return action != "team_chat" or commands.TEAM_CHAT in self.presenter.offers

    def action_chat(self, to_team: bool = False) -> None:
        if reason := self.presenter.why_not(commands.TEAM_CHAT if to_team else commands.CHAT):
            self.show_error(reason)
            return
        self._keys.display = False
        self.chat.open(to_team=to_team)

    def action_team_chat(self) -> None:
        self.action_chat(to_team=True)

    def on_chat_line_said(self, message: ChatLine.Said) -> None:
        async def say() -> None:
            first, _, rest = message.text.partition(" ")
            try:
                if first.startswith("/") and (verb := first[1:].casefold()) in moderation.VERBS:
                    self.show_message(await moderation.carry_out(self.game, verb, rest.strip()))
                    return
                async with self._saying:
                    command = commands.TEAM_CHAT if message.to_team else commands.CHAT
                    await self.controller.run(command, message.text)
            except (Refused, Problem):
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
        self.run_task(lambda: menu.show_menu(self.controller))

    def action_help(self) -> None:
        keys = [*(() if self.view is None else self.view.KEYS), *_KEYS]
        self.run_task(lambda: self.controller.ask(Help(keys, [self.game.edition]), lambda: True))

    def action_close(self) -> None:
        self.run_task(self.controller.quit)
