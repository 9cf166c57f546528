"""Fixed opponents for the expert, and a tournament that times each bot's thinking.

Each can also sit in `clueless arena`, as `bench.sparring:Bluffer` for example.
"""

from bench.sparring.bluffers import Bluffer, ExpertBluffer
from bench.sparring.released import ReleasedExpert

__all__ = ["Bluffer", "ExpertBluffer", "ReleasedExpert"]
