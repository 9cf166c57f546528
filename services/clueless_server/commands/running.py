"""What the long-running commands share."""

import importlib.util
import platform
import sys
from collections.abc import Coroutine
from typing import Any, NoReturn

import typer


def fail(message: object, *, json_logs: bool = False) -> NoReturn:
    if json_logs:
        from clueless_server import logs

        logs.configure(json_logs)
        logs.log.critical(str(message), notice=True)
    else:
        print(f"error: {message}", file=sys.stderr)
    raise typer.Exit(1)


def require_server_platform() -> None:
    if not all(importlib.util.find_spec(name) for name in ("ray", "redis", "uvloop")):
        fail(
            "the server needs Ray and Redis, which are installed only on Linux with glibc (x86-64,"
            " ARM64; WSL too) and Apple-silicon macOS with Python 3.11 to 3.14; this is"
            f" {platform.system()} {platform.machine()} with Python {platform.python_version()},"
            " where `clueless join` still works"
        )


def run_role(work: Coroutine[Any, Any, None], *, json_logs: bool, exit_with_parent: bool) -> None:
    import asyncio

    from clueless_server import logs
    from clueless_server.launch.open_files import raise_limit
    from clueless_server.launch.processes.lifetime import until_stopped
    from clueless_server.settings import StartupError

    logs.configure(json_logs)
    raise_limit()
    try:
        asyncio.run(until_stopped(work, watch_stdin=exit_with_parent))
    except StartupError as error:
        fail(error, json_logs=json_logs)
