"""One Redis server or sentinel on a TCP address, which a run can kill, freeze and start again."""

import contextlib
import os
import random
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import redis

from bench.servers import RunFailed
from clueless_server.launch.redis.binary import find_redis
from clueless_server.store.topology.url import Address

_PATIENCE_SECONDS = 90

T = TypeVar("T")


def wait_for(what: str, condition: Callable[[], T]) -> T:
    """Polls until the condition gives something true, through any errors from Redis."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(redis.RedisError):
            if result := condition():
                return result
        time.sleep(0.05)
    raise RunFailed(f"Waited in vain for {what}.")


def free_addresses() -> Iterator[Address]:
    """Ports of 127.0.0.1 below those that the system gives out, so that a restart finds them."""
    # A cluster's node also takes the next port.
    for port in random.SystemRandom().sample(range(10_000, 30_000, 2), 1000):
        with contextlib.suppress(OSError), socket.socket() as one, socket.socket() as next_one:
            one.bind(("127.0.0.1", port))
            next_one.bind(("127.0.0.1", port + 1))
            one.close()
            next_one.close()
            yield Address("127.0.0.1", port)


class RedisNode:
    """Its owner reaches it through a Unix socket, which no network fault affects."""

    def __init__(
        self, folder: Path, address: Address, settings: Sequence[str], *, is_sentinel: bool = False
    ) -> None:
        self.folder = folder
        self.address = address
        # The data has a folder of its own, so that a small disk can be mounted there.
        self.data = folder / "data"
        self.data.mkdir(parents=True)
        self._is_sentinel = is_sentinel
        self._process: subprocess.Popen[bytes] | None = None
        # Redis rewrites this file when its role changes.
        lines = [
            f"bind {address.host}",
            f"bind-source-addr {address.host}",
            f"port {address.port}",
            f'unixsocket "{folder / "socket"}"',
            f'dir "{self.data}"',
            "protected-mode no",
            *settings,
        ]
        (folder / "redis.conf").write_text("\n".join(lines) + "\n")
        self.password: str | None = None

    def start(self) -> None:
        command = [str(find_redis()), str(self.folder / "redis.conf")]
        with (self.folder / "redis.log").open("ab") as log:
            self._process = subprocess.Popen(
                command + ["--sentinel"] * self._is_sentinel,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=os.environ | {"LC_ALL": "C"},
            )

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def client(self) -> redis.Redis:
        url = f"unix://{self.folder / 'socket'}"
        return redis.Redis.from_url(url, password=self.password, protocol=2, socket_timeout=30)

    def ask(self, *command: str | bytes | int) -> Any:
        """Redis's reply, as it was sent."""
        with self.client() as client:
            client.response_callbacks.clear()
            return client.execute_command(*command)

    def info(self, section: str) -> dict[str, Any]:
        with self.client() as client:
            fields: Any = client.info(section)
        return dict(fields)

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def freeze(self) -> None:
        self._signal(signal.SIGSTOP)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def _signal(self, number: signal.Signals) -> None:
        assert self._process
        self._process.send_signal(number)
