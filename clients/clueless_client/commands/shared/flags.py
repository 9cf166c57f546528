"""Options and arguments that several commands have."""

import sys
from pathlib import Path
from typing import Annotated

import typer

CodeOrLink = Annotated[
    str, typer.Argument(metavar="CODE|LINK", help="The game's code or link.", show_default=False)
]
FinishedGame = Annotated[
    str | None,
    typer.Argument(
        metavar="[CODE|FILE]",
        show_default=False,
        help="A finished game, or an exported one. Left out, your last.",
    ),
]
Player = Annotated[
    str,
    typer.Argument(
        metavar="PLAYER", show_default=False, help="An account, someone you have met, or an id."
    ),
]
PlayerOrMe = Annotated[
    str,
    typer.Argument(
        metavar="[PLAYER]",
        show_default=False,
        help="An account, someone you have met, or an id. Left out, you.",
    ),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="A file to write, instead of printing.")
]
Plain = Annotated[
    bool,
    typer.Option("--plain", envvar="CLUELESS_PLAIN", help="Play line by line, not full screen."),
]
EditionName = Annotated[
    str,
    typer.Option(
        "--edition",
        metavar="NAME|FILE",
        show_default=False,
        autocompletion=lambda: ["clue-less", "classic", "big-bang"],
        help="clue-less (the default), classic, big-bang, any in `clueless editions`, or a file.",
    ),
]
NoDeck = Annotated[
    bool, typer.Option("--no-sheldon-cards", "--no-deck", help="Leave the edition's deck out.")
]
Teams = Annotated[bool, typer.Option("--teams", help="Two teams, of up to three people each.")]


def _assist_for_a_person(context: typer.Context, level: str) -> str:
    """A program that pipes its input keeps the default that it was written for."""
    source = context.get_parameter_source("assist")
    left_out = source is not None and source.name == "DEFAULT"
    return "record" if left_out and sys.stdin and sys.stdin.isatty() else level


AssistName = Annotated[
    str,
    typer.Option(
        "--assist",
        callback=_assist_for_a_person,
        show_default=False,
        metavar="manual|seen|record|full",
        autocompletion=lambda: ["manual", "seen", "record", "full"],
        help="How much the notepad does: nothing; marks what you see; also records passes and "
        "showings; or deduces and hints.  [default: record, or seen if the input is piped]",
    ),
]
HouseRules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="NAME",
        show_default=False,
        help="A house rule; give as many as you like: one-die, two-dice, equal-hands, deal-all, "
        "must-suggest, may-suggest, accuse-anywhere, accuse-in-room, accuse-in-centre, "
        "last-seat-wins, last-seat-plays-on.",
    ),
]
Character = Annotated[
    str, typer.Option(metavar="NAME", show_default=False, help="Whom you play, such as plum.")
]
Players = Annotated[
    int | None, typer.Option(min=2, max=10, metavar="2-10", help="How many play.  [default: 4]")
]
Level = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="easy|medium|expert",
        autocompletion=lambda: ["easy", "medium", "expert"],
        help="How well the bots play.",
    ),
]
BotPause = Annotated[
    float, typer.Option(min=0, max=60, metavar="SECONDS", help="How long a bot takes to act.")
]
Lan = Annotated[
    bool, typer.Option("--lan", help="Run the server here, for friends on the local network.")
]
Advertise = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="The address to give to friends.")
]
