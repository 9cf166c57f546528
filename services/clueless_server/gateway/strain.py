"""Notices when a gateway is busy, and when its running games begin to wait."""

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL

WINDOW_SECONDS = 1.0
# From here on, the CPU that batching saves matters more than a process for each game.
BUSY_ACTIONS = 200
SLOW_SECONDS = 0.25
# Fewer slow actions than this are a failed actor or a hiccup, which new games do not worsen.
MIN_SLOW_ACTIONS = 50
WINDOWS = 3


class Strain:
    def __init__(self) -> None:
        self.busy = False
        self._actions = 0
        self._slow = 0
        self._strained_windows = 0

    def note(self, seconds: float) -> None:
        self._actions += 1
        self._slow += seconds > SLOW_SECONDS

    async def close_window(self) -> None:
        self.busy = self._actions >= BUSY_ACTIONS
        strained = self._slow >= max(MIN_SLOW_ACTIONS, self._actions / 2)
        self._strained_windows = self._strained_windows + 1 if strained else 0
        self._actions = self._slow = 0

    def require_ease(self) -> None:
        if self._strained_windows >= WINDOWS:
            raise Refused(REASON_SERVER_FULL, "The server is too busy for another game just now.")
