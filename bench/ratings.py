"""Shows how soon the ratings recover the order of players whose strength is known.

    python -m bench.ratings [--seeds N] [--games N ...]

Each player has a fixed strength, drawn from a normal distribution with a deviation of 0.7. A game
has four seats and one winner, and a player's chance of winning it is in proportion to
exp(strength). So against three average players, someone one deviation above them wins 40% of
games, and someone one below wins 14%. Turn order gives no advantage, and nobody leaves.

Everyone plays once in each round. Tables are drawn at random, or made by the rated queue, which
the players enter in a random order, one each second.
"""

import argparse
import math
import random
import statistics
from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from clueless.club import matching, ratings
from clueless.v1.record_pb2 import FINISH_LOST, FINISH_WON, GameResult, Person
from clueless.v1.stored_club_pb2 import RatedQueue, Seeker, Skill
from clueless.v1.table_pb2 import Member

PLAYERS = 200
SEATS = 4
DEVIATION = 0.7
WAIT_MS = 20_000

Tables = list[list[str]]
MakeTables = Callable[[Mapping[str, Skill], random.Random], Tables]


class Figures(NamedTuple):
    """Describes everyone's ratings after a round."""

    # This is Spearman's, between rating and strength.
    correlation: float
    mean: float
    lowest: float
    highest: float


def random_tables(skills: Mapping[str, Skill], rng: random.Random) -> Tables:
    players = rng.sample(list(skills), len(skills))
    return [players[start : start + SEATS] for start in range(0, len(players), SEATS)]


def near_tables(skills: Mapping[str, Skill], rng: random.Random) -> Tables:
    """Only full tables are played: the few whom the queue would seat otherwise draw lots."""
    arriving, queue, tables = rng.sample(list(skills), len(skills)), RatedQueue(), {}
    for now_ms in count(0, 1000):
        for seeker in queue.seekers:
            seeker.seen_ms = now_ms
        if arriving:
            member = Member(player_id=arriving.pop())
            rating = ratings.value_of(skills[member.player_id])
            matching.enter(
                queue, Seeker(member=member, rating=rating, since_ms=now_ms, seen_ms=now_ms)
            )
        elif len(queue.seekers) < 2:
            break
        matching.match(queue, now_ms, WAIT_MS, SEATS)
        for seeker in [each for each in queue.seekers if each.match]:
            tables[seeker.match] = [each.player_id for each in seeker.table]
            queue.seekers.remove(seeker)
    full = [table for table in tables.values() if len(table) == SEATS]
    seated = {player for table in full for player in table}
    return full + random_tables({p: skills[p] for p in skills if p not in seated}, rng)


def simulate(make_tables: MakeTables, seed: int, players: int = PLAYERS) -> Iterator[Figures]:
    """Plays one round after another, without end."""
    rng = random.Random(seed)
    strengths = {str(number): rng.gauss(0, DEVIATION) for number in range(players)}
    skills = {player: ratings.new_skill() for player in strengths}
    while True:
        for table in make_tables(skills, rng):
            [winner] = rng.choices(table, [math.exp(strengths[player]) for player in table])
            result = GameResult()
            for player in table:
                finish = FINISH_WON if player == winner else FINISH_LOST
                result.placings.add(person=Person(id=player), finish=finish)
            skills |= ratings.rate(result, skills)
        values = [ratings.exact_value(skills[player]) for player in strengths]
        correlation = statistics.correlation(_ranks(values), _ranks(list(strengths.values())))
        yield Figures(correlation, statistics.fmean(values), min(values), max(values))


def _ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--games", type=int, nargs="+", default=[5, 10, 20, 50, 100, 200])
    options = parser.parse_args()
    if min(options.seeds, *options.games) < 1:
        parser.error("Every number must be at least 1.")
    print("tables  games each  correlation (range)  mean rating  lowest  highest")
    for name, make_tables in (("random", random_tables), ("near", near_tables)):
        runs = [
            list(islice(simulate(make_tables, seed), max(options.games)))
            for seed in range(options.seeds)
        ]
        for games in options.games:
            correlations, means, lowest, highest = zip(*(r[games - 1] for r in runs), strict=True)
            spread = f"({min(correlations):.2f} to {max(correlations):.2f})"
            print(
                f"{name:6} {games:11} {statistics.median(correlations):5.2f} {spread}"
                f" {statistics.median(means):12.0f} {min(lowest):7.0f} {max(highest):8.0f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
