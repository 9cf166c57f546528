"""The lobby: the invitation, the characters, who has come, and the host's choices."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget

from clueless_client.presenter import commands
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.table import menu
from clueless_client.tui.table.commands import KEYS, keys, start
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.board import Board
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.layout import lay_out
from clueless_client.tui.widgets.players import Players
from clueless_client.tui.widgets.rows import Row, Rows
from clueless_client.tui.widgets.text import TextLabel

_LEAST_ROWS = 6
_COMMANDS = (
    *(commands.JOIN, commands.PICK_TEAM, commands.ADD_BOT),
    *(commands.REMOVE, commands.CHANGE_SETTINGS, commands.START),
)


class LobbyView(StageView):
    DEFAULT_CSS = """
    LobbyView #invitation { padding: 0 1; }
    LobbyView #seats { layout: horizontal; height: auto; }
    LobbyView #seats > Rows, LobbyView #seats > Rows:focus { width: 2fr; }
    LobbyView #seats > Players { width: 3fr; }
    LobbyView #about { padding: 0 1; }
    LobbyView #preview { display: none; }

    LobbyView.-tall #invitation { margin: 1 0; }
    LobbyView.-tall #seats { layout: vertical; }
    LobbyView.-tall #seats > Rows.panel, LobbyView.-tall #seats > Players { width: 100%; }
    LobbyView.-tall #about { min-height: 6; }
    LobbyView.-tall #preview { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(KEYS[each], f"command({index})") for index, each in enumerate(_COMMANDS)),
        Binding("y", "invite"),
        Binding("pageup", "page_story(-1)", priority=True),
        Binding("pagedown", "page_story(1)", priority=True),
    ]
    KEYS = (
        ("↑↓ Enter", "choose your character"),
        ("t", "change team, in team play"),
        ("y", "invite friends: copy the link, and show its QR code"),
        ("s", "host: start the game"),
        ("b  x", "host: add a bot; remove a bot or a person"),
        ("o", "host: edition, clock, notepad help and other settings"),
    )

    def __init__(self, table: TableController) -> None:
        super().__init__(table)
        self.characters = Rows(classes="panel")
        self._invitation = TextLabel(id="invitation")
        self._players = Players(self.game, classes="panel")
        self._about = TextLabel(id="about")
        self._preview = Vertical(id="preview")
        self._previewed: object = None

    def compose(self) -> ComposeResult:
        self.characters.border_title = "Characters"
        self.characters.show([self._character(each) for each in self.game.book.suspects])
        self.characters.point_at(self.game.me.character if self.game.me else "")
        yield self._invitation
        seats = Container(self.characters, self._players, id="seats")
        yield Horizontal(Vertical(seats, self._about, self.story), self._preview)

    @property
    def focus_target(self) -> Widget:
        return self.characters

    def redraw(self) -> None:
        super().redraw()
        game, table = self.game, self.game.table
        presenter = self.table.presenter
        for heading, command in presenter.invitations():
            first = Text(heading)
            if link := clean(presenter.link):
                first = Text.assemble("Friends open ", (link, palette.GOOD), " or run")
            self._invitation.show(Text.assemble(first, "\n  ", (command, palette.GOOD)))
        self._invitation.display = not presenter.in_quick_match_lobby
        self.characters.show([self._character(suspect) for suspect in game.book.suspects])
        self._players.border_title = f"Players: {len(table.members)} of {table.capacity}"
        self._players.redraw()
        self.on_option_list_option_highlighted()
        self.on_resize()

    def on_resize(self) -> None:
        """Shows a preview of the board if the window is large enough."""
        edition = self.game.edition
        layout = lay_out(edition, self.app.size)
        self.set_class(layout.tall, "-tall")
        # Each panel has a row for every seat, between its borders.
        rows = max(self.game.book.max_seats, _LEAST_ROWS) + 2
        self.characters.styles.height = self._players.styles.height = rows
        self._preview.styles.width = self.app.size.width - layout.side_columns
        if layout.tall and self._previewed != (self.game.book, layout.scale):
            self._previewed, board = (self.game.book, layout.scale), Board(edition)
            self._preview.remove_children()
            self._preview.mount(board)
            board.set_scale(layout.scale)
            board.show(edition.board.starts)

    def _character(self, suspect: str) -> Row:
        game = self.game
        mine = game.me is not None and game.me.character == suspect
        taken = not mine and any(each.character == suspect for each in game.table.members)
        name = (game.words.name(suspect), palette.FAINT if taken else palette.PLAIN)
        state = (" ✓ you", palette.GOOD) if mine else (" taken" if taken else "", palette.FAINT)
        return Row(
            suspect, Text.assemble(palette.token(game.book.cards[suspect]), " ", name, state)
        )

    def on_option_list_option_highlighted(self) -> None:
        words = self.game.words
        about = Text(clean(self.game.edition.story))
        if power := words.power(self.characters.key):
            whose = f"{words.short(power.character)}'s power, {clean(power.name)}: "
            about = Text.assemble((whose, palette.SECRET), clean(power.text))
        self._about.show(Text.assemble(about, "\n", (f"{words.settings()}.", palette.FAINT)))

    def on_option_list_option_selected(self) -> None:
        pick = partial(self.table.run, commands.PICK_CHARACTER, self.characters.key)
        self.table.screen.run_task(pick)

    def action_keys(self) -> list[Key]:
        pick = {commands.PICK_CHARACTER: self.on_option_list_option_selected}
        others = {each: partial(start, self.table, each) for each in _COMMANDS}
        return keys(self.table, {**pick, **others})

    def view_keys(self) -> list[Key]:
        if self.table.presenter.in_quick_match_lobby:
            return []
        return [Key("y", "Invite", self.action_invite)]

    def action_command(self, index: int) -> None:
        start(self.table, _COMMANDS[index])

    def action_invite(self) -> None:
        self.table.screen.run_task(partial(menu.invite, self.table))
