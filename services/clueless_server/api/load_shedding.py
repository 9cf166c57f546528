"""Refuses new games while the games that are running have to wait."""

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL

WINDOW_SECONDS = 1.0
# At this many actions in a window, the CPU that batching saves matters more than isolation.
BUSY_ACTIONS = 200
SLOW_SECONDS = 0.25
# Fewer slow actions than this point to one failed actor, which new games do not make worse.
MIN_SLOW_ACTIONS = 50
# The gateway refuses new games after this many overloaded windows in a row.
WINDOWS = 3


class LoadShedder:
    def __init__(self) -> None:
        self.busy = False
        self._actions = 0
        self._slow = 0
        self._overloaded_windows = 0

    def record(self, action_seconds: float) -> None:
        self._actions += 1
        self._slow += action_seconds > SLOW_SECONDS

    async def close_window(self) -> None:
        self.busy = self._actions >= BUSY_ACTIONS
        overloaded = self._slow >= max(MIN_SLOW_ACTIONS, self._actions / 2)
        self._overloaded_windows = self._overloaded_windows + 1 if overloaded else 0
        self._actions = self._slow = 0

    def require_capacity(self) -> None:
        if self._overloaded_windows >= WINDOWS:
            raise Refused(REASON_SERVER_FULL, "The server is too busy for another game just now.")
