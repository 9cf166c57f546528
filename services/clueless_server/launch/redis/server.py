"""A private Redis that writes every change to disk before it answers."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self
from urllib.parse import quote

from clueless_server.launch.redis.binary import find_redis
from clueless_server.settings import StartupError

_SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
    # A title would overwrite the environment, by which cleanup.py finds the process.
    "set-proc-title": "no",
}
_STOP_TIMEOUT = 20.0


class RedisServer:
    """Keeps its files in `folder`. It can be stopped or killed, and started again.

    `options` are further arguments for redis-server, and win over the settings above.
    """

    def __init__(
        self,
        folder: Path,
        *options: str,
        socket_path: Path | None = None,
        binary: Path | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.folder = folder
        self.socket_path = socket_path or folder / "redis.sock"
        self.process: subprocess.Popen[bytes] | None = None
        self._options: Sequence[str] = options
        self.binary = binary or find_redis()
        self._env = env
        self.log = folder / "redis.log"

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket_path))}"

    @property
    def running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def start(self) -> Self:
        """Returns once it has loaded its data."""
        self.launch()
        while not self.ready():
            time.sleep(0.01)
        return self

    def launch(self) -> None:
        settings = _SETTINGS | {"unixsocket": str(self.socket_path)}
        arguments = [word for name, value in settings.items() for word in (f"--{name}", value)]
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.log.open("wb") as log:
                self.process = subprocess.Popen(
                    [self.binary, *arguments, *self._options],
                    cwd=self.folder,
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    env={**(self._env or os.environ), "LC_ALL": "C"},
                    process_group=0,
                )
        except OSError as error:
            raise StartupError(f"Redis did not start: {error}") from None

    def ready(self) -> bool:
        """Whether it has loaded its data. Raises StartupError if it has given up."""
        if not self.running:
            raise self.failure()
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(1)
            connection.connect(str(self.socket_path))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith((b"+PONG", b"-NOAUTH"))
        return False

    def failure(self) -> StartupError:
        return StartupError(f"Redis did not start: {self.last_log_line()} (see {self.log})")

    def failed_on_its_files(self) -> bool:
        return bool(re.search(rb"append.only|AOF|RDB|DB from file", self.log.read_bytes()))

    def cause_of_death(self) -> str:
        assert self.process is not None
        status = self.process.returncode
        return str(signal.strsignal(-status)) if status < 0 else self.last_log_line()

    def last_log_line(self) -> str:
        lines = self.log.read_text(errors="replace").strip().splitlines()
        last = lines[-1].split(" # ", 1)[-1] if lines else "it gave no reason"
        # Redis goes on to recommend a tool that may not be installed.
        return re.split(r"[:.] (?:make a backup|You can)", last)[0]

    def stop(self) -> None:
        if self.process is not None:
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(_STOP_TIMEOUT)
            self.kill()

    def kill(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
