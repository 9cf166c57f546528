"""The lobby: the invitation, the characters, who has come, and the host's choices."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.widget import Widget

from clueless.v1.table_pb2 import Member
from clueless_client.presenter.game_options import read_level
from clueless_client.presenter.text import capital, clean
from clueless_client.presenter.wording import member_name
from clueless_client.tui import palette
from clueless_client.tui.dialogs import settings
from clueless_client.tui.dialogs.choose import Choose, Pick
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.table import menu
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.board import Board
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.layout import lay_out
from clueless_client.tui.widgets.players import Players
from clueless_client.tui.widgets.rows import Row, Rows
from clueless_client.tui.widgets.text import TextLabel

if TYPE_CHECKING:
    from clueless_client.tui.table.screen import TableScreen


class LobbyView(StageView):
    DEFAULT_CSS = """
    LobbyView #invitation { padding: 0 1; }
    LobbyView #seats { layout: horizontal; height: 8; }
    LobbyView #seats > Rows, LobbyView #seats > Rows:focus { width: 2fr; height: 8; }
    LobbyView #seats > Players { width: 3fr; height: 8; }
    LobbyView #about { padding: 0 1; }
    LobbyView #preview { display: none; }

    LobbyView.-tall #invitation { margin: 1 0; }
    LobbyView.-tall #seats { layout: vertical; height: 16; }
    LobbyView.-tall #seats > Rows.panel, LobbyView.-tall #seats > Players { width: 100%; }
    LobbyView.-tall #about { min-height: 6; }
    LobbyView.-tall #preview { display: block; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "start"),
        Binding("b", "add_bot"),
        Binding("x", "remove"),
        Binding("o", "settings"),
        Binding("t", "team"),
        Binding("y", "copy"),
        Binding("j", "join"),
        Binding("pageup", "page_story(-1)", priority=True),
        Binding("pagedown", "page_story(1)", priority=True),
    ]
    KEYS = (
        ("↑↓ Enter", "choose your character"),
        ("t", "change team, in team play"),
        ("y", "copy the command for friends"),
        ("s", "host: start the game"),
        ("b  x", "host: add a bot; remove a bot or a person"),
        ("o", "host: edition, clock, notepad help and other settings"),
    )

    def __init__(self, table: "TableScreen") -> None:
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
        command = (self.table.session.invitation(game.code), palette.GOOD)
        self._invitation.show(Text.assemble("Friends join with\n  ", command))
        self._invitation.display = not table.starts_ms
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
        self.table.call(partial(self.game.client.pick_character, character=self.characters.key))

    def action_keys(self) -> list[Key]:
        game = self.game
        if game.me is None:
            return [Key("j", "Take a seat", self.action_join)]
        keys = [Key("Enter", "Pick character", self.on_option_list_option_selected)]
        if game.table.settings.teams:
            keys.append(Key("t", "Change team", self.action_team))
        if game.is_host:
            keys += [
                Key("b", "Add bot", self.action_add_bot),
                Key("x", "Remove", self.action_remove),
                Key("o", "Settings", self.action_settings),
                Key("s", "Start", self.action_start),
            ]
        return keys

    def view_keys(self) -> list[Key]:
        return [] if self.game.table.starts_ms else [Key("y", "Copy invitation", self.action_copy)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.game.is_host or action not in ("add_bot", "remove", "settings")

    def action_start(self) -> None:
        self.table.call(self.game.client.start_game)

    def action_join(self) -> None:
        self.table.call(self.game.client.join_game)

    def action_copy(self) -> None:
        self.table.run_task(partial(menu.invite, self.table))

    def action_team(self) -> None:
        other = 2 if self.game.me and self.game.me.team == 1 else 1
        self.table.call(partial(self.game.client.pick_team, team=other))

    def action_add_bot(self) -> None:
        async def add() -> None:
            picks = [Pick(level, capital(level), about) for level, about in settings.LEVELS.items()]
            if level := await self.table.ask(Choose("Add a bot", picks)):
                await self.game.client.add_bot(self.game.code, read_level(level))

        self.table.run_task(add)

    def _others(self) -> list[Member]:
        return [each for each in self.game.table.members if each.player_id != self.game.player_id]

    def action_remove(self) -> None:
        async def remove() -> None:
            picks = [Pick(each, member_name(each)) for each in self._others()]
            member = await self.table.ask(Choose("Remove whom?", picks))
            if member is None:
                return
            question = f"{member_name(member)} will not be able to join this game again."
            sure = (
                True if member.bot else await self.table.ask(Confirm("Remove", question, "Remove"))
            )
            if sure:
                await self.game.client.remove_player(self.game.code, member.player_id)

        if self._others():
            self.table.run_task(remove)
        else:
            self.table.show_error("There is nobody to remove.")

    def action_settings(self) -> None:
        async def change() -> None:
            game = self.game
            editions = await game.client.list_editions()
            if values := await self.table.ask(settings.of_table(editions, game.table.settings)):
                chosen = settings.options_in(values).settings(settings.edition_in(values, editions))
                await game.client.change_settings(game.code, chosen)

        self.table.run_task(change)
