"""How the server configures a Python process that it started.

The configuration goes to its standard input. One report comes back on its standard output, to say
that it is ready or why it cannot start.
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
    """The process did not start, but another try may succeed."""


async def configure(child: asyncio.subprocess.Process, config: object, name: str) -> dict[str, Any]:
    """Sends the configuration, and waits for the report."""
    assert child.stdin is not None and child.stdout is not None
    child.stdin.write(pickle.dumps(config))
    line = await child.stdout.readline()
    if not line:
        raise ChildFailed(f"{name} ended while starting, with status {await child.wait()}")
    report: dict[str, Any] = json.loads(line)
    if "error" in report:
        raise (ChildFailed if report.get("retryable") else StartupError)(report["error"])
    return report


class Parent:
    """The child's end. It takes over standard output, where Ray would print."""

    def __init__(self) -> None:
        self._reports = os.dup(1)
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 1)

    def read_config(self) -> Any:
        try:
            return pickle.load(sys.stdin.buffer)
        except EOFError:
            sys.exit(0)

    def report(self, **facts: object) -> None:
        with contextlib.suppress(BrokenPipeError):
            os.write(self._reports, json.dumps(facts).encode() + b"\n")
