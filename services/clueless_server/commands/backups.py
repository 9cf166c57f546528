"""`clueless-server backup` and `restore`."""

import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any

import typer

from clueless_server.commands import options
from clueless_server.commands.options import option
from clueless_server.commands.running import fail, require_server_platform

RedisUrl = Annotated[
    str | None,
    option(
        "--redis-url",
        "The server's Redis, if it is given one.",
        parser=options.redis_url,
        metavar="URL",
    ),
]


def backup(
    file: Annotated[str, typer.Argument(help="Where to write it; - is standard output.")],
    data_dir: options.DataDir = None,
    redis_url: RedisUrl = None,
) -> None:
    """Save every game, guest and edition in a file. Play can go on meanwhile."""
    if file == "-" and sys.stdout.isatty():
        raise typer.BadParameter("a backup is not text: give a file's name, or redirect it")
    require_server_platform()
    from clueless_server.launch.backups import back_up

    _report("backed up", back_up(_place(data_dir, redis_url), _path(file)))


def restore(
    file: Annotated[str, typer.Argument(help="The backup; - is standard input.")],
    data_dir: options.DataDir = None,
    redis_url: RedisUrl = None,
    replace: Annotated[
        bool, option("--replace", "Delete the games and guests that are there now.")
    ] = False,
) -> None:
    """Load a backup into a data directory, or any kind of Redis, that no server is using."""
    require_server_platform()
    from clueless_server.launch.backups import restore_from

    _report("restored", restore_from(_path(file), _place(data_dir, redis_url), replace=replace))


def _path(file: str) -> Path | None:
    return None if file == "-" else Path(file).expanduser()


def _place(data_dir: Path | None, redis_url: str | None) -> str | Path:
    return redis_url or (data_dir or options.default_data_dir()).expanduser().resolve()


def _report(done: str, work: Coroutine[Any, Any, object]) -> None:
    import asyncio
    import signal

    from clueless_server import logs
    from clueless_server.settings import StartupError
    from clueless_server.store.backup.contents import BackupError

    logs.configure(json_logs=False)
    # A job that is stopped cleans up as it does after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # Standard output may be the backup itself.
        print(f"{done} {asyncio.run(work)}", file=sys.stderr)
    except (BackupError, StartupError) as error:
        fail(error)
