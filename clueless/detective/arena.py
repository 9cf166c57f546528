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


class Foul(Exception):
    """A bot broke the rules or raised an exception. Any exception is this one's `__cause__`."""

    def __init__(self, seat: str, what: str) -> None:
        super().__init__(f"{seat} {what}")
        self.seat = seat
        self.what = what


class Fixture(NamedTuple):
    """Describes one game of a match."""

    seats: tuple[str, ...]
    """These are the entrants' characters, in the order of the entrants."""
    joining: tuple[str, ...]
    seed: bytes


def fixtures(book: Rulebook, entrants: int, games: int, seed: int) -> Iterator[Fixture]:
    """Yields the games of a match.

    Each has its own deal and characters, and the entrants move round by one seat.
    """
    for game in range(games):
        game_seed = sha256(f"arena {seed} {game}".encode()).digest()
        characters = random.Random(game_seed).sample(book.suspects, entrants)
        joining = tuple(sorted(characters, key=book.suspects.index))
        shift = game % entrants
        yield Fixture(joining[shift:] + joining[:shift], joining, game_seed)


def play(
    book: Rulebook, fixture: Fixture, makers: Sequence[BotMaker], *, deck: bool = True
) -> Iterator[Step]:
    """Yields each step of one game, from the deal on. A bot gets only what its seat may see."""
    bots: dict[str, Bot] = {}
    for seat, make in zip(fixture.seats, makers, strict=True):
        try:
            bots[seat] = make(book, seat)
        except Exception as error:
            raise Foul(seat, "could not be built as Class(book, seat)") from error
    # The seed is hashed so that no bot can work out the deal from its own random numbers.
    rngs = {seat: random.Random(sha256(fixture.seed + seat.encode()).digest()) for seat in bots}
    step = deal(book, fixture.joining, fixture.seed, deck=deck)
    while True:
        yield step
        _deliver_events(bots, step)
        if not step.state.position.HasField("prompt"):
            return
        seat = step.state.position.prompt.seat
        try:
            action: object = bots[seat].choose(view_of(step.state, seat), rngs[seat])
        except Exception as error:
            raise Foul(seat, "failed in choose()") from error
        if not isinstance(action, Action):
            raise Foul(seat, f"returned {type(action).__name__} from choose(), not an Action")
        try:
            step = act(book, step.state, seat, action)
        except Refused as refused:
            chosen = " ".join(str(action).split()) or "nothing"
            raise Foul(seat, f"chose an illegal action ({chosen}): {refused}") from None


def _deliver_events(bots: Mapping[str, Bot], step: Step) -> None:
    for seat, bot in bots.items():
        try:
            for event in visible(step.events, seat):
                bot.observe(event)
        except Exception as error:
            raise Foul(seat, "failed in observe()") from error


def interval(wins: int, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% confidence interval for a win rate."""
    z = 1.959964
    middle = (wins + z * z / 2) / (games + z * z)
    margin = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return (middle - margin if wins else 0.0), (middle + margin if wins < games else 1.0)
