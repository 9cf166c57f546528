"""What a load test is asked to do."""

from dataclasses import dataclass

SEATS = 4


@dataclass(frozen=True, kw_only=True)
class Plan:
    games: int
    # This is the number of seconds between a game's actions. With 0 there is no pause.
    think: float
    # The measurement lasts this many seconds.
    duration: float
    # A game lasts this many actions, on average.
    game_length: int = 200
    connections: int = 16
    # The test waits this many seconds for an update, or for room on the server.
    timeout: float = 30.0
