"""Reads a file that the user names, up to a limit."""

import sys
from pathlib import Path

from clueless_client.problem import Problem


def source_name(file: Path) -> str:
    return "The input" if str(file) == "-" else str(file)


def read_input(file: Path, max_mib: int, holding: str) -> bytes:
    """Reads a file, or standard input for "-". `holding` says what it should hold."""
    limit = max_mib << 20
    try:
        if str(file) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with file.open("rb") as opened:
                data = opened.read(limit + 1)
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    if len(data) > limit:
        raise Problem(
            f"{source_name(file)} is over {max_mib} MiB, which is too large for {holding}."
        )
    return data
