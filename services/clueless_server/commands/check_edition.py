"""`clueless-server check-edition`."""

import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from clueless_server.commands.running import fail

_COLUMNS, _ROWS = 80, 40


def check_edition(
    file: Annotated[Path, typer.Argument(help="An edition's TOML file.", metavar="FILE")],
) -> None:
    """Check an edition file, and draw its board."""
    from clueless import drawing, editions
    from clueless.rules import Rulebook

    try:
        edition = editions.load(file)
    except editions.EditionError as error:
        fail(error)
    book = Rulebook(edition)
    board = drawing.lines(edition, scale=drawing.best_scale(edition, _COLUMNS, _ROWS))
    # Each entry of the legend stays on one line.
    entries = (" ".join(entry).replace(" ", "\0") for entry in drawing.legend(edition))
    legend = textwrap.fill("   ".join(entries), _COLUMNS).replace("\0", " ")
    verdict = (
        f"{file}: ok. {edition.title} ({edition.id}) has {len(book.suspects)} suspects,"
        f" {len(book.weapons)} {edition.words.weapon}s and {len(book.rooms)} rooms,"
        f" for 2 to {book.max_seats} seats."
    )
    text = "\n".join([*board, "", legend, "", verdict])
    print(text.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    if edition.id in editions.builtin() and edition != editions.builtin()[edition.id]:
        fail(f'the id "{edition.id}" belongs to a built-in edition; a server needs another')
