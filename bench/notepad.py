"""Times the full notepad: one update's events in, every mark and probability out.

    python bench/notepad.py [--games N] [--seed S]

Easy bots play the games, and every seat of each is timed. Most updates, such as moves, say nothing
about the cards and cost next to nothing, so the percentiles cover only the updates that do.
"""

import argparse
import sys
import time
from functools import partial

import numpy as np

from clueless import editions
from clueless.detective import Notepad, make_bot
from clueless.detective.arena import match_games, play
from clueless.rules import Rulebook, visible
from clueless.v1.table_pb2 import ASSIST_FULL, BOT_LEVEL_EASY

TARGET_MS = 25


def timings(book: Rulebook, seats: int, games: int, seed: int) -> list[tuple[float, float]]:
    """The elapsed and the CPU milliseconds of each update that changed a seat's notepad."""
    times = []
    for match_game in match_games(book, seats, games, seed):
        steps = list(play(book, match_game, [partial(make_bot, BOT_LEVEL_EASY)] * seats))
        for seat in match_game.seats:
            notepad, previous = Notepad(book, seat), None
            for events in [visible(step.events, seat) for step in steps]:
                wall, cpu = time.perf_counter(), time.process_time()
                for event in events:
                    notepad.observe(event)
                sheet = notepad.sheet(ASSIST_FULL)
                if sheet is previous:
                    continue
                for card in book.cards:
                    for holder in sheet.holders:
                        sheet.mark(card, holder)
                        sheet.probability(card, holder)
                times.append(
                    (1e3 * (time.perf_counter() - wall), 1e3 * (time.process_time() - cpu))
                )
                if sheet.estimating:
                    sys.exit("The notepad estimated, so this is no measure of the exact one.")
                previous = sheet
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=20, help="for each edition and seat count")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("edition    seats updates  p50 ms  p99 ms  max ms  p99 CPU ms")
    worst = 0.0
    for name, edition in editions.builtin().items():
        book = Rulebook(edition)
        for seats in range(2, book.max_seats + 1):
            wall, cpu = np.array(timings(book, seats, options.games, options.seed)).T
            p50, p99, most = np.percentile(wall, [50, 99, 100])
            figures = f"{p50:7.1f} {p99:7.1f} {most:7.1f} {np.percentile(cpu, 99):11.1f}"
            print(f"{name:10} {seats:5} {len(wall):7} {figures}", flush=True)
            worst = max(worst, p99)
    if worst > TARGET_MS:
        sys.exit(f"The worst p99, {worst:.1f} ms, is over the target of {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
