"""How the server talks to a Python process that it started.

Orders go down its standard input, and one report comes back up its standard output: that it is
ready, or why it cannot start.
"""

import asyncio
import contextlib
import json
import os
import pickle
import sys
from typing import Any

from clueless_server.settings import StartupError


class ChildFailed(StartupError):
    """The process did not start, for a reason that may pass."""


async def order(child: asyncio.subprocess.Process, orders: object, name: str) -> dict[str, Any]:
    """Sends the orders and waits for the report."""
    assert child.stdin is not None and child.stdout is not None
    child.stdin.write(pickle.dumps(orders))
    line = await child.stdout.readline()
    if not line:
        raise ChildFailed(f"{name} ended while starting, with status {await child.wait()}")
    report: dict[str, Any] = json.loads(line)
    if "error" in report:
        raise (ChildFailed if report.get("may_pass") else StartupError)(report["error"])
    return report


class Parent:
    """The child's end. It takes over standard output, where Ray would print."""

    def __init__(self) -> None:
        self._reports = os.dup(1)
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 1)

    def orders(self) -> Any:
        try:
            return pickle.load(sys.stdin.buffer)
        except EOFError:
            sys.exit(0)

    def report(self, **facts: object) -> None:
        with contextlib.suppress(BrokenPipeError):
            os.write(self._reports, json.dumps(facts).encode() + b"\n")
