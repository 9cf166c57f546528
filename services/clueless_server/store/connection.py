"""Connections to Redis, and the Lua scripts that run there."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import msgpack
import redis.asyncio
from redis.commands.core import AsyncScript
from redis.exceptions import RedisError

from clueless_server.store import keys

TIMEOUT_SECONDS = 5.0
LEASE_MS = 6000
# A silence of every gateway for this long is an outage.
SILENCE_MS = 3000

# No retries: a command whose outcome is unknown is for its caller to deal with.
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

    async def run(self, name: str, *arguments: object) -> Any:
        """Runs lua/NAME.lua, which finds its arguments in ARGS."""
        if name not in self._scripts:
            self._scripts[name] = self.redis.register_script(script_source(name))
        return await self._scripts[name](args=[pack(arguments)])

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


def pack(arguments: object) -> bytes:
    # Redis's MessagePack has one type for both text and bytes.
    packed: bytes = msgpack.packb(arguments, use_bin_type=False)
    return packed


@cache
def script_source(name: str) -> str:
    folder = files(__package__) / "lua"
    shebang, body = (folder / f"{name}.lua").read_text().split("\n", 1)
    constants = vars(keys) | {"LEASE_MS": LEASE_MS, "SILENCE_MS": SILENCE_MS}
    lines = [f"local {k} = {v!r}" for k, v in constants.items() if re.fullmatch("[A-Z_]+", k)]
    return "\n".join([shebang, *lines, (folder / "prelude.lua").read_text(), body])
