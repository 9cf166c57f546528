"""The CPU time and memory of all of a server's processes."""

import contextlib
import threading
from collections import defaultdict
from typing import Self

import psutil

from bench.servers import Server

_PERIOD = 0.1


class CpuMeter:
    """Counts the CPU time that a server uses during a `with` block.

    Not every parent collects its children's times, so each process is read ten times a second.
    A process that exits counts up to its last reading, and a new one counts from its start.
    """

    def __init__(self, server: Server) -> None:
        self._server = server
        self._first: dict[psutil.Process, float] = {}
        self._last: dict[psutil.Process, float] = {}
        self._roles: dict[psutil.Process, str] = {}
        self._done = threading.Event()
        self._reader = threading.Thread(target=self._keep_reading, daemon=True)

    def __enter__(self) -> Self:
        self._read()
        self._first = dict(self._last)
        self._reader.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._reader.join()
        self._read()

    def seconds(self) -> dict[str, float]:
        """The CPU seconds used so far, for each role of process."""
        used: dict[str, float] = defaultdict(float)
        for process, total in list(self._last.items()):
            used[self._roles[process]] += total - self._first.get(process, 0.0)
        return dict(used)

    def microseconds_each(self, count: int) -> int:
        return round(1e6 * sum(self.seconds().values()) / count)

    def _keep_reading(self) -> None:
        while not self._done.wait(_PERIOD):
            self._read()

    def _read(self) -> None:
        for process in self._server.processes():
            with contextlib.suppress(psutil.NoSuchProcess):
                # The role is read each time, because a newly forked process looks like its parent.
                if process.status() != psutil.STATUS_ZOMBIE or process not in self._roles:
                    self._roles[process] = self._server.role_of(process)
                times = process.cpu_times()
                self._last[process] = times.user + times.system


def memory_mb(server: Server) -> dict[str, float]:
    """Proportional set size by role: a page that processes share is divided among them."""
    used: dict[str, float] = defaultdict(float)
    for process in server.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            used[server.role_of(process)] += process.memory_full_info().pss / 1e6
    return {role: round(size, 1) for role, size in sorted(used.items())}


def heap_mb(server: Server) -> float:
    """Resident memory that no file backs. Unlike PSS, it is the same whatever else is running."""
    return sum(heaps_mb(server))


def heaps_mb(server: Server, role: str | None = None) -> list[float]:
    """The heap of each process, or of each that has the role."""
    heaps = []
    for process in server.processes():
        with contextlib.suppress(psutil.NoSuchProcess):
            if role in (None, server.role_of(process)):
                memory = process.memory_info()
                heaps.append((memory.rss - memory.shared) / 1e6)
    return heaps
