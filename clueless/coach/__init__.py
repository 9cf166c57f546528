"""This package teaches: it goes through a finished game with one seat, and it sets puzzles.

Both explain themselves with an `argument`, which `premises` and `steps` trim and put into words.
It uses `detective`, and numpy is loaded only when deals are first counted.
"""

from clueless.coach.coaching import coach
from clueless.coach.puzzles import puzzle

__all__ = ["coach", "puzzle"]
