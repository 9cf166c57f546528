"""Checks all of a connection's streams on one timer, which costs far less than a timer for each."""

import asyncio
from collections.abc import Callable

Check = Callable[[], None]


class HealthChecks:
    """`interval` gives the seconds between two rounds. With no checks, there is no timer."""

    def __init__(self, interval: Callable[[], float]) -> None:
        self._interval = interval
        self._checks: set[Check] = set()
        self._timer: asyncio.TimerHandle | None = None

    def add(self, check: Check) -> None:
        if not self._checks:
            self._set_timer()
        self._checks.add(check)

    def discard(self, check: Check) -> None:
        self._checks.discard(check)
        if self._timer and not self._checks:
            self._timer.cancel()

    def _run(self) -> None:
        self._set_timer()
        for check in list(self._checks):
            check()

    def _set_timer(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._interval(), self._run)
