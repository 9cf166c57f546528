"""`clueless games`: lists games."""

from typing import Annotated

import typer

from clueless_client.commands.shared.running import AsJson, run, say, say_json, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def games(
    options: ConnectOptions,
    mine: Annotated[bool, typer.Option("--mine", help="Your unfinished games.")] = False,
    open_: Annotated[bool, typer.Option("--open", help="Games that you can join.")] = False,
    running: Annotated[bool, typer.Option("--running", help="Games that you can watch.")] = False,
    finished: Annotated[bool, typer.Option("--finished", help="Your finished games.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="The most to list of each kind.")] = 20,
    as_json: AsJson = False,
) -> None:
    """List your games, and those to join or watch."""
    from clueless_client.commands.games.listing import find_games, games_in_words

    chosen = {"mine": mine, "open": open_, "running": running, "finished": finished}
    kinds = [kind for kind, wanted in chosen.items() if wanted] or list(chosen)
    found = run(find_games(options, kinds, limit))
    if as_json:
        say_json(found)
    else:
        say(games_in_words(found))
