"""Ray writes three log files for every actor, and never removes one."""

import asyncio
import contextlib
import re
import time
from pathlib import Path

import psutil

KEEP_SECONDS = 3600.0
_OF_A_PROCESS = re.compile(r"(?:worker|python-core)-.*[-_](\d+)\.(?:out|err|log)(?:\.\d+)?")


async def keep_logs_small(node_folder: Path) -> None:
    while True:
        await asyncio.sleep(KEEP_SECONDS / 4)
        remove_old_logs(node_folder / "session_latest" / "logs", time.time())


def remove_old_logs(folder: Path, now: float) -> None:
    """Removes those of actors and gateways that are gone, once they are of no more interest."""
    for path in folder.glob("*"):
        if (named := _OF_A_PROCESS.fullmatch(path.name)) and not psutil.pid_exists(int(named[1])):
            with contextlib.suppress(OSError):
                if now - path.stat().st_mtime > KEEP_SECONDS:
                    path.unlink()
