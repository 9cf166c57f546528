"""`clueless puzzle`: here are the clues; name the envelope."""

import random
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared.asking import ask
from clueless_client.commands.shared.running import AsJson, reporting_errors, say, say_message
from clueless_client.presenter.text import listed
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless.rules import Rulebook
    from clueless.v1.coach_pb2 import Puzzle


def puzzle(
    which: Annotated[
        str,
        typer.Argument(
            metavar="[GRADE|ID]",
            show_default=False,
            help="easy, medium, hard or fiendish; an id such as hard-12; or a day as YYYY-MM-DD. "
            "Left out, today's.",
        ),
    ] = "",
    answer: Annotated[
        bool, typer.Option("--answer", help="Give the answer and the reasoning at once.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Solve today's puzzle, or another: read the clues, and name the envelope."""
    from rich.console import Console

    from clueless.coach import puzzles
    from clueless.rules import Rulebook
    from clueless.rules.rulebook import cards_of
    from clueless_client.presenter.coaching import numbered_page, steps_page

    if which.lower() in puzzles.GRADES:
        which += f"-{random.randrange(1, 100_000)}"
    with reporting_errors():
        chosen = puzzles.puzzle(which or datetime.now(UTC).date().isoformat())
    if as_json:
        say_message(chosen)
        return
    book, console = Rulebook(chosen.edition), Console(markup=False, highlight=False, emoji=False)
    console.print(f"Puzzle {chosen.id}. {chosen.grade_text}", style="bold")
    for line in _setting(chosen, book):
        console.print(line)
    console.print(numbered_page(chosen.clues))
    if answer or _guess(chosen, book):
        console.print(f"\nIt was {listed(map(book.name, cards_of(chosen.answer)))}.", style="bold")
        console.print(steps_page(chosen.steps))
    else:
        say(f"For the answer: clueless puzzle {chosen.id} --answer")


def _setting(chosen: "Puzzle", book: "Rulebook") -> list[str]:
    players = zip(["you", *chosen.players[1:]], chosen.hand_sizes, strict=True)
    kinds = {"Suspects": book.suspects, "Weapons": book.weapons, "Rooms": book.rooms}
    return [
        *(f"{kind}: {', '.join(map(book.name, cards))}." for kind, cards in kinds.items()),
        "",
        f"In turn order: {listed(f'{player} ({size} cards)' for player, size in players)}.",
        f"You hold {listed(map(book.name, chosen.hand))}.",
        "",
    ]


def _guess(chosen: "Puzzle", book: "Rulebook") -> bool:
    """Takes guesses until one is right or the player gives up. It returns False if they leave."""
    from clueless.names import card_names, fold, match_several, respell
    from clueless.rules.rulebook import cards_of

    names = card_names(book.cards.values())
    say('\nName the suspect, the weapon and the room. Or type "answer", or "quit".')
    while (line := ask("> ")) is not None and fold(line) not in (("quit",), ("q",)):
        if fold(line) in (("answer",), ("give", "up")):
            return True
        try:
            line, _ = respell(line, (name for each in names.values() for name in each))
            cards = match_several(line, names, "card")
        except Problem as problem:
            say(str(problem))
            continue
        if len(cards) != 3 or len({book.cards[card].kind for card in cards}) != 3:
            say("Name one suspect, one weapon and one room.")
        elif set(cards) == set(cards_of(chosen.answer)):
            say("Right!")
            return True
        else:
            say("The clues rule that out. Try again.")
    return False
