"""What a load test is asked to do."""

from dataclasses import dataclass

SEATS = 4


@dataclass(frozen=True, kw_only=True)
class Plan:
    games: int
    # Seconds from one of a game's actions to its next; 0 for flat out.
    think: float
    # Seconds measured.
    duration: float
    # How many actions a game lasts, on average.
    game_length: int = 200
    connections: int = 16
    # Seconds to wait for an update, or for room on the server, before giving up.
    patience: float = 30.0
