"""The board, as a picture or in words, and what the edition says of itself."""

from collections.abc import Mapping
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from clueless import drawing
from clueless.editions.summary import summary
from clueless.v1.edition_pb2 import Edition
from clueless_client.plain.dialogue import Dialogue
from clueless_client.plain.terminal import Terminal
from clueless_client.presenter.text import capital, clean, listed

_KEY_WIDTH = 78


def board_picture(edition: Edition, tokens: Mapping[str, str], seat: str = "") -> str:
    """Returns the board, with its key beside it if there is room, and otherwise beneath."""
    rows = drawing.lines(edition, tokens or None, first=seat)
    mine = next((card.symbol for card in edition.cards if card.id == seat), None)
    key = [
        f"{mark} {meaning}{' (you)' if mark == mine else ''}"
        for mark, meaning in drawing.legend(edition)
    ]
    width = drawing.size(edition)[0] + 2
    if len(key) <= len(rows) and width + max(map(cell_len, key), default=0) <= _KEY_WIDTH:
        beside = zip_longest(rows, key, fillvalue="")
        return "\n".join(f"{set_cell_size(row, width)}{entry}".rstrip() for row, entry in beside)
    rows.append("")
    for entry in key:
        if cell_len(f"{rows[-1]}   {entry}") > _KEY_WIDTH:
            rows.append("")
        rows[-1] = f"{rows[-1]}   {entry}".lstrip()
    return "\n".join(rows)


def show_board(dialogue: Dialogue) -> None:
    game = dialogue.game
    if dialogue.pictures:
        dialogue.terminal.draw(
            board_picture(game.shown_edition, game.view.position.tokens, game.view.seat)
        )
    else:
        _describe_places(dialogue)


def _describe_places(dialogue: Dialogue) -> None:
    game, words = dialogue.game, dialogue.game.words
    tokens = game.view.position.tokens or game.edition.board.starts
    standing: dict[str, list[str]] = {}
    for card in sorted(game.book.cards, key=lambda card: card != game.view.seat):
        if card in tokens:
            standing.setdefault(words.place(tokens[card]), []).append(words.who(card))
    for place, names in standing.items():
        dialogue.say(f"{capital(place)}: {listed(names)}.")


async def board(dialogue: Dialogue, _: str) -> None:
    show_board(dialogue)


async def where(dialogue: Dialogue, _: str) -> None:
    _describe_places(dialogue)


async def powers(dialogue: Dialogue, _: str) -> None:
    spent = {seat.character for seat in dialogue.game.view.position.seats if seat.power_used}
    for power in dialogue.game.edition.powers:
        state = " (used)" if power.character in spent else ""
        who = dialogue.game.words.name(power.character)
        dialogue.say(clean(f"  {who}, {power.name}{state}: {power.text} {power.flavour}"))


async def rules(dialogue: Dialogue, _: str) -> None:
    show_rules(dialogue.terminal, dialogue.game.edition)


def show_rules(terminal: Terminal, edition: Edition) -> None:
    terminal.say(clean(edition.title))
    for heading, points in summary(edition):
        terminal.say("\n".join(["", clean(heading), *(f"  {clean(point)}" for point in points)]))
