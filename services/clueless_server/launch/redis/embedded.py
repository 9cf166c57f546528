"""Starts the server's own Redis on whatever its folder holds, and keeps it running."""

import asyncio
import contextlib
import os
import subprocess
import time
from collections.abc import AsyncIterator
from pathlib import Path

from clueless_server.launch.processes.workspace import Workspace
from clueless_server.launch.redis import append_only, binary
from clueless_server.launch.redis.disk import disk_problem
from clueless_server.launch.redis.memory import default_ceiling
from clueless_server.launch.redis.repair import repair_before_start, repair_if_safe, start_afresh
from clueless_server.launch.redis.server import RedisServer
from clueless_server.logs import Trouble, log
from clueless_server.settings import StartupError

_CHECK_PERIOD = 0.1
_LONGEST_PAUSE = 5.0
# A Redis that dies sooner than this after a restart has not recovered.
_STABLE_SECONDS = 10.0


@contextlib.asynccontextmanager
async def embedded_redis(workspace: Workspace, ceiling: int | None) -> AsyncIterator[str]:
    """Yields the URL. `ceiling` is the most memory, in bytes, that it may use."""
    redis = RedisServer(
        workspace.root / "redis",
        *("--maxmemory", str(ceiling or default_ceiling())),
        # Redis would drop a torn end without a word or a copy. repair.py does it with both.
        *("--aof-load-truncated", "no"),
        socket_path=workspace.redis_socket,
        binary=binary.installed_redis() or await _fetch(workspace, str(binary.OLDEST_VERSION)),
        env=workspace.environment("redis"),
    )
    with contextlib.ExitStack() as stack:
        stack.callback(_stop, redis)
        await _start(redis, workspace)
        workspace.write_note("redis-url", redis.url)
        stack.callback(asyncio.create_task(_keep_running(redis, workspace)).cancel)
        yield redis.url


def _stop(redis: RedisServer) -> None:
    was_running = redis.running
    redis.stop()
    if was_running:
        append_only.note_sizes(redis.folder)


async def _start(redis: RedisServer, workspace: Workspace) -> None:
    if problem := disk_problem(workspace.root):
        raise StartupError(f"{problem}; nothing is lost, so make room and start again")
    try:
        repair_before_start(redis.folder)
        if not await _loads(redis):
            await _recover(redis, workspace)
    except OSError as error:
        raise StartupError(f"cannot open the games in {redis.folder}: {error.strerror}") from None
    append_only.note_sizes(redis.folder)


async def _loads(redis: RedisServer) -> bool:
    redis.launch()
    try:
        while not redis.ready():
            await asyncio.sleep(0.01)
    except StartupError:
        return False
    return True


async def _recover(redis: RedisServer, workspace: Workspace) -> None:
    """Starts a Redis that has just refused to, or raises StartupError with what to do."""
    if not redis.failed_on_its_files():
        raise redis.failure()
    if repair_if_safe(redis.folder) and await _loads(redis):
        return
    if await _another_redis_loads(redis, workspace):
        return
    # This Redis is recent enough, so a command that it does not know is damage.
    repair_if_safe(redis.folder, append_only.unknown_command(redis.folder))
    raise StartupError(
        f"Redis cannot read the games in {redis.folder}: {redis.last_log_line()};"
        f" {start_afresh(redis.folder)}"
    )


async def _another_redis_loads(redis: RedisServer, workspace: Workspace) -> bool:
    """Tries the others that can be had, if the games were saved by a later Redis than this."""
    writer = append_only.snapshot_writer(redis.folder)
    if writer is None or binary.is_at_least(redis.binary, *writer):
        return False
    for other in [each for each in binary.candidates() if each != redis.binary]:
        redis.binary = other
        if await _loads(redis):
            return True
        if binary.is_at_least(other, *writer):
            return False
    program, version = writer
    needed = (
        f"the games in {redis.folder} were saved by {program.title()} {version}, and no Redis here"
        f" can read them; put {program}-server {version} or later on PATH"
    )
    if program != "redis":
        raise StartupError(needed)
    try:
        redis.binary = await _fetch(workspace, version.rpartition(".")[0])
    except StartupError as error:
        raise StartupError(f"{needed}, as the server {error}") from None
    return await _loads(redis)


async def _fetch(workspace: Workspace, version: str) -> Path:
    """Fetches in a child process, which can be interrupted, and whose memory is then freed."""
    log.warning(binary.fetch_notice(version), notice=True)
    module = "clueless_server.launch.redis.binary"
    env = workspace.environment("fetch")
    process = await workspace.spawn(module, env, subprocess.PIPE, arguments=[version])
    try:
        path, said = await process.communicate()
    finally:
        workspace.end("fetch")
        await process.wait()
    if process.returncode:
        cause = said.decode(errors="replace").strip().rpartition("\n")[2]
        raise StartupError(cause.removeprefix("error: ") or "could not fetch Redis")
    return Path(os.fsdecode(path.removesuffix(b"\n")))


async def _keep_running(redis: RedisServer, workspace: Workspace) -> None:
    disk, failing = Trouble(), Trouble()
    pause, deaths, started = _CHECK_PERIOD, 0, 0.0
    while True:
        await asyncio.sleep(_CHECK_PERIOD)
        if redis.running:
            if time.monotonic() - started > _STABLE_SECONDS:
                pause, deaths = _CHECK_PERIOD, 0
                failing.end("Redis is running again")
            continue
        # A child of the dead Redis may still be rewriting the append-only file.
        workspace.end("redis")
        if problem := disk_problem(workspace.root):
            disk.begin(f"{problem}; games wait, with nothing lost, until that ends", notice=True)
        else:
            deaths += not disk.active
            if deaths == 1 and not disk.active:
                log.warning("Redis died; starting it again", cause=redis.cause_of_death())
            try:
                await _start(redis, workspace)
            except StartupError as error:
                failing.begin(str(error), notice=True)
            else:
                started = time.monotonic()
                disk.end("the disk takes writes again, and games go on", notice=True)
                if deaths > 1:
                    failing.begin("Redis keeps dying; restarting it less often", log=str(redis.log))
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
