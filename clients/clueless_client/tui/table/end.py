"""The end: the envelope, the seal, the review and a rematch."""

import asyncio
from collections.abc import Callable
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from clueless.detective import review
from clueless.refusal import Refused
from clueless.v1.view_pb2 import Replay
from clueless_client.presenter import commands
from clueless_client.presenter.narration import Tone
from clueless_client.presenter.review_chart import ReviewChart
from clueless_client.presenter.seal import seal_report
from clueless_client.presenter.text import capital, clean
from clueless_client.tui import palette
from clueless_client.tui.dialogs.coach import CoachDialog
from clueless_client.tui.screens.replay import ReplayScreen
from clueless_client.tui.table.commands import keys, start
from clueless_client.tui.table.controller import TableController
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.keys import Key
from clueless_client.tui.widgets.text import TextLabel

_TALL_ROWS = 34
_CHAT_TONES = (Tone.CHAT, Tone.TEAM)


class EndView(StageView):
    DEFAULT_CSS = """
    EndView VerticalScroll { height: auto; max-height: 100%; padding: 0 1; }
    EndView HorizontalGroup { align-horizontal: center; }
    EndView .card {
        width: 1fr;
        max-width: 38;
        border: double $primary;
        border-title-align: center;
        text-align: center;
        text-style: bold;
    }
    EndView #seal { text-align: center; }
    EndView.-tall .card { padding: 1 0; margin: 1; }
    EndView.-tall #review { margin: 1 8; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "rematch"),
        Binding("d", "decline"),
        Binding("v", "replay"),
        Binding("o", "coach"),
    ]
    KEYS = (
        ("r", "a rematch with the same people"),
        ("d", "decline a rematch, so that nobody waits for you"),
        ("v", "step through the game, with all cards visible"),
        ("o", "the coach: what you could have deduced, asked and kept back"),
        ("↑↓", "scroll the review"),
    )

    def __init__(self, table: TableController) -> None:
        super().__init__(table)
        self._page = VerticalScroll()
        self._review = Static("Reviewing the game…", id="review", markup=False)
        self._ended_at = len(self.game.story)

    def compose(self) -> ComposeResult:
        words, envelope = self.game.words, self.game.view.position.ending.envelope
        cards = (
            ("Who", envelope.suspect),
            (words.weapon, envelope.weapon),
            ("Where", envelope.room),
        )
        with self._page:
            with HorizontalGroup():
                for kind, card in cards:
                    face = TextLabel(words.name(card), classes="card")
                    face.border_title = Text(capital(kind))
                    yield face
            yield TextLabel(self._seal(), id="seal")
            yield self._review
        yield self.story

    @property
    def focus_target(self) -> Widget:
        return self._page

    def on_mount(self) -> None:
        self._write_review()

    def on_resize(self) -> None:
        self.set_class(self.size.height >= _TALL_ROWS, "-tall")
        self.redraw()

    def redraw(self) -> None:
        # In a small window the review has all the room, until someone speaks.
        spoken = any(line.tone in _CHAT_TONES for line in self.game.story[self._ended_at :])
        self.story.display = spoken or self.has_class("-tall")
        self._page.styles.max_height = max(self.size.height - 4 * self.story.display, 3)
        super().redraw()

    def _seal(self) -> Text:
        seal = seal_report(self.game)
        if seal is None:
            return Text("Only the players can check the seal.", palette.FAINT)
        sign, style = ("✓", palette.GOOD) if seal.holds else ("×", palette.BAD)
        return Text(f"{sign} {seal.text}", style)

    @work
    async def _write_review(self) -> None:
        try:
            replay = await self.game.client.get_replay(self.game.code)
            self._review.update(ReviewChart(await asyncio.to_thread(review, replay)))
        except Refused as refused:
            self._review.update(clean(str(refused)))

    def prompt(self) -> Text:
        game = self.game
        envelope = f" The envelope held {game.words.trio(game.view.position.ending.envelope)}."
        return Text.assemble((game.waiting_for().removesuffix(envelope), palette.ACCENT))

    def action_keys(self) -> list[Key]:
        rematch = keys(
            self.table,
            {commands.REMATCH: self.action_rematch, commands.DECLINE_REMATCH: self.action_decline},
        )
        after = [Key("v", "Replay", self.action_replay), Key("o", "Coach", self.action_coach)]
        return [*rematch, *after, Key("↑↓", "Scroll")]

    def action_rematch(self) -> None:
        # The same key rolls the dice, and may have been meant for the game that has just ended.
        if not self.table.ignoring_keys:
            start(self.table, commands.REMATCH)

    def action_decline(self) -> None:
        if not self.table.ignoring_keys:
            start(self.table, commands.DECLINE_REMATCH)

    def action_replay(self) -> None:
        self._open(ReplayScreen)

    def action_coach(self) -> None:
        self._open(lambda replay: CoachDialog(replay, self.game.view.seat))

    def _open(self, make: Callable[[Replay], Screen[Any]]) -> None:
        async def replay() -> None:
            screen = make(await self.game.client.get_replay(self.game.code))
            if self.table.screen.is_active:
                await self.app.push_screen(screen)

        self.table.screen.run_task(replay)
