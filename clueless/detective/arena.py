"""Plays bots against one another directly on the rules engine, with no server."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from math import sqrt
from typing import NamedTuple

from clueless.detective.bot import Bot
from clueless.refusal import Refused
from clueless.rules import Rulebook, Step, act, deal, view_of, visible
from clueless.v1.action_pb2 import Action

BotMaker = Callable[[Rulebook, str], Bot]


class BotError(Exception):
    """A bot broke the rules or raised an exception. Any exception is this one's `__cause__`."""

    def __init__(self, seat: str, problem: str) -> None:
        super().__init__(f"{seat} {problem}")
        self.seat = seat
        self.problem = problem


class MatchGame(NamedTuple):
    """Describes one game of a match."""

    seats: tuple[str, ...]
    """These are the entrants' characters, in the order of the entrants."""
    joining: tuple[str, ...]
    seed: bytes


def match_games(book: Rulebook, entrants: int, games: int, seed: int) -> Iterator[MatchGame]:
    """Yields the games of a match.

    Each has its own deal and characters, and the entrants move round by one seat.
    """
    for game in range(games):
        game_seed = sha256(f"arena {seed} {game}".encode()).digest()
        characters = random.Random(game_seed).sample(book.suspects, entrants)
        joining = tuple(sorted(characters, key=book.suspects.index))
        shift = game % entrants
        yield MatchGame(joining[shift:] + joining[:shift], joining, game_seed)


def play(
    book: Rulebook, match_game: MatchGame, makers: Sequence[BotMaker], *, deck: bool = True
) -> Iterator[Step]:
    """Yields each step of one game, from the deal on. A bot gets only what its seat may see."""
    bots: dict[str, Bot] = {}
    for seat, make in zip(match_game.seats, makers, strict=True):
        try:
            bots[seat] = make(book, seat)
        except Exception as error:
            raise BotError(seat, "could not be built as Class(book, seat)") from error
    # The seed is hashed so that no bot can work out the deal from its own random numbers.
    rngs = {seat: random.Random(sha256(match_game.seed + seat.encode()).digest()) for seat in bots}
    step = deal(book, match_game.joining, match_game.seed, deck=deck)
    while True:
        yield step
        _deliver_events(bots, step)
        if not step.state.position.HasField("prompt"):
            return
        seat = step.state.position.prompt.seat
        try:
            action: object = bots[seat].choose(view_of(step.state, seat), rngs[seat])
        except Exception as error:
            raise BotError(seat, "failed in choose()") from error
        if not isinstance(action, Action):
            raise BotError(seat, f"returned {type(action).__name__} from choose(), not an Action")
        try:
            step = act(book, step.state, seat, action)
        except Refused as refused:
            chosen = " ".join(str(action).split()) or "nothing"
            raise BotError(seat, f"chose an illegal action ({chosen}): {refused}") from None


def _deliver_events(bots: Mapping[str, Bot], step: Step) -> None:
    for seat, bot in bots.items():
        try:
            for event in visible(step.events, seat):
                bot.observe(event)
        except Exception as error:
            raise BotError(seat, "failed in observe()") from error


def interval(wins: int, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% confidence interval for a win rate."""
    z = 1.959964
    middle = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)
