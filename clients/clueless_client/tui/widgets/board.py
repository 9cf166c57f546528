"""The board, in colour."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import groupby

from rich.style import Style
from rich.text import Text
from textual.events import Click, MouseEvent, MouseMove, Resize
from textual.geometry import Region
from textual.message import Message

from clueless import drawing
from clueless.drawing import Glyph, Role, Tile
from clueless.v1.edition_pb2 import Edition
from clueless_client.presenter.text import clean
from clueless_client.tui import palette
from clueless_client.tui.widgets import overview
from clueless_client.tui.widgets.page import Page

_STYLES = {
    Role.WALL: palette.FAINT,
    Role.DOOR: palette.FAINT,
    Role.ROOM: palette.FLOOR,
    Role.NAME: palette.STRONG,
    Role.PASSAGE: palette.SECRET,
    Role.SQUARE: palette.FAINT,
    Role.DRAW_SPACE: palette.CHAT,
    Role.START: palette.LINE,
    Role.CENTRE: palette.LINE,
    Role.CELLAR: palette.LINE,
}
# A place in reach is drawn in heavier lines, so that it shows without colour.
_HEAVY_WALLS = str.maketrans("╭╮╰╯─│├┤┬┴╴╶╵╷", "┏┓┗┛━┃┠┨┯┷╸╺╹╻")
_HEAVY_SQUARES = str.maketrans("·○░?", "●●▒¿")
_UNDERLINE = Style(underline=True)


class Board(Page):
    CENTRED = True

    @dataclass
    class Pointed(Message):
        place: str
        clicked: bool

    def __init__(self, edition: Edition, seat: str = "") -> None:
        super().__init__()
        self._edition = edition
        self._seat = seat
        self._cards = {card.id: card for card in edition.cards}
        self._scale = 1
        # While this is true, the board is drawn small enough to be seen whole.
        self.whole = False
        self._followed = seat
        self._tokens: dict[str, str] = dict(edition.board.starts)
        self._reach: Collection[str] = ()
        self._aimed: tuple[str, ...] = ()
        self._glyphs: list[list[Glyph]] = []
        self._hovered = ""
        self._centred: object = None

    def show(
        self, tokens: Mapping[str, str], reach: Collection[str] = (), aimed: tuple[str, ...] = ()
    ) -> None:
        """Draws the tokens. `aimed` holds the chosen move's end, and the room that it heads for."""
        wanted = (dict(tokens), frozenset(reach), aimed)
        if wanted != (self._tokens, self._reach, self._aimed) or not self._glyphs:
            self._tokens, self._reach, self._aimed = wanted
            self._draw()

    def set_scale(self, scale: int, *, whole: bool = False) -> None:
        if (scale, whole) != (self._scale, self.whole):
            self._scale, self.whole = scale, whole
            self._draw()

    def follow(self, token: str) -> None:
        """Keeps this token in view, on a board that does not fit."""
        if token != self._followed:
            self._followed = token
            self._scroll_into_view()

    def region_of(self, place: str) -> Region:
        cells = (
            Region(x, y, 1, 1)
            for y, row in enumerate(self._glyphs)
            for x, glyph in enumerate(row)
            if glyph.place == place
        )
        return Region.from_union(list(cells) or [Region()])

    def _draw(self) -> None:
        edition = self._edition
        if self.whole:
            columns = self.outer_size.width
            tiles = drawing.overview(edition, self._tokens, columns, first=self._seat)
            self._glyphs = [list(map(self._pointable, row)) for row in tiles]
            self.show_lines(overview.paint(tiles, self._cards, self._reach, self._aimed))
            self._centred = None
            return
        self._glyphs = drawing.draw(edition, self._tokens, scale=self._scale, first=self._seat)
        self.show_lines([self._line(row) for row in self._glyphs])
        self._scroll_into_view()

    def _pointable(self, tile: Tile) -> Glyph:
        """The mouse cannot tell a tile's two cells apart, so it means the one that is in reach."""
        return tile.lower if tile.lower.place in self._reach else tile.upper

    def _line(self, row: list[Glyph]) -> Text:
        line, indoors = Text(), False
        for (role, place, token), run in groupby(row, key=lambda glyph: glyph[1:]):
            text = clean("".join(glyph.char for glyph in run))
            if role not in (Role.NAME, Role.TOKEN):
                indoors = role is Role.ROOM or (role is Role.WALL and text == "│")
            line.append(*self._paint(text, Role(role), place, token, indoors))
        return line

    def _paint(
        self, text: str, role: Role, place: str, token: str, indoors: bool
    ) -> tuple[str, Style]:
        style = _STYLES.get(role, palette.PLAIN)
        floor = palette.AIMED_FLOOR if place in self._aimed else palette.FLOOR
        if role is Role.TOKEN:
            style = palette.token_style(self._cards[token]) if token else palette.STRONG
            style += _UNDERLINE if token and token == self._seat else None
            return text, floor + style if indoors else style
        if role is Role.ROOM:
            return text, floor
        if place in self._reach:
            if role in (Role.WALL, Role.DOOR):
                text = text.translate(_HEAVY_WALLS)
            elif role not in (Role.NAME, Role.PASSAGE):
                text = text.translate(_HEAVY_SQUARES)
            style = palette.IN_REACH
        if place in self._aimed:
            outline = role in (Role.WALL, Role.DOOR, Role.PASSAGE, Role.CENTRE)
            style = palette.ACCENT if outline else palette.CURSOR
        return text, floor + style if role is Role.NAME and indoors else style

    def _scroll_into_view(self) -> None:
        if (self.virtual_size - self.size) != (0, 0) and self.size.area:
            self.call_after_refresh(self._scroll)

    def _scroll(self) -> None:
        """Puts the followed token in the middle, or else scrolls just enough to show a move."""
        if self._aimed and self._aimed[-1] != self._hovered:
            self.scroll_to_region(self.region_of(self._aimed[0]).grow((2, 6, 2, 6)), animate=False)
        place = self._tokens.get(self._followed)
        # This is done only after a change, so that the player can look around in between.
        centred = (place, self.size, self.virtual_size, self._reach)
        if place and not self._aimed and centred != self._centred:
            self._centred = centred
            x, y = self.region_of(place).center
            width, height = self.scrollable_content_region.size
            self.scroll_to(int(x) - width // 2, int(y) - height // 2, animate=False)

    def on_resize(self, _: Resize) -> None:
        if self.whole:
            self._draw()
        self._scroll_into_view()

    def on_mouse_move(self, event: MouseMove) -> None:
        self._hover(self._place_under(event))

    def on_leave(self) -> None:
        self._hover("")

    def _hover(self, place: str) -> None:
        if place != self._hovered:
            self._hovered = place
            self.post_message(self.Pointed(place, clicked=False))

    def on_click(self, event: Click) -> None:
        self.post_message(self.Pointed(self._place_under(event), clicked=True))

    def _place_under(self, event: MouseEvent) -> str:
        at = self.pointed_at(event)
        if at is None or not self.virtual_size.contains_point(at):
            return ""
        return self._glyphs[at.y][at.x].place
