"""Servers that a benchmark starts, and the processes that belong to them."""

import asyncio
import contextlib
import os
import secrets
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path

import grpc
import psutil

from clueless.v1.admin_pb2 import GetStatusRequest, GetStatusResponse
from clueless.v1.admin_pb2_grpc import AdminServiceStub

_START_SECONDS = 120
_STOP_SECONDS = 60


class RunFailed(Exception):
    """The run has no result. The message says why."""


class Server:
    """A subprocess that prints its address, and exits when its standard input closes."""

    def __init__(
        self, command: Sequence[str], log: Path, env: Mapping[str, str], ready: str = "listening on"
    ) -> None:
        self._ready = ready.encode()
        self.command = list(command)
        self.log = log
        self.address = ""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CLUELESS_")}
        self._env = inherited | dict(env)

    async def start(self) -> None:
        pipe = asyncio.subprocess.PIPE
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command, stdin=pipe, stdout=pipe, stderr=log, env=self._env, process_group=0
            )
        self._root = psutil.Process(self.process.pid)
        assert self.process.stdout
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_START_SECONDS):
                async for line in self.process.stdout:
                    if line.startswith(self._ready):
                        self.address = line.split()[-1].decode()
                        return
        await self.stop()
        raise RunFailed(f"The server did not start:\n{self.log.read_text()[-2000:]}")

    async def stop(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        try:
            await asyncio.wait_for(self.process.wait(), _STOP_SECONDS)
        except TimeoutError:
            self.process.kill()
            await self.process.wait()

    def processes(self) -> list[psutil.Process]:
        """The server and its descendants."""
        try:
            return [self._root, *self._root.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    def role_of(self, process: psutil.Process) -> str:
        return "server"


class CluelessServer(Server):
    """`clueless-server serve`, with its own Ray and Redis. A restart keeps its ports and data."""

    def __init__(
        self, folder: Path, *options: str, python: str = sys.executable, env: Mapping[str, str] = {}
    ) -> None:
        self.data_dir = folder / "data"
        self._admin_token = secrets.token_urlsafe()
        # Without -P, any Python would import the game from the current directory.
        command = [python, "-P", "-m", "clueless_server", "serve", "--exit-with-parent"]
        command += ["--no-rate-limits", "--data-dir", str(self.data_dir), *options, "--port", "0"]
        super().__init__(
            command, folder / "server.log", {"CLUELESS_ADMIN_TOKEN": self._admin_token, **env}
        )

    async def start(self) -> None:
        await super().start()
        self.command[-1] = self.address.rpartition(":")[2]
        # The first release has no page.
        if (self.data_dir / "web-url").exists():
            self._env["CLUELESS_WEB_PORT"] = self.web_url.rpartition(":")[2]

    @property
    def redis_url(self) -> str:
        return (self.data_dir / "redis-url").read_text().strip()

    @property
    def web_url(self) -> str:
        return (self.data_dir / "web-url").read_text().strip()

    def role_of(self, process: psutil.Process) -> str:
        words = " ".join(process.cmdline()[:4])
        if process.name() == "redis-server":
            return "redis"
        if "gateway_process" in words:
            return "gateway"
        if words.startswith("ray::") or "default_worker" in words:
            return "actors"
        # The rest are Ray's daemons and the processes that supervise them.
        return "ray"

    async def status(self) -> GetStatusResponse:
        metadata = (("authorization", f"Bearer {self._admin_token}"),)
        options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
        async with grpc.aio.insecure_channel(self.address, options) as channel:
            status: GetStatusResponse = await AdminServiceStub(channel).GetStatus(
                GetStatusRequest(), metadata=metadata, timeout=30, wait_for_ready=True
            )
        return status

    async def wait_until(
        self, what: str, holds: Callable[[GetStatusResponse], bool]
    ) -> GetStatusResponse:
        for _ in range(600):
            if holds(status := await self.status()):
                return status
            await asyncio.sleep(0.1)
        raise RunFailed(f"Waited a minute in vain for {what}.")

    async def wait_for_warm_actor(self) -> None:
        await self.wait_until(
            "a warm actor", lambda status: any(a.pid and not a.games for a in status.actors)
        )


@contextlib.asynccontextmanager
async def clueless_server(
    *options: str, python: str = sys.executable
) -> AsyncIterator[CluelessServer]:
    """Starts a server with nothing stored, and yields it once it is ready for a game."""
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        server = CluelessServer(Path(folder), *options, python=python)
        await server.start()
        try:
            await server.wait_for_warm_actor()
            yield server
        finally:
            await server.stop()
