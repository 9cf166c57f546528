"""The default ceiling on the embedded Redis's memory."""

import contextlib
from pathlib import Path

import psutil

# Rewriting the append-only file can briefly double Redis's memory, and Ray needs the rest.
_SHARE = 4


def default_ceiling(root: Path = Path("/")) -> int:
    """A quarter of the memory of the machine, or of this process's container or service."""
    return min([psutil.virtual_memory().total, *_cgroup_limits(root)]) // _SHARE


def _cgroup_limits(root: Path) -> list[int]:
    mount = root / "sys/fs/cgroup"
    files = [mount / "memory.max", mount / "memory/memory.limit_in_bytes"]
    with contextlib.suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            if line.startswith("0::/"):
                own = Path(line.removeprefix("0::/"))
                files += [mount / group / "memory.max" for group in (own, *own.parents)]
    limits = []
    for file in files:
        # A group without a limit has no such file, or has "max" in it.
        with contextlib.suppress(OSError, ValueError):
            limits.append(int(file.read_text()))
    return limits
