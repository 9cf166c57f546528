"""`clueless arena`: bots against one another, with no server."""

from typing import Annotated

import typer

from clueless_client.commands.shared.flags import NoDeck
from clueless_client.commands.shared.running import AsJson, reporting_errors, say_json


def arena(
    seats: Annotated[
        str,
        typer.Option(help="A bot for each seat: easy, medium, expert, or your own module:Class."),
    ] = "expert,easy,easy,easy",
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")] = 200,
    edition: Annotated[
        str, typer.Option(help="An edition's name, or its .toml file.")
    ] = "clue-less",
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    no_deck: NoDeck = False,
    as_json: AsJson = False,
) -> None:
    """Play bots against one another, and compare their win rates."""
    from contextlib import redirect_stdout
    from sys import stderr

    from rich.console import Console

    from clueless_client.commands.arena.match import entrants, play_match
    from clueless_client.commands.shared.local_edition import local_rulebook

    # What a user's bot prints must not get into the results.
    with reporting_errors(), redirect_stdout(stderr):
        book = local_rulebook(edition)
        results = play_match(book, entrants(seats, book), games, seed, deck=not no_deck)
    if as_json:
        say_json(results.as_json())
    else:
        Console().print(results.as_page())
