"""Chooses the private server's ports.

A browser keeps its guest for one address, so the page stays on the port that it first had.
"""

import contextlib
import socket
from pathlib import Path

DEFAULT_PAGE_PORT = 7350
_NOTE = "page-port"


def free_port(host: str, wanted: int) -> int:
    """Returns `wanted` if that port is free, and otherwise one that the system chooses."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, wanted))
        except OSError:
            probe.bind((host, 0))
        return int(probe.getsockname()[1])


def kept_page_port(data_dir: Path) -> int | None:
    try:
        port = int((data_dir / _NOTE).read_text())
    except (OSError, ValueError):
        return None
    return port if 0 < port < 65_536 else None


def keep_page_port(data_dir: Path, port: int) -> None:
    with contextlib.suppress(OSError):
        (data_dir / _NOTE).write_text(f"{port}\n")
