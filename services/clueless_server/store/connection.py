"""A pool of connections to Redis."""

import asyncio
import re
from typing import Any

import redis.asyncio
from redis.commands.core import AsyncScript
from redis.exceptions import NoScriptError, OutOfMemoryError, RedisError, ResponseError

from clueless_server.logs import log_rarely
from clueless_server.store.scripts import encode_arguments

TIMEOUT_SECONDS = 5.0
CONNECTIONS = 32

# Nothing is retried here, because only a command's caller knows whether it is safe to repeat.
OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
}


def log_refusal(error: RedisError) -> None:
    """Logs why Redis refused a command. Outages and full memory have monitors of their own."""
    routine = isinstance(error, NoScriptError | OutOfMemoryError)
    if isinstance(error, ResponseError) and not routine:
        # Redis quotes the arguments of an unknown command, and names the script that failed.
        cause = re.split(r", with args| script: \w+, on", str(error))[0]
        # `risks` does without CONFIG, which hosted services often forbid.
        if "'config" not in cause.lower():
            log_rarely("Redis refused a command", cause=cause)


def _logging_refusals(connection_class: Any) -> Any:
    """Commands, pipelines and subscriptions all read their replies through this one method."""

    class Connection(connection_class):  # type: ignore[misc]
        async def read_response(self, *args: Any, **options: Any) -> Any:
            try:
                return await super().read_response(*args, **options)
            except ResponseError as error:
                # A connection begins with optional commands, which an older Redis does not know.
                if not re.search("setinfo|maint_notifications", str(error), re.IGNORECASE):
                    log_refusal(error)
                raise

    return Connection


class Store:
    def __init__(self, url: str) -> None:
        pool = redis.asyncio.BlockingConnectionPool.from_url(
            url, max_connections=CONNECTIONS, timeout=TIMEOUT_SECONDS, **OPTIONS
        )
        pool.connection_class = _logging_refusals(pool.connection_class)
        # redis-py's annotations do not tell its bytes from its strings.
        self.redis: Any = redis.asyncio.Redis.from_pool(pool)
        self._scripts: dict[str, AsyncScript] = {}

    async def run(self, script: str, *arguments: object) -> Any:
        """Runs a script from `load_script`, which finds its arguments in ARGS."""
        if script not in self._scripts:
            self._scripts[script] = self.redis.register_script(script)
        return await self._scripts[script](args=[encode_arguments(arguments)])

    async def connect_all(self) -> None:
        """Opens every connection now, while the process is sure to have files to spare."""
        pool = self.redis.connection_pool
        opening = (pool.get_connection() for _ in range(CONNECTIONS))
        # One that fails now is opened when it is needed, and its caller hears of any failure.
        for connection in await asyncio.gather(*opening, return_exceptions=True):
            if not isinstance(connection, BaseException):
                await pool.release(connection)

    async def aclose(self) -> None:
        await self.redis.aclose()

    async def risks(self) -> list[str]:
        """How this Redis's configuration could lose a move."""
        info = await self.redis.info()
        risks = []
        if not info.get("aof_enabled"):
            risks.append(
                "Redis has no append-only file, so a crash loses moves: set appendonly yes"
            )
        elif await self._setting("appendfsync") not in ("always", None):
            risks.append("Redis may lose the last moves in a crash: set appendfsync always")
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            risks.append("Redis may evict games: set maxmemory-policy noeviction")
        return risks

    async def _setting(self, name: str) -> str | None:
        try:
            value: str | None = (await self.redis.config_get(name)).get(name)
        except RedisError:  # Hosted services often forbid CONFIG.
            return None
        return value
