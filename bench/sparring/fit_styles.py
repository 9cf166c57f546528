"""Fits the expert's table of styles to the sparring partners' suggestions, and prints it.

python -m bench.sparring.fit_styles [--games N] [--seed S]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from bench.sparring.partners import BOTS
from clueless import editions
from clueless.detective import ENVELOPE, Notepad
from clueless.detective.arena import match_games, play
from clueless.detective.tells import Chances, Tells
from clueless.rules import Rulebook, Step, visible

_TABLES = (
    ("released", "released", "released"),
    ("released", "bluffer", "released-medium"),
    ("expert-bluffer", "easy", "bluffer", "released-medium"),
)
# No trait is much rarer than this, so that one odd suggestion never all but rules a deal out.
_FLOOR = 0.02


def choices_in(book: Rulebook, steps: list[Step]) -> Iterator[tuple[str, tuple[Chances, Chances]]]:
    """Yields each suggestion's asker and traits in the true deal, as each other seat saw it."""
    deal = steps[-1].state.deal
    holder_of = {card: hand.seat for hand in deal.hands for card in hand.cards}
    for hand in deal.hands:
        notepad = Notepad(book, hand.seat)
        for step in steps:
            for event in visible(step.events, hand.seat):
                notepad.observe(event)
        holders = list(notepad.evidence.sizes)
        owners = [holders.index(holder_of.get(card, ENVELOPE)) for card in notepad.evidence.cards]
        for seat, choices in Tells(notepad, np.array([owners], np.int8)).choices.items():
            yield from ((seat, choice) for choice in choices)


def fit(choices: list[tuple[Chances, Chances]]) -> NDArray[np.float64]:
    """Finds the weights under which the choices are likeliest, by multiplicative updates."""
    named, offered = (np.array(each)[..., 0] for each in zip(*choices, strict=True))
    weights = np.ones(named.shape[1:])
    for _ in range(200):
        gains, costs = (
            1 + (each / (each * weights).sum(axis=2, keepdims=True)).sum(axis=0)
            for each in (named, offered)
        )
        weights *= gains / costs
        weights = np.maximum(weights / weights[:, 2:3], _FLOOR)
        weights[:, 5:] = np.maximum(weights[:, 5:], _FLOOR * weights[:, 7:8])
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=150, help="at each of the tables")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    book = Rulebook(editions.builtin()[editions.DEFAULT])
    choices = defaultdict(list)
    for names in _TABLES:
        for game in match_games(book, len(names), options.games, options.seed):
            steps = list(play(book, game, [BOTS[name] for name in names]))
            for seat, choice in choices_in(book, steps):
                choices[names[game.seats.index(seat)]].append(choice)
    styles = {
        name: tuple(map(tuple, fit(each).round(2).tolist())) for name, each in choices.items()
    }
    print("STYLES =", styles)


if __name__ == "__main__":
    main()
