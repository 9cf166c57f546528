"""The top line: which game, whose turn, who I am, and the clock."""

import math

from rich.style import Style
from rich.text import Text
from textual.widget import Widget

from clueless.v1.table_pb2 import Stage
from clueless_client.presenter.followed import FollowedGame
from clueless_client.presenter.text import clean, duration
from clueless_client.tui import palette
from clueless_client.tui.widgets.players import TURN

_URGENT_SECONDS = 15


class TitleBar(Widget):
    DEFAULT_CSS = "TitleBar { height: 1; background: $panel; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._parts = (Text(), Text(), Text())

    def show(self, title: str, middle: Text, right: Text) -> None:
        parts = (Text(clean(title), palette.ACCENT), middle, right)
        if parts != self._parts:
            self._parts = parts
            self.refresh()

    def show_game(self, game: FollowedGame) -> None:
        middle = Text(game.code)
        if game.table.settings.rated:
            middle.append("  Rated", palette.STRONG)
        if game.table.stage == Stage.STAGE_LOBBY:
            middle.append("  Lobby")
        elif game.view.HasField("position"):
            middle.append(f"  Turn {game.view.position.turn.number} ").append(_seats(game))
        right = Text("  ").join(part for part in (_viewer(game), _clock(game)) if part)
        self.show(game.edition.title, middle, right)

    def render(self) -> Text:
        title, middle, right = self._parts
        room = self.size.width - right.cell_len - 1
        # The title is left out if space is short, since a player needs it least.
        if title.cell_len + 2 + middle.cell_len <= room:
            middle = Text.assemble(title, "  ", middle)
        return Text.assemble(palette.fitted(middle, room), " ", right)


def _seats(game: FollowedGame) -> Text:
    position, strip = game.view.position, Text()
    for seat in position.seats:
        playing = seat.character == position.turn.seat and not game.is_over
        strip.append(f" {TURN}" if playing else " ", palette.ACCENT)
        strip.append(palette.token(game.book.cards[seat.character]))
        members = [each for each in game.table.members if each.character == seat.character]
        if seat.out:
            strip.append("×", palette.BAD)
        elif all(game.is_offline(each) for each in members):
            strip.append("!", palette.BAD)
    return strip


def _viewer(game: FollowedGame) -> Text:
    if game.me is None:
        return Text("Watching")
    card = game.book.cards.get(game.me.character)
    if card is None:
        return Text()
    name = game.words.short(card.id)
    return Text.assemble("You are ", (name, palette.colour_of(card) + palette.STRONG))


def _clock(game: FollowedGame) -> Text:
    if game.table.paused:
        return Text.assemble(("Paused", palette.ACCENT))
    left = game.seconds_left()
    if left is None:
        return Text()
    seconds = math.ceil(left)
    if seconds >= 3 * 3_600:
        return Text(f"{duration(seconds)} left")
    urgent = seconds <= _URGENT_SECONDS and game.must_act
    style = palette.BAD + Style(reverse=True) if urgent else palette.STRONG
    hours = f"{seconds // 3_600}:{seconds // 60 % 60:02}" if seconds >= 3_600 else seconds // 60
    return Text.assemble((f"{hours}:{seconds % 60:02}", style))
