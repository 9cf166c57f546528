"""Checks a Redis that the operator runs, before anything slow is started."""

import asyncio
from urllib.parse import urlsplit

import redis.asyncio

from clueless_server.launch.redis.binary import OLDEST_VERSION
from clueless_server.logs import log
from clueless_server.settings import StartupError

_TIMEOUT = 5.0
_RETRY_PAUSE = 0.5


async def wait_for_redis(url: str, *, wait_if_down: bool) -> None:
    """Returns once Redis has loaded its data."""
    parts = urlsplit(url)
    place = parts.netloc.rpartition("@")[2] or parts.path
    told = False
    while True:
        try:
            version = await _version(url)
            break
        except redis.BusyLoadingError:
            pass
        except redis.AuthenticationError:
            raise StartupError(f"Redis at {place} refused the password in --redis-url") from None
        except (TypeError, ValueError) as error:
            raise StartupError(f"--redis-url has a setting that is not known: {error}") from None
        except (redis.RedisError, OSError) as error:
            if not wait_if_down or "CERTIFICATE" in str(error):
                raise StartupError(f"cannot reach Redis at {place}: {error}") from None
            if not told:
                log.warning("waiting for Redis", redis=place, cause=str(error))
                told = True
        await asyncio.sleep(_RETRY_PAUSE)
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        raise StartupError(f"Redis at {place} is {version}; {OLDEST_VERSION} or later is needed")


async def _version(url: str) -> str:
    client = redis.asyncio.Redis.from_url(
        url, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT
    )
    async with client:
        await client.ping()
        return str((await client.info("server"))["redis_version"])
