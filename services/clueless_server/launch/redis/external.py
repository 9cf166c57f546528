"""Checks a Redis that the operator runs, before anything slow is started."""

import asyncio
from urllib.parse import parse_qsl, unquote, urlsplit

import redis.asyncio

from clueless_server.launch.redis.binary import OLDEST_VERSION
from clueless_server.launch.redis.permissions import missing_permissions
from clueless_server.logs import log
from clueless_server.settings import StartupError
from clueless_server.store.connection import OPTIONS

_RETRY_PAUSE = 0.5


async def wait_for_redis(url: str, *, wait_if_down: bool) -> None:
    """Returns once Redis has loaded its data."""
    parts = urlsplit(url)
    place = parts.netloc.rpartition("@")[2] or parts.path
    told = False
    while True:
        try:
            version, missing = await _inspect(url)
            break
        except redis.BusyLoadingError:
            pass
        except redis.AuthenticationError:
            raise StartupError(f"Redis at {place} refused the password in --redis-url") from None
        except redis.exceptions.NoPermissionError as error:
            raise StartupError(f"Redis at {place} refused to open the database: {error}") from None
        except (TypeError, ValueError) as error:
            raise StartupError(f"--redis-url has a setting that is not known: {error}") from None
        except (redis.RedisError, OSError) as error:
            if not wait_if_down or "CERTIFICATE" in str(error):
                raise StartupError(f"cannot reach Redis at {place}: {error}") from None
            if not told:
                log.warning("waiting for Redis", redis=place, cause=str(error))
                told = True
        await asyncio.sleep(_RETRY_PAUSE)
    if missing:
        user = unquote(parts.username or "") or dict(parse_qsl(parts.query)).get("username")
        rules = " ".join(missing)
        raise StartupError(
            f"the user of Redis at {place} lacks the permissions {rules}; as Redis's administrator,"
            f" run `ACL SETUSER {user or 'default'} {rules}`"
        )
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        raise StartupError(f"Redis at {place} is {version}; {OLDEST_VERSION} or later is needed")


async def _inspect(url: str) -> tuple[str, list[str]]:
    """Redis's version, or else the permissions that its user lacks."""
    pool = redis.asyncio.ConnectionPool.from_url(url, **OPTIONS)
    async with redis.asyncio.Redis.from_pool(pool) as client:
        connection = await pool.get_connection()  # type: ignore[no-untyped-call]
        missing = await missing_permissions(connection)
        await connection.disconnect()
        if missing:
            return "", missing
        await client.ping()
        return str((await client.info("server"))["redis_version"]), []
