"""`clueless solve`: the notepad for a game played at a real table."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from clueless_client.commands.shared.running import AsJson, reporting_errors, say, say_json
from clueless_client.problem import Problem

_MAX_BYTES = 4 * 1024 * 1024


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

    from clueless_client.commands.shared.local_edition import local_rulebook
    from clueless_client.commands.solve.notes import read_notes
    from clueless_client.commands.solve.solution import solve_notes
    from clueless_client.presenter.names import match_card

    with reporting_errors():
        book = local_rulebook(edition)
        card = match_card(why, book.cards.values()) if why else None
        solution = solve_notes(read_notes(_contents(file), book), book)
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


def _contents(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(_MAX_BYTES + 1)
        else:
            with Path(file).open("rb") as opened:
                data = opened.read(_MAX_BYTES + 1)
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > _MAX_BYTES:
        raise Problem("The notes are over 4 MiB, which is more than any game needs.")
    return data
