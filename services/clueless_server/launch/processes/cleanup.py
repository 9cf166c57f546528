"""Ends the processes of a server that is stopping or gone.

Every process that a server starts inherits a mark in its environment, so it can be told from all
other processes even after its parents have died.
"""

import contextlib
import ctypes
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Container
from pathlib import Path

import psutil

MARK = "CLUELESS_STARTED_BY"
_KILL_TIMEOUT = 10.0
_PR_SET_CHILD_SUBREAPER = 36


def end_marked(prefix: str) -> None:
    """Kills every process whose mark begins with `prefix`, and waits until they are gone."""
    deadline = time.monotonic() + _KILL_TIMEOUT
    dying: set[psutil.Process] = set()
    # Each round looks again, because a dying raylet may just have started a worker.
    while (found := _marked(prefix)) or dying:
        for process in found:
            with contextlib.suppress(psutil.Error):
                process.kill()
        if time.monotonic() > deadline:
            return
        time.sleep(0.01)
        dying = {process for process in dying | found if _holds_resources(process)}


def adopt_orphans() -> None:
    """Makes this process the parent of its orphaned descendants, so that it can reap them.

    A container's first process often does not, and their zombies would stay for ever.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def reap_orphans(own_children: Container[int]) -> None:
    for child in psutil.Process().children():
        if child.pid not in own_children:
            with contextlib.suppress(ChildProcessError):
                os.waitpid(child.pid, os.WNOHANG)


def start_watchdog(
    prefix: str, folders: list[Path], env: dict[str, str]
) -> subprocess.Popen[bytes]:
    """Starts a shell that sleeps until this process dies, then clears up after it."""
    clear_up = [sys.executable, "-P", "-m", __name__, prefix, *map(str, folders)]
    return subprocess.Popen(
        ["/bin/sh", "-c", 'read -r _; exec "$@"', "clueless-watchdog", *clear_up],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=env,
        process_group=0,
    )


def _marked(prefix: str) -> set[psutil.Process]:
    found = set()
    for pid in set(psutil.pids()) - {os.getpid()}:
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            if process.environ().get(MARK, "").startswith(prefix):
                found.add(process)
    return found


def _holds_resources(process: psutil.Process) -> bool:
    try:
        if not process.is_running():
            return False
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.Error:
        return False


if __name__ == "__main__":
    end_marked(sys.argv[1])
    for folder in sys.argv[2:]:
        shutil.rmtree(folder, ignore_errors=True)
