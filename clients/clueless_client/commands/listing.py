"""The commands that look things up."""

from typing import Annotated

import typer

from clueless_client.commands import flags
from clueless_client.commands.running import AsJson, connects, reporting, run, say, say_json
from clueless_client.options import ConnectOptions


@connects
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
    from clueless_client.lookup import find_games, games_in_words

    chosen = {"mine": mine, "open": open_, "running": running, "finished": finished}
    kinds = [kind for kind, wanted in chosen.items() if wanted] or list(chosen)
    found = run(find_games(options, kinds, limit))
    if as_json:
        say_json(found)
    else:
        say(games_in_words(found))


@connects
def stats(options: ConnectOptions, as_json: AsJson = False) -> None:
    """Show how many games you have played and won."""
    from clueless_client.lookup import find_scores
    from clueless_client.text import counted

    scores = run(find_scores(options))
    played, won = sum(each["games"] for each in scores), sum(each["wins"] for each in scores)
    if as_json:
        say_json({"name": scores[0]["name"], "games": played, "wins": won, "servers": scores})
        return
    share = f" ({won / played:.0%})" if played else ""
    say(f"{scores[0]['name']}: {counted(played, 'game')}, {counted(won, 'win')}{share}.")
    for each in scores if len(scores) > 1 else ():
        say(f"  {each['server']}: {counted(each['games'], 'game')}, {counted(each['wins'], 'win')}")


@connects
def editions(options: ConnectOptions, as_json: AsJson = False) -> None:
    """List the built-in editions or, with --server, a server's."""
    from clueless_client.lookup import find_editions
    from clueless_client.text import clean

    found = run(find_editions(options))
    if as_json:
        say_json(
            [
                {
                    "id": each.id,
                    "title": each.title,
                    "story": each.story,
                    "teams": each.mechanisms.teams,
                    "deck": bool(each.deck),
                }
                for each in found
            ]
        )
        return
    for each in found:
        say(f"{clean(each.id)}: {clean(each.title)}\n  {clean(each.story)}")


@connects
def rules(
    options: ConnectOptions,
    which: Annotated[str, typer.Argument(metavar="[EDITION]", show_default=False)] = "",
    edition: flags.EditionName = "",
) -> None:
    """Explain how to play."""
    from clueless_client.game.setting_up import read_edition
    from clueless_client.lookup import find_editions
    from clueless_client.plain import Terminal
    from clueless_client.plain.board import show_rules

    found = run(find_editions(options))
    with reporting():
        show_rules(Terminal(), read_edition(which or edition, found))
