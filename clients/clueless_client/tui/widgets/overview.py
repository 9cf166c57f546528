"""Colours the half-height picture of a whole board."""

from collections.abc import Collection, Mapping
from itertools import cycle

from rich.style import Style
from rich.text import Text

from clueless.drawing import Glyph, Role, Tile
from clueless.v1.edition_pb2 import Card
from clueless_client.presenter.text import clean
from clueless_client.tui import palette


def paint(
    rows: list[list[Tile]],
    cards: Mapping[str, Card],
    reach: Collection[str],
    aimed: Collection[str],
) -> list[Text]:
    tints = dict(zip(cards, cycle(palette.OVERVIEW_ROOMS)))

    def colour(glyph: Glyph) -> str:
        lit = "aimed" if glyph.place in aimed else "in reach" if glyph.place in reach else ""
        if lit and glyph.role is not Role.DOOR:
            return palette.OVERVIEW[f"{lit} room" if glyph.role is Role.ROOM else lit]
        return tints[glyph.place] if glyph.role is Role.ROOM else palette.OVERVIEW[glyph.role]

    def tile(upper: Glyph, lower: Glyph, text: Glyph | None) -> tuple[str, Style]:
        if text is None:
            same = colour(upper) == colour(lower)
            return " " if same else "▀", Style(color=colour(upper), bgcolor=colour(lower))
        # Text would be hard to read on a door's colour.
        ground = Style(bgcolor=colour(upper if lower.role is Role.DOOR else lower))
        if text.token:
            return clean(text.char), ground + palette.token_style(cards[text.token])
        style = palette.FAINT if text.role is Role.CELLAR else palette.STRONG
        # A name is underlined when its room is in reach, so that this shows without colour.
        return clean(text.char), ground + style + Style(underline=text.place in reach)

    return [Text.assemble(*(tile(*each) for each in row)) for row in rows]
