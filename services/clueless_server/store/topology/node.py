"""A pool of connections to one Redis server or sentinel."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

import redis.asyncio
from redis import exceptions as errors
from redis.asyncio.connection import AbstractConnection

from clueless_server.logs import log_rarely

CONNECTIONS = 16

Command = tuple[str | bytes | int, ...]

# A monitor logs each of these once, or the store deals with it.
_ROUTINE = (
    errors.NoScriptError,
    errors.OutOfMemoryError,
    errors.ReadOnlyError,
    errors.AskError,
    errors.TryAgainError,
    errors.ClusterDownError,
)


class Node:
    """Nothing is retried here, as only a command's caller knows whether it is safe to repeat."""

    def __init__(self, url: str, name: str, timeout: float) -> None:
        self.name = name
        self.timeout = timeout
        # `connection` limits a whole exchange, which costs less than a limit on each read.
        self._pool: Any = redis.asyncio.BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=None,
            protocol=2,
            socket_timeout=None,
            socket_connect_timeout=timeout,
        )

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[AbstractConnection]:
        """Lends a connection, for the node's time-out at most."""
        connection = None
        try:
            async with asyncio.timeout(self.timeout):
                connection = await self._pool.get_connection()
                yield connection
        except BaseException as error:
            # Replies may still be on their way, and the next borrower must not read them.
            if connection is not None:
                await connection.disconnect(nowait=True)
            if isinstance(error, TimeoutError):
                raise errors.TimeoutError(f"{self.name} did not answer in time") from None
            raise
        finally:
            if connection is not None:
                await self._pool.release(connection)

    async def ask(self, *commands: Command) -> list[Any]:
        """Returns the replies, or raises the first error among them."""
        async with self.connection() as connection:
            replies = await exchange(connection, commands)
        return [checked(reply) for reply in replies]

    def new_connection(self) -> AbstractConnection:
        """A connection outside the pool, which its caller must close."""
        connection: AbstractConnection = self._pool.make_connection()
        return connection

    async def connect_all(self) -> None:
        """Opens every connection now, while the process is sure to have files to spare."""
        opening = (
            asyncio.wait_for(self._pool.get_connection(), self.timeout) for _ in range(CONNECTIONS)
        )
        # One that fails now is opened when it is needed, and its caller hears of any failure.
        for connection in await asyncio.gather(*opening, return_exceptions=True):
            if not isinstance(connection, BaseException):
                await self._pool.release(connection)

    async def disconnect_idle(self) -> None:
        with suppress(errors.RedisError, OSError):
            await self._pool.disconnect(inuse_connections=False)

    async def aclose(self) -> None:
        with suppress(errors.RedisError, OSError):
            await self._pool.disconnect()


async def exchange(connection: AbstractConnection, commands: Sequence[Command]) -> list[Any]:
    """Pipelines commands. Each refusal is returned, as a ResponseError, in its reply's place."""
    await connection.send_packed_command(connection.pack_commands(commands))
    replies = []
    for command in commands:
        try:
            replies.append(await connection.read_response())
        except errors.ResponseError as refusal:
            # The store does without CONFIG, which hosted services often forbid.
            if command[0] not in ("CONFIG", "SENTINEL"):
                log_refusal(refusal)
            replies.append(refusal)
    return replies


def checked(reply: Any) -> Any:
    if isinstance(reply, errors.RedisError):
        raise reply
    return reply


def log_refusal(error: errors.ResponseError) -> None:
    if not isinstance(error, _ROUTINE):
        # Redis quotes the arguments of an unknown command, and names the script that failed.
        cause = re.split(r", with args| script: \w+, on", str(error))[0]
        log_rarely("Redis refused a command", cause=cause)


def parse_info(reply: bytes) -> dict[str, str]:
    """The fields of an INFO reply."""
    lines = reply.decode(errors="replace").splitlines()
    return {name: value for name, colon, value in (line.partition(":") for line in lines) if colon}


def parse_pairs(reply: list[Any]) -> dict[str, Any]:
    """A reply that alternates names and values."""
    return {name.decode(): value for name, value in zip(reply[::2], reply[1::2], strict=True)}
