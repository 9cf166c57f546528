"""`clueless solve`: the notepad for a game played at a real table."""

from pathlib import Path
from typing import Annotated

import typer

from clueless_client.commands.shared.input_file import read_input
from clueless_client.commands.shared.running import AsJson, reporting_errors, say, say_json

_MAX_MIB = 4


def solve(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The notes, as JSON; - reads standard input.")
    ],
    edition: Annotated[
        str, typer.Option(help="An edition's name, or its .toml file.")
    ] = "clue-less",
    why: Annotated[
        str | None, typer.Option(metavar="CARD", help="Also explain each mark of this card.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Work out the notepad for a game played at a real table.

    \b
    The notes look like this:
      {"players": ["Ann", "Bo", "Cy"], "hand_sizes": [6, 6, 6], "viewer": "Ann",
       "hand": ["plum", "green", "rope", "hall", "study", "kitchen"],
       "events": [
        {"type": "suggest", "by": "Ann", "cards": ["white", "knife", "lounge"],
         "passed": ["Bo"], "refuter": "Cy", "shown": "knife"},
        {"type": "fact", "holder": "Bo", "card": "wrench", "has": true}]}
    """
    from rich.console import Console

    from clueless.names import match_card
    from clueless_client.commands.shared.local_edition import local_rulebook
    from clueless_client.commands.solve.notes import read_notes
    from clueless_client.commands.solve.solution import solve_notes

    with reporting_errors():
        book = local_rulebook(edition)
        card = match_card(why, book.cards.values()) if why else None
        data = read_input(Path(file), _MAX_MIB, "a game's notes")
        solution = solve_notes(read_notes(data, book), book)
    if as_json:
        say_json(solution.as_json())
        return
    console = Console()
    for part in solution.as_page():
        console.print(part)
    if card:
        say()
        for reason in dict.fromkeys(solution.why(card, each) for each in solution.sheet.holders):
            say(reason)
