"""How much one player or address may ask of a gateway. docs/api.md lists the same figures."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED, REASON_RATE_LIMITED

MAX_MESSAGE_BYTES = 64 * 1024
MAX_NOTES_CHARACTERS = 20_000
MAX_NOTES_LINES = 300
MAX_REQUEST_ID = 64
MAX_STREAMS_A_PLAYER = 32
MAX_UNFINISHED_GAMES_A_PLAYER = 50
_MAX_CALLERS = 100_000


class Rate:
    """A token bucket for each caller, kept as the time at which it will be full again."""

    def __init__(self, per_second: float, burst: int, message: str, *, enforced: bool) -> None:
        self._cost = 1 / per_second
        self._depth = (burst - 1) * self._cost
        self._message = message
        self._enforced = enforced
        self._full_at: dict[str, float] = {}

    def allows(self, caller: str, overdraft: int = 0) -> bool:
        owed = self._full_at.get(caller, 0.0) - time.monotonic()
        return owed <= self._depth + overdraft * self._cost

    def any_exhausted(self) -> bool:
        return not all(map(self.allows, self._full_at))

    def refusal(self) -> Refused:
        return Refused(REASON_RATE_LIMITED, self._message)

    def spend(self, caller: str) -> None:
        if self._enforced and not self.allows(caller):
            raise self.refusal()
        self.charge(caller)

    def charge(self, caller: str, tokens: int = 1) -> None:
        """Counts something that has already happened, even past the limit."""
        if not self._enforced:
            return
        if len(self._full_at) >= _MAX_CALLERS:
            self._full_at.clear()
        start = max(self._full_at.get(caller, 0.0), time.monotonic())
        self._full_at[caller] = start + tokens * self._cost

    def prune(self) -> None:
        """Forgets the callers whose buckets are full again."""
        now = time.monotonic()
        self._full_at = {caller: at for caller, at in self._full_at.items() if at > now}


class Limits:
    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        # This is counted by player, or by address for calls without a known token.
        self.calls = Rate(100, 300, "Too many calls at once. Slow down.", enforced=enforced)
        # These are counted by player.
        self.chat = Rate(1, 20, "You are chatting too quickly.", enforced=enforced)
        self.new_games = Rate(1 / 2, 60, "Too many new games. Wait a moment.", enforced=enforced)
        self.histories = Rate(2, 60, "Too many streams and replays. Wait.", enforced=enforced)
        self.analyses = Rate(10, 120, "Too many notepads and hints. Wait.", enforced=enforced)
        self.reviews = Rate(1 / 10, 10, "Too many reviews. Wait a moment.", enforced=enforced)
        self.solving = Rate(1, 60, "Too many notes and puzzles. Wait.", enforced=enforced)
        self.exports = Rate(1 / 60, 5, "Too many exports. Wait a minute.", enforced=enforced)
        self.league_changes = Rate(2, 250, "Too many changes. Wait a moment.", enforced=enforced)
        # These are counted by address.
        self.reports = Rate(1 / 60, 20, "Too many reports. Wait a minute.", enforced=enforced)
        self.sign_ins = Rate(1 / 2, 100, "Too many sign-ins. Wait a minute.", enforced=enforced)
        self.guesses = Rate(1 / 6, 30, "Too many wrong codes. Wait a minute.", enforced=enforced)
        self._streams: Counter[str] = Counter()

    @contextmanager
    def stream(self, player_id: str) -> Iterator[None]:
        if self.enforced and self._streams[player_id] >= MAX_STREAMS_A_PLAYER:
            message = f"You can follow at most {MAX_STREAMS_A_PLAYER} games at once."
            raise Refused(REASON_LIMIT_REACHED, message)
        self.histories.spend(player_id)
        self._streams[player_id] += 1
        try:
            yield
        finally:
            self._streams[player_id] -= 1
            if not self._streams[player_id]:
                del self._streams[player_id]

    async def prune(self) -> None:
        for rate in vars(self).values():
            if isinstance(rate, Rate):
                rate.prune()
