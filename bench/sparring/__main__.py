"""Plays one bot against others, and gives its win rate and each bot's thinking time.

python -m bench.sparring expert released released [--games N] [--seed S] [--edition E]
"""

import argparse
import random
import time
from collections import Counter, deque
from functools import partial

from bench.sparring.partners import BOTS
from bench.sparring.released import import_release
from clueless import editions
from clueless.detective.arena import BotMaker, interval, match_games, play
from clueless.rules import Rulebook
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.view_pb2 import View


class Timed:
    """Adds the CPU time of a bot's choices to its entrant's total."""

    def __init__(
        self, make: BotMaker, spent: list[float], entrant: int, book: Rulebook, seat: str
    ) -> None:
        self._bot = make(book, seat)
        self._spent = spent
        self._entrant = entrant

    def observe(self, event: Event) -> None:
        self._bot.observe(event)

    def choose(self, view: View, rng: random.Random) -> Action:
        began = time.process_time()
        action = self._bot.choose(view, rng)
        self._spent[self._entrant] += time.process_time() - began
        return action


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seats", nargs="+", choices=BOTS)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--edition", choices=editions.builtin(), default=editions.DEFAULT)
    options = parser.parse_args()
    book, names, games = Rulebook(editions.builtin()[options.edition]), options.seats, options.games
    import_release()
    spent = [0.0] * len(names)
    makers = [partial(Timed, BOTS[name], spent, entrant) for entrant, name in enumerate(names)]
    wins: Counter[int] = Counter()
    for game in match_games(book, len(names), games, options.seed):
        (last,) = deque(play(book, game, makers), maxlen=1)
        if winner := last.state.position.ending.winner:
            wins[game.seats.index(winner)] += 1
    print(f"{games} games of {options.edition}, seed {options.seed}")
    for entrant, name in enumerate(names):
        low, high = interval(wins[entrant], games)
        rate = f"{wins[entrant] / games:5.1%} ({low:.1%} to {high:.1%})"
        print(f"{name:15} {rate}  {1e3 * spent[entrant] / games:6.1f} CPU ms a game")


if __name__ == "__main__":
    main()
