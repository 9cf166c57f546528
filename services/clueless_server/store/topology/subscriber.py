"""One connection that listens to channels on one primary."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from clueless_server.background import Background
from clueless_server.store.topology.node import Command, log_refusal
from clueless_server.store.topology.primary import Primary


class Subscriber:
    """Calls `receive` with each message, and with None when a subscription begins.

    It never reconnects: its owner makes another, perhaps on another primary.
    """

    def __init__(
        self, primary: Primary, receive: Callable[[bytes, bytes | None], None], *, sharded: bool
    ) -> None:
        self._primary = primary
        self._failures = primary.failures
        self._receive = receive
        self._prefix = "S" if sharded else ""
        self._channels: set[bytes] = set()
        self._lost = False
        self._commands: list[Command] = []
        self._has_commands = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_usable(self) -> bool:
        """A connection that only listens would never notice that its primary has vanished."""
        running = self._task is not None and not self._task.done()
        return running and self._failures == self._primary.failures

    def subscribe(self, channel: bytes) -> None:
        if channel not in self._channels:
            self._channels.add(channel)
            self._queue("SUBSCRIBE", channel)

    def unsubscribe(self, channel: bytes) -> None:
        if channel in self._channels:
            self._channels.remove(channel)
            self._queue("UNSUBSCRIBE", channel)

    def take_losses(self) -> bool:
        """Whether Redis has ended a subscription since the last call, as when a slot moves."""
        lost, self._lost = self._lost, False
        return lost

    def start(self, background: Background, on_error: Callable[[Exception], None]) -> None:
        self._task = background.start(self._run(on_error))

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    def _queue(self, verb: str, channel: bytes) -> None:
        self._commands.append((self._prefix + verb, channel))
        self._has_commands.set()

    async def _run(self, on_error: Callable[[Exception], None]) -> None:
        node = self._primary.node
        connection = node.new_connection()
        try:
            await asyncio.wait_for(connection.connect(), node.timeout)  # type: ignore[no-untyped-call]
            # A TaskGroup would wait for ever if redis-py swallowed its one cancellation.
            async with aclosing(Background()) as background:
                background.start(self._write(connection))
                await self._read(connection)
        except Exception as error:
            if isinstance(error, ResponseError):
                log_refusal(error)
            on_error(error)
        finally:
            await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        while await self._has_commands.wait() and connection.is_connected:
            self._has_commands.clear()
            commands, self._commands = self._commands, []
            await connection.send_packed_command(connection.pack_commands(commands))

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            kind, channel, data = await connection.read_response()
            if kind.endswith(b"message"):
                self._receive(channel, data)
            elif not kind.endswith(b"unsubscribe"):
                self._receive(channel, None)
            elif self._prefix and channel in self._channels:
                self._channels.remove(channel)
                self._lost = True
