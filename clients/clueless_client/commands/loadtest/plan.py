"""What a load test is asked to do."""

from dataclasses import dataclass, replace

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
    # The first action is due after this many seconds.
    delay: float = 0.0

    def split(self, ways: int) -> list["Plan"]:
        """Shares the games out evenly. The shares' actions fall due in turn, and not together."""
        return [
            replace(self, games=len(range(n, self.games, ways)), delay=n * self.think / self.games)
            for n in range(ways)
        ]
