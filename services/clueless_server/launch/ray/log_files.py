"""Removes old log files. Ray writes three for every actor, and never removes one."""

import asyncio
import contextlib
import re
import time
from pathlib import Path

import psutil

from clueless_server.launch.ray.internals import log_folder

KEEP_SECONDS = 3600.0
_OF_A_PROCESS = re.compile(r"(?:worker|python-core)-.*[-_](\d+)\.(?:out|err|log)(?:\.\d+)?")


async def keep_logs_small(node_folder: Path) -> None:
    while True:
        await asyncio.sleep(KEEP_SECONDS / 4)
        remove_old_logs(log_folder(node_folder), time.time())


def remove_old_logs(folder: Path, now: float) -> None:
    """Removes the logs of actors and gateways that are gone, an hour after their last line."""
    for path in folder.glob("*"):
        if (named := _OF_A_PROCESS.fullmatch(path.name)) and not psutil.pid_exists(int(named[1])):
            with contextlib.suppress(OSError):
                if now - path.stat().st_mtime > KEEP_SECONDS:
                    path.unlink()
