"""Two proxies that inject faults: one in front of the gateways, and one in front of Redis."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from clueless_server.store.games.commits import COMMIT_SCRIPT

Reader = asyncio.StreamReader
Writer = asyncio.StreamWriter


async def _copy(reader: Reader, writer: Writer, passes: Callable[[bytes], bool]) -> None:
    """Copies each chunk that `passes` accepts, and forwards the close if it accepts empty bytes."""
    with contextlib.suppress(OSError):
        while data := await reader.read(1 << 16):
            if passes(data):
                writer.write(data)
                await writer.drain()
    if passes(b""):
        writer.close()


class FlakyNetwork:
    """A TCP proxy in front of the server, which can leave its connections half-open."""

    def __init__(self) -> None:
        self._listeners: list[asyncio.Server] = []
        self._connections = 0
        self._silenced_up_to = 0
        self._writers: list[Writer] = []

    async def open(self, address: str) -> str:
        """Returns an address, or a page's URL, that leads to the same place through the proxy."""
        start, _, port = address.rpartition(":")
        host = start.rpartition("/")[2]
        listener = await asyncio.start_server(partial(self._serve, host, int(port)), host, 0)
        self._listeners.append(listener)
        return f"{start}:{listener.sockets[0].getsockname()[1]}"

    def make_half_open(self) -> None:
        """Drops all further data on the open connections, without closing them. New ones work."""
        self._silenced_up_to = self._connections

    def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, host: str, port: int, reader: Reader, writer: Writer) -> None:
        number = self._connections = self._connections + 1
        try:
            upstream_reader, upstream_writer = await asyncio.open_connection(host, port)
        except OSError:
            writer.close()
            return
        self._writers += [writer, upstream_writer]
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(
                _copy(reader, upstream_writer, lambda _: number > self._silenced_up_to),
                _copy(upstream_reader, writer, lambda _: number > self._silenced_up_to),
            )


class ReplyDropper:
    """A proxy on Redis's socket. It forwards commits, and disconnects instead of replying."""

    def __init__(self, socket: Path, replies: int) -> None:
        self.done = asyncio.Event()
        self._socket = socket
        self._real_socket = socket.with_name("real.sock")
        self._replies_to_drop = replies
        self._commit_sha = COMMIT_SCRIPT.digest.encode()
        self._writers: list[Writer] = []

    async def __aenter__(self) -> asyncio.Event:
        self._socket.rename(self._real_socket)
        self._listener = await asyncio.start_unix_server(self._serve, self._socket)
        return self.done

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        self._real_socket.replace(self._socket)
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, reader: Reader, writer: Writer) -> None:
        try:
            upstream_reader, upstream_writer = await asyncio.open_unix_connection(self._real_socket)
        except OSError:
            writer.close()
            return
        self._writers += [writer, upstream_writer]
        committing = False

        def request_passes(data: bytes) -> bool:
            nonlocal committing
            committing = committing or self._commit_sha in data
            return True

        def reply_passes(data: bytes) -> bool:
            nonlocal committing
            # The script's result is an array. Any other reply means that the script did not run.
            saved, committing = committing and data.startswith(b"*"), False
            if saved:
                writer.transport.abort()
                self._replies_to_drop -= 1
                if self._replies_to_drop <= 0:
                    self.done.set()
            return not saved

        await asyncio.gather(
            _copy(reader, upstream_writer, request_passes),
            _copy(upstream_reader, writer, reply_passes),
        )
