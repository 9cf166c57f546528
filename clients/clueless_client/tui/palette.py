"""Colours and styles. Nothing is shown by colour alone: a sign or bold type shows it too."""

from rich.style import Style
from rich.text import Text
from textual.theme import Theme

from clueless.v1.edition_pb2 import Card, CardKind
from clueless_client.presenter.text import clean, plain_colour

_INK, _FAINT, _LINE = "#d9dde4", "#8b93a1", "#4d5565"
_GOLD, _MINT, _ROSE, _SKY, _LILAC = "#e8b964", "#6fdcb4", "#ff8585", "#82c4ff", "#cdb0ff"
_NIGHT, _PANEL, _CURSOR = "#14161b", "#232833", "#3a4459"

THEME = Theme(
    name="clueless",
    primary=_GOLD,
    secondary=_SKY,
    accent=_GOLD,
    warning=_GOLD,
    error=_ROSE,
    success=_MINT,
    foreground=_INK,
    background=_NIGHT,
    surface=_NIGHT,
    panel=_PANEL,
    variables={
        "border": _GOLD,
        "border-blurred": _LINE,
        "text-muted": _FAINT,
        "block-cursor-background": _CURSOR,
        "block-cursor-foreground": "#ffffff",
        "scrollbar": _LINE,
        "scrollbar-background": _NIGHT,
    },
)

PLAIN = Style()
STRONG = Style(bold=True)
FAINT = Style(color=_FAINT)
LINE = Style(color=_LINE)
ACCENT = Style(color=_GOLD, bold=True)
GOOD = Style(color=_MINT, bold=True)
BAD = Style(color=_ROSE, bold=True)
SECRET = Style(color=_LILAC)
CHAT = Style(color=_SKY)
CROSSED_OFF = Style(color=_FAINT, strike=True)
OWN_MARK = Style(color=_SKY, underline=True)
CURSOR = Style(color=_GOLD, bold=True, reverse=True)
SHADED = Style(bgcolor=_PANEL)
FLOOR = Style(bgcolor="#1c2029")
IN_REACH = Style(color=_MINT, bold=True)
AIMED_FLOOR = Style(bgcolor="#3b3421")
# The whole board is drawn in blocks of these colours, by a cell's role or by how it is lit.
OVERVIEW = {
    "blank": _NIGHT,
    "cellar": _NIGHT,
    "square": "#2c323e",
    "start": _LINE,
    "draw-space": "#4a7fb0",
    "centre": _LINE,
    "door": "#a8916a",
    "in reach": _MINT,
    "in reach room": "#27624f",
    "aimed": _GOLD,
    "aimed room": "#6b5524",
}
OVERVIEW_ROOMS = ("#5c3a42", "#4a3f63", "#38496b", "#5a4636")


def colour_of(card: Card) -> Style:
    return Style(color=plain_colour(card.colour) or _INK)


def token_style(card: Card) -> Style:
    if card.kind == CardKind.CARD_KIND_SUSPECT:
        return colour_of(card) + Style(bgcolor=_NIGHT, bold=True, reverse=True)
    return Style(color=_LILAC, italic=True)


def token(card: Card) -> Text:
    """Returns a card's token, as it looks on the board."""
    return Text.assemble((clean(card.symbol), token_style(card)))


def fitted(text: Text, width: int) -> Text:
    """Pads or truncates a text to exactly this width."""
    text = Text.assemble(text)
    text.truncate(max(width, 1), overflow="ellipsis", pad=True)
    return text
