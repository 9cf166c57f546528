"""The game in play: board, notepad, hand and story, and the keys that make a move."""

from typing import ClassVar

from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widget import Widget

from clueless_client.presenter import commands
from clueless_client.presenter.moves import Choice
from clueless_client.presenter.notepad import hint_sentence
from clueless_client.presenter.offers import suggested
from clueless_client.presenter.routine import routine_action
from clueless_client.presenter.text import capital
from clueless_client.tui import palette
from clueless_client.tui.dialogs.clues import AllClues
from clueless_client.tui.marks import Marks
from clueless_client.tui.table import aim, move_keys
from clueless_client.tui.table.commands import start
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.table.moves import MoveDialogs
from clueless_client.tui.table.notepad_panel import NotepadPanel
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.board import Board
from clueless_client.tui.widgets.clues import Clues
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.layout import lay_out
from clueless_client.tui.widgets.players import Players
from clueless_client.tui.widgets.summary import Summary
from clueless_client.tui.widgets.text import TextLabel

_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_ROWS_UNDER_HAND = 4


class GameView(StageView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"aim('{key}', False)") for key in _DIRECTIONS),
        *(Binding(f"shift+{key}", f"aim('{key}', True)") for key in _DIRECTIONS),
        *(Binding(key, f"play('{verb}')") for verb, key in move_keys.KEYS.items()),
        Binding("enter", "enter"),
        Binding("escape", "back"),
        Binding("n,tab,shift+tab", "notepad"),
        Binding("l", "story"),
        Binding("u", "clues"),
        Binding("b", "whole_board"),
        Binding("w", "notes"),
        Binding("h", "hint"),
        Binding("k", "use_suggested"),
    ]
    KEYS = move_keys.GLOSSARY

    def __init__(self, table: TableController) -> None:
        super().__init__(table)
        self.marks = Marks(self.game)
        self.board = Board(self.game.shown_edition, self.game.view.seat)
        self.clues = Clues(self.marks)
        self._all_clues: AllClues | None = None
        self._wants_whole_board = self._board_fits = False
        self.notepad = NotepadPanel(table, self.marks)
        self.aimed: Choice | None = None
        self._aimed_by_mouse = False
        self._summary = Summary()
        self._players = Players(self.game, classes="panel")
        self._hand = TextLabel(id="hand", classes="panel")
        self._hand_line = TextLabel(id="hand-line")
        self._prompt_id = 0
        self._hint = ""
        self.moving = False
        self._counting = False

    def compose(self) -> ComposeResult:
        self._players.border_title, self._hand.border_title = "Players", "Your hand"
        yield self.board
        yield Vertical(self._players, self._hand, self.notepad, self._summary, id="side")
        self.clues.border_title = Text(f"{capital(self.game.words.suggestion)}s")
        # A round of many seats needs the hand's row too. Their hands are short, and can spare it.
        if self._round > _ROWS_UNDER_HAND:
            talk = Vertical(self._hand_line, self.story, id="talk")
            yield Vertical(Container(self.clues, talk, id="told"), id="lower")
        else:
            told = Container(self.clues, Vertical(self.story, id="talk"), id="told")
            yield Vertical(self._hand_line, told, id="lower")

    @property
    def _round(self) -> int:
        """The number of suggestions that the others can make between two of a seat's turns."""
        return len(self.game.view.position.seats) - 1

    def on_mount(self) -> None:
        self.on_resize()
        self.notepad.use(False)
        self._redraw_notepad()
        routine = self.table.presenter.routine
        self.run_worker(routine.run(lambda: self.moving or not self.screen.is_active))

    def on_resize(self) -> None:
        layout = lay_out(self.game.edition, self.app.size, self._round)
        self._board_fits = not layout.overview_rows
        whole = self._wants_whole_board and not self._board_fits
        self.set_class(layout.wide, "-wide").set_class(not layout.wide, "-narrow")
        self.set_class(layout.tall, "-tall")
        # The full notepad, where it takes the board's place, needs room for a box's reason.
        rows = layout.overview_rows if whole else layout.board_rows
        rows = max(layout.board_rows, 17) if self.notepad.in_use else rows
        self.clues.styles.min_height = self._round + 1 if layout.wide else 0
        self.styles.grid_columns = ("1fr", str(layout.side_columns))
        self.styles.grid_rows = (str(rows), "1fr")
        self.board.set_scale(layout.scale, whole=whole)
        self.table.redraw_keys()

    def redraw(self) -> None:
        super().redraw()
        game = self.game
        if not game.must_act or self._prompt_id != game.view.position.prompt.id:
            self._prompt_id, self.aimed, self._hint = game.view.position.prompt.id, None, ""
        self._redraw_board()
        self._players.redraw()
        self.set_class(not game.suggestions.all, "-no-clues")
        self.clues.redraw()
        if self._all_clues is not None:
            self._all_clues.clues.redraw()
        hand = " · ".join(game.words.short(card) for card in game.view.hand)
        self._hand.show(hand)
        label = "Hand " if self._round > _ROWS_UNDER_HAND else "Your hand "
        self._hand_line.show(Text.assemble((label, palette.ACCENT), hand))
        self.set_class(not game.view.hand, "-no-hand")
        if not self._counting:
            self._counting = True
            self._count()

    @work
    async def _count(self) -> None:
        counted = None
        while counted != (now := (self.game.view.seq, self.game.desk.revision)):
            counted = now
            if await self.marks.catch_up():
                self._redraw_notepad()
        self._counting = False

    def _redraw_notepad(self) -> None:
        self._summary.show(self.marks)
        self.notepad.redraw()

    def _redraw_board(self) -> None:
        game, aimed = self.game, self.aimed
        places = (aimed.action.move, aimed.target) if aimed and aimed.action else ()
        reach = game.view.legal.move if game.must_act else ()
        self.board.show(game.view.position.tokens, reach, places)
        playing = game.view.seat and not game.is_out
        self.board.follow(game.view.seat if playing else game.view.position.turn.seat)

    def prompt(self) -> Text:
        if self._hint:
            return Text(self._hint)
        if notice := self.table.presenter.routine.notice:
            return Text(notice)
        if self.game.me and self.game.me.away:
            return Text(f"A bot is playing for you. {self.game.waiting_for()}")
        if self.game.is_out and not self.game.must_act:
            return Text(f"You are out. {self.game.waiting_for()}")
        return super().prompt()

    def action_keys(self) -> list[Key]:
        return self.notepad.keys() if self.notepad.in_use else self._move_keys()

    def _move_keys(self) -> list[Key]:
        choices, keys = self.game.menu(), []
        if aimed := self.aimed:
            about_room = aimed.target in self.game.book.rooms
            remark = self.marks.remark(aimed.target).plain if about_room else ""
            keys.append(Key("Enter", aimed.label + (remark and f": {remark}"), self.action_enter))
        keys += move_keys.keys_for(choices, self.action_play, aimed=aimed is not None)
        if choices and self.marks.full:
            keys.append(Key("h", "Hint", self.action_hint))
        if offer := suggested(self.game):
            keys.append(Key("k", offer.label, self.action_use_suggested))
        return keys

    def view_keys(self) -> list[Key]:
        keys = [
            Key("n", "Board" if self.notepad.in_use else "Notepad", self.action_notepad),
            Key("l", "Board" if self.has_class("-reading") else "Story", self.action_story),
            Key("u", "Clues", self.action_clues),
        ]
        if not self._board_fits:
            keys.append(Key("b", "Zoom" if self.board.whole else "Map", self.action_whole_board))
        if notes := self.table.presenter.offers.get(commands.WRITE_NOTES):
            keys.append(Key("w", notes.label, self.action_notes))
        return keys

    @property
    def focus_target(self) -> Widget:
        return self.notepad.grid if self.notepad.in_use else self

    def show_panel(self, *, notepad: bool = False, story: bool = False) -> None:
        self.set_class(notepad, "-noting").set_class(story, "-reading")
        self.notepad.use(notepad)
        self.on_resize()
        self.screen.set_focus(self.focus_target)

    def action_notepad(self) -> None:
        self.show_panel(notepad=not self.notepad.in_use)

    def action_story(self) -> None:
        self.show_panel(story=not self.has_class("-reading"))

    def action_clues(self) -> None:
        async def show() -> None:
            self._all_clues = AllClues(self.marks)
            try:
                await self.table.ask(self._all_clues, lambda: True)
            finally:
                self._all_clues = None

        self.table.screen.run_task(show)

    def action_whole_board(self) -> None:
        self._wants_whole_board = not self._wants_whole_board
        self.show_panel()

    def action_back(self) -> None:
        self.show_panel()
        self._hint = ""
        self._aim_at(None)

    def on_click(self, event: events.Click) -> None:
        on_notepad = event.widget in (self._summary, self.notepad.grid)
        if event.widget is self.clues:
            self.action_clues()
        elif event.widget is not self.story and on_notepad != self.notepad.in_use:
            self.show_panel(notepad=on_notepad)
        self.screen.set_focus(self.focus_target)

    def action_notes(self) -> None:
        start(self.table, commands.WRITE_NOTES)

    def action_aim(self, key: str, any_square: bool) -> None:
        game, direction = self.game, _DIRECTIONS[key]
        places = [each.target for each in game.menu() if each.verb == "move"]
        if self.has_class("-reading"):
            self.story.scroll_relative(y=direction[1], animate=False)
        elif not places:
            self.board.scroll_relative(x=6 * direction[0], y=2 * direction[1], animate=False)
        else:
            here = game.view.position.tokens[game.view.seat]
            start = self.aimed.target if self.aimed else here
            found = aim.next_place(
                game, start, direction, game.view.legal.move if any_square else places
            )
            # If there is only one move, any arrow selects it.
            if found or (not self.aimed and len(places) == 1):
                self._aim_at(aim.choice_at(game, found or places[0]))

    def _aim_at(self, choice: Choice | None, *, by_mouse: bool = False) -> None:
        self.aimed, self._aimed_by_mouse = choice, by_mouse
        self._redraw_board()
        self.table.redraw_keys()

    def on_board_pointed(self, pointed: Board.Pointed) -> None:
        if choice := aim.choice_at(self.game, pointed.place):
            self._aim_at(choice, by_mouse=True)
            if pointed.clicked:
                self._make([choice], aimed=True)
        elif self._aimed_by_mouse:
            # A mouse that only passed over the board must not change what Enter does.
            self._aim_at(None)

    def action_enter(self) -> None:
        if self.aimed:
            self._make([self.aimed], aimed=True)
        elif verb := move_keys.next_step(self.game.menu()):
            self.action_play(verb)

    def action_play(self, verb: str) -> None:
        if choices := [each for each in self.game.menu() if each.verb == verb]:
            # The only way off a starting square needs no list to choose from.
            self._make(choices, aimed=verb == "move" and routine_action(self.game) is not None)
        elif self.game.me and not self.moving:
            self.table.screen.show_error(self.game.why_not_move(verb))

    def _make(self, choices: list[Choice], *, aimed: bool) -> None:
        if self.moving or self.table.ignoring_keys:
            return
        move = MoveDialogs(self.table, self.marks)

        async def make() -> None:
            try:
                await move.make(choices, aimed=aimed)
            finally:
                self.moving = False

        self.moving = True
        self.table.screen.run_task(make)

    def action_use_suggested(self) -> None:
        if offer := suggested(self.game):
            start(self.table, offer.command)

    def action_hint(self) -> None:
        async def ask() -> None:
            game, asked_at = self.game, self._prompt_id
            advice = await self.marks.hint()
            if game.must_act and asked_at == game.view.position.prompt.id:
                self._hint = hint_sentence(game, advice)
                move = advice.action.move
                labelled = (each for each in game.menu() if each.action == advice.action)
                self._aim_at(next(labelled, aim.choice_at(game, move)) if move else None)

        if self.marks.full:
            self.table.screen.run_task(ask)
        else:
            self.table.screen.show_error("Hints are for tables that play with full help.")
