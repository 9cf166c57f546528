"""A match in the arena: who plays, the progress bar, and the results."""

import sys
import time
import traceback
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich.console import Console, Group
from rich.progress import track
from rich.table import Table
from rich.text import Text

from clueless.detective import make_bot
from clueless.detective.arena import BotError, BotMaker, interval, match_games, play
from clueless.names import NoMatch, match
from clueless.rules import Rulebook
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_EXPERT, BOT_LEVEL_MEDIUM
from clueless_client.presenter.text import clean, counted
from clueless_client.problem import Problem

_LEVELS = {"easy": BOT_LEVEL_EASY, "medium": BOT_LEVEL_MEDIUM, "expert": BOT_LEVEL_EXPERT}


class Entrant(NamedTuple):
    name: str
    make: BotMaker


@dataclass(frozen=True)
class Results:
    book: Rulebook
    names: list[str]
    seed: int
    games: int
    wins: list[int]
    turns: int
    seconds: float

    def as_json(self) -> dict[str, object]:
        return {
            "edition": self.book.edition.id,
            "seats": self.names,
            "seed": self.seed,
            "games": self.games,
            "wins": self.wins,
            "win_rate": [wins / self.games for wins in self.wins],
            "interval": [interval(wins, self.games) for wins in self.wins],
            "no_winner": self.games - sum(self.wins),
            "mean_turns": self.turns / self.games,
        }

    def as_page(self) -> Group:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
        table.add_column("Bot", overflow="fold")
        for heading in ("Wins", "Win rate", "95% interval"):
            table.add_column(heading, justify="right")
        for name, wins in zip(self.names, self.wins, strict=True):
            low, high = interval(wins, self.games)
            rate = f"{wins / self.games:.1%}"
            table.add_row(Text(clean(name)), str(wins), rate, f"{low:.1%} to {high:.1%}")
        summary = (
            f"{counted(self.games, 'game')} of {self.book.edition.title} in {self.seconds:.1f} s,"
            f" {self.turns / self.games:.0f} turns each on average."
            f" Par is {1 / len(self.wins):.0%}."
        )
        if drawn := self.games - sum(self.wins):
            summary += f" Nobody won {drawn}."
        return Group(table, Text(summary))


def entrants(seats: str, book: Rulebook) -> list[Entrant]:
    names = [name.strip() for name in seats.split(",") if name.strip()]
    if not 2 <= len(names) <= book.max_seats:
        raise Problem(f"--seats needs 2 to {book.max_seats} bots, with commas between them.")
    return [_own_bot(name) if ":" in name else _built_in(name) for name in names]


def _built_in(typed: str) -> Entrant:
    try:
        name = match(typed, {name: [name] for name in _LEVELS}, "bot")
    except NoMatch as no_match:
        raise Problem(f"{no_match} A bot of your own is written module:Class.") from None
    return Entrant(name, partial(make_bot, _LEVELS[name]))


def _own_bot(name: str) -> Entrant:
    path, _, attribute = name.rpartition(":")
    module = path.removesuffix(".py").removeprefix("./").replace("/", ".")
    # An installed command, unlike `python -m`, does not look in the current directory.
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        maker = getattr(import_module(module), attribute, None)
    except Exception as error:
        raise Problem(f"Cannot import {path}.\n{_trace(error)}") from None
    if not callable(maker):
        raise Problem(f'{path} has no class called "{attribute}".')
    return Entrant(name, maker)


def play_match(
    book: Rulebook, bots: Sequence[Entrant], games: int, seed: int, *, deck: bool
) -> Results:
    console = Console(stderr=True)
    schedule = track(
        match_games(book, len(bots), games, seed),
        "Playing",
        total=games,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    winners: Counter[int] = Counter()
    turns, began = 0, time.perf_counter()
    for number, match_game in enumerate(schedule, 1):
        try:
            (last,) = deque(play(book, match_game, [bot.make for bot in bots], deck=deck), maxlen=1)
        except BotError as error:
            bot = bots[match_game.seats.index(error.seat)]
            message = f"In game {number}, {bot.name} (as {book.name(error.seat)}) {error.problem}"
            cause = f":\n{_trace(error.__cause__)}" if error.__cause__ else ""
            raise Problem(message + cause) from None
        turns += last.state.position.turn.number
        if winner := last.state.position.ending.winner:
            winners[match_game.seats.index(winner)] += 1
    wins = [winners[index] for index in range(len(bots))]
    names = [bot.name for bot in bots]
    return Results(book, names, seed, games, wins, turns, time.perf_counter() - began)


def _trace(error: BaseException) -> str:
    """Returns the error, and the part of its traceback that lies in the user's own code."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "importlib" not in frame.filename]
    return "".join(traceback.format_list(own) + traceback.format_exception_only(error)).rstrip()
