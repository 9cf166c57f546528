"""A server as it is deployed: Ray's head, two workers and a node of gateways."""

import asyncio
import contextlib
import secrets
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import psutil

from bench.servers import CluelessServer, RunFailed, Server

_HEAD_IP = "127.73.0.5"
_GATEWAY_IP = "127.73.0.3"
_WORKER_IPS = ("127.73.1.1", "127.73.1.2")


def require_loopback_namespace() -> None:
    """Ray's nodes listen on every address that they have, and a run may change the firewall."""
    if [name for name, state in psutil.net_if_stats().items() if state.isup] != ["lo"]:
        raise RunFailed("Run this under scripts/loopback.")


class ClusterServer(CluelessServer):
    """Starting and stopping this affects only the gateways' node."""

    def __init__(self, folder: Path, redis_url: str, *options: str) -> None:
        joining = "--ray-address", f"{_HEAD_IP}:6380", "--redis-url", redis_url
        token = {"RAY_AUTH_TOKEN": secrets.token_hex(32)}
        super().__init__(folder, *joining, "--node-ip", _GATEWAY_IP, *options, env=token)
        self._redis_url = redis_url

        def role(name: str, ip: str, *arguments: str) -> Server:
            command = [sys.executable, "-P", "-m", "clueless_server", name, "--exit-with-parent"]
            return Server([*command, "--node-ip", ip, *arguments], self.log, token, ready=name)

        self.head = role("head", _HEAD_IP)
        self.workers = [role("worker", ip, *joining, "--cores=1") for ip in _WORKER_IPS]

    @property
    def redis_url(self) -> str:
        return self._redis_url

    def processes(self) -> list[psutil.Process]:
        others = [process for role in (self.head, *self.workers) for process in role.processes()]
        return super().processes() + others


@contextlib.asynccontextmanager
async def cluster_server(
    folder: Path, redis_url: str, *options: str
) -> AsyncIterator[ClusterServer]:
    require_loopback_namespace()
    server = ClusterServer(folder, redis_url, *options)
    async with contextlib.AsyncExitStack() as stack:

        async def start(role: Server) -> None:
            await role.start()
            stack.push_async_callback(role.stop)

        await start(server.head)
        await asyncio.gather(*map(start, server.workers))
        await start(server)
        await server.wait_for_warm_actor()
        yield server
