"""A pool of connections to Redis."""

from typing import Any

import redis.asyncio
from redis.commands.core import AsyncScript
from redis.exceptions import RedisError

from clueless_server.store.scripts import encode_arguments

TIMEOUT_SECONDS = 5.0

# Nothing is retried here, because only a command's caller knows whether it is safe to repeat.
OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "socket_timeout": TIMEOUT_SECONDS,
    "socket_connect_timeout": TIMEOUT_SECONDS,
}


class Store:
    def __init__(self, url: str) -> None:
        pool = redis.asyncio.BlockingConnectionPool.from_url(
            url, max_connections=32, timeout=TIMEOUT_SECONDS, **OPTIONS
        )
        # redis-py's annotations do not tell its bytes from its strings.
        self.redis: Any = redis.asyncio.Redis.from_pool(pool)
        self._scripts: dict[str, AsyncScript] = {}

    async def run(self, script: str, *arguments: object) -> Any:
        """Runs a script from `load_script`, which finds its arguments in ARGS."""
        if script not in self._scripts:
            self._scripts[script] = self.redis.register_script(script)
        return await self._scripts[script](args=[encode_arguments(arguments)])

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
