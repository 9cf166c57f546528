"""`backup` and `restore`: it opens the file and the Redis, and says why if it cannot."""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import (
    AsyncExitStack,
    ExitStack,
    aclosing,
    asynccontextmanager,
    contextmanager,
    suppress,
)
from pathlib import Path
from typing import IO

from redis.exceptions import RedisError

from clueless_server.launch.processes.workspace import is_in_use, open_workspace
from clueless_server.launch.redis.embedded import embedded_redis
from clueless_server.launch.redis.external import wait_for_redis
from clueless_server.settings import StartupError
from clueless_server.store.backup import file as backup_file
from clueless_server.store.backup.contents import BackupError, Tally
from clueless_server.store.backup.export import export
from clueless_server.store.backup.restore import restore
from clueless_server.store.cluster.leases import read_membership
from clueless_server.store.connection import Store
from clueless_server.store.scripts import LEASE_MS

# This is a Redis's URL, or a server's data directory.
Place = str | Path

_SNAPSHOT_MAGIC = (b"REDIS", b"VALKEY")


async def back_up(place: Place, path: Path | None) -> Tally:
    """Without a path, it writes to standard output."""
    if isinstance(place, Path) and not (place / "redis").is_dir():
        raise BackupError(f"{place} holds no saved games")
    try:
        with _output(path) as file:
            async with _open_store(_running_redis(place) or place) as store:
                tally = await backup_file.write_entries(file, export(store))
            # If Redis has lost its data, a scheduled backup must not destroy the last copy.
            if path and path.exists() and path.stat().st_size and tally == Tally():
                raise BackupError(f"there is nothing to back up, so {path} is left as it was")
    except RedisError as error:
        raise BackupError(f"cannot read from Redis: {error}") from None
    except OSError as error:
        raise BackupError(f"cannot write {path or 'the backup'}: {error.strerror}") from None
    return tally


async def restore_from(path: Path | None, place: Place, *, replace: bool) -> Tally:
    """Without a path, it reads standard input. Nothing changes unless the whole file is sound."""
    with ExitStack() as stack:
        try:
            file = stack.enter_context(_input(path))
            if file.read(6).startswith(_SNAPSHOT_MAGIC):
                snapshot, file = file, stack.enter_context(tempfile.TemporaryFile())
                await _convert_snapshot(snapshot, file)
            backup_file.verify(file)
        except (OSError, BackupError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise BackupError(f"cannot read {path or 'standard input'}: {cause}") from None
        if isinstance(place, Path) and is_in_use(place):
            raise BackupError(f"a server is using {place}; stop it first")
        async with _open_store(place) as store:
            try:
                if isinstance(place, str):
                    await _wait_until_unused(store)
                return await restore(store, backup_file.read_entries(file), replace=replace)
            except BackupError as error:
                where = place if isinstance(place, Path) else f"Redis at {store.topology.url.place}"
                raise BackupError(f"cannot restore to {where}: {error}") from None
            except RedisError as error:
                raise BackupError(f"the restore did not end, so run it again: {error}") from None


@asynccontextmanager
async def _open_store(place: Place) -> AsyncIterator[Store]:
    async with AsyncExitStack() as stack:
        if isinstance(place, Path):
            workspace = stack.enter_context(open_workspace(place))
            place = await stack.enter_async_context(embedded_redis(workspace, None))
        else:
            await wait_for_redis(place, wait_if_down=False)
        yield await stack.enter_async_context(aclosing(Store(place)))


def _running_redis(place: Place) -> str | None:
    """The URL of the Redis that a server is running in a data directory."""
    # The note alone may be left from a crash, or copied from a directory that is in use.
    if isinstance(place, Path) and is_in_use(place):
        with suppress(FileNotFoundError):
            return (place / "redis-url").read_text().strip()
    return None


async def _wait_until_unused(store: Store) -> None:
    """A gateway that has only just stopped holds its lease for a few more seconds."""
    deadline = time.monotonic() + LEASE_MS / 1000 + 1
    while (await read_membership(store)).gateways:
        if time.monotonic() > deadline:
            raise BackupError("a gateway is using it; stop every gateway first")
        await asyncio.sleep(0.25)


async def _convert_snapshot(snapshot: IO[bytes], converted: IO[bytes]) -> None:
    """Reads what `redis-cli --rdb` wrote, in a Redis that lasts only as long as that takes."""
    with tempfile.TemporaryDirectory(prefix="clueless-") as folder:
        (Path(folder) / "redis").mkdir()
        snapshot.seek(0)
        with (Path(folder) / "redis" / "appendonly.aof").open("wb") as copy:
            shutil.copyfileobj(snapshot, copy)
        try:
            async with _open_store(Path(folder)) as store:
                await backup_file.write_entries(converted, export(store))
        except (StartupError, RedisError):
            raise BackupError(
                "it is a Redis snapshot that is damaged, or too new for the Redis here"
            ) from None


@contextmanager
def _output(path: Path | None) -> Iterator[IO[bytes]]:
    """The file appears whole or not at all, and only its owner can read it."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = path.resolve()
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a file; to write to standard output, give -")
    descriptor, draft = tempfile.mkstemp(prefix=".clueless-backup-", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _input(path: Path | None) -> Iterator[IO[bytes]]:
    """A file that can be read twice."""
    with ExitStack() as stack:
        source = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        if path and source.seekable():
            yield source
            return
        copy = stack.enter_context(tempfile.TemporaryFile())
        shutil.copyfileobj(source, copy)
        copy.seek(0)
        yield copy
