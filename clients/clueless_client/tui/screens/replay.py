"""Steps through a finished game, with every card visible."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical, VerticalScroll

from clueless.v1.view_pb2 import Replay
from clueless_client.presenter.draw_spaces import as_shown
from clueless_client.presenter.narration import Line, Tone, narrate
from clueless_client.presenter.text import capital
from clueless_client.presenter.wording import Wording
from clueless_client.tui import palette
from clueless_client.tui.dialogs.help import Help
from clueless_client.tui.screens.base import BaseScreen
from clueless_client.tui.widgets.board import Board
from clueless_client.tui.widgets.keys import Key, KeyBar
from clueless_client.tui.widgets.layout import lay_out
from clueless_client.tui.widgets.players import TURN
from clueless_client.tui.widgets.story import Story
from clueless_client.tui.widgets.text import TextLabel
from clueless_client.tui.widgets.title_bar import TitleBar

_KEYS = (
    ("← →", "one action back or on"),
    ("↑ ↓", "one turn back or on"),
    ("Home End", "the deal; the end"),
    ("Space", "play by itself, or stop"),
    ("b", "a map of the whole board, where the board does not fit"),
    ("q", "close the replay"),
)


class _Step(NamedTuple):
    """The game just after one action."""

    tokens: dict[str, str]
    line_count: int
    turn: int
    seat: str
    # The cards of the turn's suggestion or accusation.
    named: tuple[str, ...]


def _steps(replay: Replay, words: Wording) -> tuple[list[_Step], list[Line]]:
    now = _Step(dict(replay.edition.board.starts), 0, 0, "", ())
    steps, story = [], []
    if house_rules := words.house_rules():
        story.append(Line(f"{capital(house_rules)}.", Tone.IMPORTANT))
    for update in replay.updates:
        events = [event for event in update.events if not event.HasField("hand")]
        # The action that ends a turn also begins the next; each is a step of its own.
        cut = next((n for n, e in enumerate(events) if e.HasField("turn_began")), len(events))
        for part in (events[:cut], events[cut:]):
            for event in part:
                kind = event.WhichOneof("kind")
                if kind == "moved":
                    now = now._replace(
                        tokens=now.tokens | {event.moved.token: event.moved.destination}
                    )
                elif kind == "turn_began":
                    now = now._replace(
                        turn=event.turn_began.number, seat=event.turn_began.seat, named=()
                    )
                elif kind in ("suggested", "accused_wrongly", "accused_rightly"):
                    cards = getattr(event, kind).cards
                    now = now._replace(named=(cards.suspect, cards.weapon, cards.room))
            if lines := [line for line in narrate(part, words) if line.tone != Tone.TABLE]:
                story += lines
                steps.append(now._replace(line_count=len(story)))
    return steps or [now], story


class ReplayScreen(BaseScreen[None]):
    DEFAULT_CSS = """
    ReplayScreen KeyBar { padding: 0 1; background: $panel; }
    ReplayScreen .-wide #side { padding: 0 1; border: round $border-blurred; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,enter", "step(1)"),
        Binding("left", "step(-1)"),
        Binding("down,pagedown", "turn(1)"),
        Binding("up,pageup", "turn(-1)"),
        Binding("home", "step(-1000000)"),
        Binding("end", "step(1000000)"),
        Binding("space", "play"),
        Binding("b", "whole_board"),
        Binding("question_mark", "help"),
        Binding("q,escape", "close"),
    ]

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self._words = Wording(as_shown(replay.edition, replay.position), replay.table)
        self._cards = {card.id: card for card in replay.edition.cards}
        self._steps, self._lines = _steps(replay, self._words)
        self._at = 0
        self._playing = False
        self._title = TitleBar()
        self._board = Board(self._words.edition)
        self._wants_whole_board = False
        self._keys = KeyBar()
        self._hands = TextLabel()
        self._story = Story()
        self._cells = Container(id="cells")

    def compose(self) -> ComposeResult:
        yield self._title
        with self._cells:
            yield self._board
            yield VerticalScroll(self._hands, id="side", can_focus=False)
            yield Vertical(self._story, id="lower")
        yield self._keys

    def _show_keys(self, *, board_fits: bool) -> None:
        whole = Key("b", "Zoom" if self._board.whole else "Map", self.action_whole_board)
        keys = (
            Key("←", "Back", lambda: self.action_step(-1)),
            Key("→", "On", lambda: self.action_step(1)),
            Key("↑↓", "Turns", lambda: self.action_turn(1)),
            Key("Home End", "Jump"),
            Key("Space", "Play", self.action_play),
            *([] if board_fits else [whole]),
            Key("?", "Help", self.action_help),
            Key("q", "Close", self.action_close),
        )
        self._keys.show(keys)

    def on_mount(self) -> None:
        self.set_interval(0.8, lambda: self._go_to(self._at + 1) if self._playing else None)

    def on_resize(self) -> None:
        layout, cells = lay_out(self._replay.edition, self.app.size), self._cells
        cells.set_class(layout.wide, "-wide").set_class(not layout.wide, "-narrow")
        cells.styles.grid_columns = ("1fr", str(layout.side_columns))
        whole = self._wants_whole_board and bool(layout.overview_rows)
        rows = layout.overview_rows if whole else layout.board_rows
        cells.styles.grid_rows = (str(rows + (not layout.wide)), "1fr")
        self._board.set_scale(layout.scale, whole=whole)
        self._show_keys(board_fits=not layout.overview_rows)
        self._go_to(self._at)

    def _go_to(self, index: int) -> None:
        self._at = max(0, min(index, len(self._steps) - 1))
        self._playing &= self._at == index
        now, replay = self._steps[self._at], self._replay
        where = f"Turn {now.turn} of {self._steps[-1].turn}" if now.turn else "The deal"
        self._title.show(replay.edition.title, Text(f"Replay  {where}"), Text(self._state))
        self._board.show(now.tokens)
        self._board.follow(now.seat)
        self._story.show(self._lines[: now.line_count], self._cards)
        self._hands.show(self._all_cards(now))

    @property
    def _state(self) -> str:
        return f"{'Playing  ' if self._playing else ''}{self._at + 1}/{len(self._steps)}"

    def _all_cards(self, now: _Step) -> Text:
        deal, words, wide = self._replay.deal, self._words, self._cells.has_class("-wide")
        envelope = (deal.envelope.suspect, deal.envelope.weapon, deal.envelope.room)
        holders: list[tuple[Text, Sequence[str]]] = [(Text("★ Envelope", palette.GOOD), envelope)]
        for hand in deal.hands:
            name = words.who_in_full(hand.seat) if wide else words.players(hand.seat)
            turn = (f" {TURN}" if hand.seat == now.seat else "", palette.ACCENT)
            token = palette.token(self._cards[hand.seat])
            holders.append((Text.assemble(token, " ", (name, palette.STRONG), turn), hand.cards))
        holders += [
            (Text(name, palette.STRONG), cards)
            for name, cards in (("Face up", deal.face_up), ("Face down", deal.face_down))
            if cards
        ]

        def face(card: str) -> Text:
            name = words.name(card) if wide else words.short(card)
            return Text.assemble((name, palette.CURSOR if card in now.named else ""))

        parts = (
            Text.assemble(who, "\n", Text(", ").join(map(face, cards))) for who, cards in holders
        )
        return Text("\n\n" if wide else "\n").join(parts)

    def action_step(self, by: int) -> None:
        self._playing = False
        self._go_to(self._at + by)

    def action_turn(self, by: int) -> None:
        """Goes to the next end of a turn, in that direction."""
        steps, index = self._steps, self._at + by
        while 0 <= index < len(steps) - 1 and steps[index].turn == steps[index + 1].turn:
            index += by
        self.action_step(index - self._at)

    def action_play(self) -> None:
        self._playing = not self._playing
        self._go_to(self._at)

    def action_whole_board(self) -> None:
        self._wants_whole_board = not self._wants_whole_board
        self.on_resize()

    def action_help(self) -> None:
        self.app.push_screen(Help(_KEYS, [self._replay.edition]))

    def action_close(self) -> None:
        self.finish()
