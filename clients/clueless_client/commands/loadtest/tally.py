"""What a load test counts."""

import math
from collections import Counter
from dataclasses import dataclass, field

# Each bucket is 1% wider than the last, so a run of any length takes the same memory.
_GROWTH = math.log(1.01)
_SHORTEST = 1e-6


class Durations:
    """A histogram that takes seconds and gives milliseconds, correct to 1%."""

    def __init__(self) -> None:
        self._buckets: Counter[int] = Counter()

    def __len__(self) -> int:
        return self._buckets.total()

    def add(self, seconds: float) -> None:
        self._buckets[round(math.log(max(seconds, _SHORTEST)) / _GROWTH)] += 1

    def merge(self, other: "Durations") -> None:
        self._buckets += other._buckets

    def percentile_ms(self, percent: float) -> float | None:
        wanted = len(self) * percent / 100
        for bucket in sorted(self._buckets):
            wanted -= self._buckets[bucket]
            if wanted <= 0:
                return round(_milliseconds(bucket), 2)
        return None

    def count_between(self, low_ms: float, high_ms: float) -> int:
        return sum(n for at, n in self._buckets.items() if low_ms <= _milliseconds(at) < high_ms)


def _milliseconds(bucket: int) -> float:
    return 1000 * math.exp(bucket * _GROWTH)


@dataclass
class Tally:
    # Latency runs from when an action was due until the last seat had it.
    latency: Durations = field(default_factory=Durations)
    # Lag is how late this program's own timers ran.
    lag: Durations = field(default_factory=Durations)
    opened: int = 0
    finished: int = 0
    # This counts the times that the server had no room for a new game.
    refused: int = 0
    # This counts the acknowledged actions that some seat never received.
    lost: int = 0
    # This counts the calls that failed after the client's retries, by their message.
    failures: Counter[str] = field(default_factory=Counter)
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    processes: int = 1

    def merge(self, other: "Tally") -> None:
        """Adds what another process counted over the same time."""
        self.latency.merge(other.latency)
        self.lag.merge(other.lag)
        self.opened += other.opened
        self.finished += other.finished
        self.refused += other.refused
        self.lost += other.lost
        self.failures += other.failures
        self.seconds = max(self.seconds, other.seconds)
        self.cpu_seconds += other.cpu_seconds
        self.processes += other.processes
