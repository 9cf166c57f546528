"""`clueless solve`: the notepad for a game played at a real table."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared.input_file import read_input
from clueless_client.commands.shared.running import AsJson, notify, reporting_errors, say, say_json

if TYPE_CHECKING:
    from clueless.v1.edition_pb2 import Edition

_MAX_MIB = 4


def solve(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            show_default=False,
            help="The notes, as text or JSON; - reads standard input. Left out, you type them as "
            "you play, and they are kept for you.",
        ),
    ] = None,
    edition: Annotated[
        str, typer.Option(help="An edition's name, or its .toml file.")
    ] = "clue-less",
    why: Annotated[
        str | None, typer.Option(metavar="CARD", help="Also explain each mark of this card.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Keep the notepad for a game played at a real table.

    \b
    The notes look like this:
      players: Ann, Bo, Cy, Di
      me: Ann
      hand: plum, rope, hall, study, kitchen
      Ann: white knife lounge, Cy showed knife
      Bo: peacock, lead pipe, hall - Di showed
      Cy: green wrench library, nobody
    """
    from rich.console import Console

    from clueless.companion.reading import decode, read_notes
    from clueless.companion.solution import Solution
    from clueless.names import match_card
    from clueless_client.commands.solve import page
    from clueless_client.commands.solve.saved_notes import SavedNotes
    from clueless_client.commands.solve.session import Session

    with reporting_errors():
        cards = _edition(edition)
        if file is not None:
            text = decode(read_input(Path(file), _MAX_MIB, "a game's notes"))
        elif why or as_json:
            text = "\n".join(SavedNotes().read())
        else:
            Session(SavedNotes(), cards).run()
            return
        notes = read_notes(text, cards)
        card = match_card(why, notes.book.cards.values()) if why else None
        solution = Solution(notes)
    if as_json:
        say_json(page.as_json(solution))
    else:
        console = Console()
        for part in page.page(solution):
            console.print(part)
        if card:
            say("\n".join(["", *page.reasons(solution, card)]))
    for warning in notes.warnings:
        notify(f"Warning: {warning}")


def _edition(typed: str) -> "Edition":
    from clueless.companion.cards import load_cards
    from clueless_client.commands.shared.local_edition import local_rulebook
    from clueless_client.presenter.game_options import edition_file

    file = edition_file(typed)
    return load_cards(file) if file else local_rulebook(typed).edition
