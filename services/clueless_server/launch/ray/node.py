"""One Ray node, seen from the server that starts it."""

import asyncio
import contextlib
import os
import secrets
import shutil
from collections.abc import AsyncIterator, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from clueless_server.launch.addresses import split_address
from clueless_server.launch.processes.handshake import configure
from clueless_server.launch.processes.workspace import Workspace
from clueless_server.launch.ray import internals
from clueless_server.launch.ray.log_files import keep_logs_small

_PART = "ray"
_RAY_DEFAULTS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Under `uv run`, Ray would upload the working directory and start actors through uv.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray would run actors at nice 15, where any other busy program starves every game.
    "RAY_worker_niceness": "0",
    "RAY_ROTATION_MAX_BYTES": str(4 * 2**20),
    "RAY_ROTATION_BACKUP_COUNT": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
# Otherwise Ray replaces 127.0.0.1 with the machine's network address, and listens on all.
_LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
_STOP_TIMEOUT = 3.0


@dataclass(frozen=True, kw_only=True)
class NodeSpec:
    # This is the head to join. None makes this node the head.
    head_address: str | None = None
    # A head listens on this port, and 0 takes any free one.
    port: int = 0
    ip: str | None = None
    # It offers these to games. None offers all that this machine or container has.
    cores: int | None = None

    @property
    def is_local(self) -> bool:
        host = self.ip or (self.head_address and split_address(self.head_address)[0])
        return host in ("127.0.0.1", "::1", "localhost")


@dataclass(frozen=True)
class NodeConfig:
    spec: NodeSpec
    folder: Path
    sockets: Path


@dataclass(frozen=True)
class RayNode:
    id: str
    ip: str
    head_address: str
    folder: Path
    process: asyncio.subprocess.Process

    async def wait_for_exit(self) -> None:
        await self.process.wait()


def private_environment() -> dict[str, str]:
    """Ray's variables for a cluster of one node that no other machine or user can reach."""
    secret = {"RAY_AUTH_MODE": "token", "RAY_AUTH_TOKEN": secrets.token_hex(32)}
    return _RAY_DEFAULTS | _LOOPBACK_ONLY | secret


def cluster_environment(spec: NodeSpec) -> dict[str, str]:
    """Ray's variables for a node of the operator's cluster, whose own settings win."""
    own = {k: v for k, v in os.environ.items() if k.startswith("RAY_")}
    return _RAY_DEFAULTS | (_LOOPBACK_ONLY if spec.is_local else {}) | own


def environment(workspace: Workspace, part: str, ray_env: Mapping[str, str]) -> dict[str, str]:
    inherited = {k: v for k, v in workspace.environment(part).items() if not k.startswith("RAY_")}
    return inherited | dict(ray_env)


def describe_failure(error: Exception) -> dict[str, object]:
    """The report of a child that could not start or join Ray."""
    cause = " ".join(str(error).split())
    if internals.is_wrong_token(error):
        return {"error": "Ray's head refused our token; RAY_AUTH_TOKEN must be the same everywhere"}
    return {
        "error": f"Ray did not start: {cause}",
        "retryable": not internals.is_wrong_version(error),
    }


@contextlib.asynccontextmanager
async def run_node(
    workspace: Workspace, spec: NodeSpec, ray_env: Mapping[str, str]
) -> AsyncIterator[RayNode]:
    """Starts a node. On the way out it kills the node and its actors: Redis has their games."""
    folder = workspace.scratch / "ray"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    folder = workspace.plain_path(folder)
    with (
        _actor_log(folder / "actors.log") as actor_log,
        (folder / "node.log").open("wb") as node_log,
    ):
        env = environment(workspace, _PART, ray_env) | {"CLUELESS_LOG_FILE": str(actor_log)}
        process = await workspace.spawn("clueless_server.launch.ray.node_process", env, node_log)
        try:
            report = await configure(process, NodeConfig(spec, folder, workspace.sockets), "Ray")
            with contextlib.ExitStack() as stack:
                stack.callback(asyncio.create_task(keep_logs_small(folder)).cancel)
                yield RayNode(**report, folder=folder, process=process)
        finally:
            if spec.head_address and process.returncode is None:
                # A raylet that is asked to stop tells the head, which would find out only later.
                process.terminate()
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(process.wait(), _STOP_TIMEOUT)
            workspace.end(_PART)
            await process.wait()


@contextlib.contextmanager
def _actor_log(path: Path) -> Iterator[Path]:
    """A named pipe whose lines go to our standard error. Ray would keep them in its own files."""
    os.mkfifo(path, 0o600)
    pipe = os.open(path, os.O_RDWR | os.O_NONBLOCK)

    def relay() -> None:
        with contextlib.suppress(OSError):
            os.write(2, os.read(pipe, 1 << 16))

    loop = asyncio.get_running_loop()
    loop.add_reader(pipe, relay)
    try:
        yield path
    finally:
        loop.remove_reader(pipe)
        relay()
        os.close(pipe)
