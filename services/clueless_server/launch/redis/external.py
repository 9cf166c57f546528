"""Checks a Redis that the operator runs, before anything slow is started."""

import asyncio
from contextlib import aclosing

from redis import exceptions as errors

from clueless_server.launch.redis.binary import OLDEST_VERSION
from clueless_server.launch.redis.permissions import missing_permissions
from clueless_server.logs import log
from clueless_server.settings import StartupError
from clueless_server.store.connection import Store
from clueless_server.store.topology.node import Node, parse_info, parse_pairs
from clueless_server.store.topology.url import Kind, RedisUrl

_RETRY_PAUSE = 0.5


async def wait_for_redis(url: str, *, wait_if_down: bool) -> None:
    """Returns once Redis has loaded its data."""
    parsed = RedisUrl.parse(url)
    place, told = parsed.place, False
    _check_settings(parsed)
    while True:
        try:
            async with aclosing(Store(url)) as store:
                return await _inspect(store)
        except errors.BusyLoadingError:
            pass
        except errors.AuthenticationError as error:
            cause = f": {error}" if "sentinel_password" in str(error) else ""
            raise StartupError(
                f"Redis at {place} refused the password in --redis-url{cause}"
            ) from None
        except errors.NoPermissionError as error:
            raise StartupError(f"Redis at {place} refused the user: {error}") from None
        except errors.DataError as error:
            raise StartupError(f"--redis-url does not fit {error}") from None
        except (errors.RedisError, OSError) as error:
            if not wait_if_down or "CERTIFICATE" in str(error):
                raise StartupError(f"cannot reach Redis at {place}: {error}") from None
            if not told:
                log.warning("waiting for Redis", redis=place, cause=str(error))
                told = True
        await asyncio.sleep(_RETRY_PAUSE)


def _check_settings(url: RedisUrl) -> None:
    address = None if url.kind is Kind.STANDALONE else url.addresses[0]
    try:
        Node(url.of_node(address), url.place, timeout=1).new_connection()
    except (TypeError, ValueError) as error:
        raise StartupError(f"--redis-url has a setting that is not known: {error}") from None


async def _inspect(store: Store) -> None:
    """In a cluster, one primary that answers is enough to start with."""
    await store.topology.update()
    failures = []
    for primary in store.topology.primaries():
        try:
            await _inspect_primary(primary.node, store.topology.url)
        except (errors.ConnectionError, errors.TimeoutError) as error:
            failures.append(error)
    if len(failures) == len(store.topology.primaries()):
        raise failures[0]


async def _inspect_primary(node: Node, url: RedisUrl) -> None:
    where = f"Redis at {node.name}"
    await _check_mode(node, url)
    async with node.connection() as connection:
        missing = await missing_permissions(connection, sharded=url.kind is Kind.CLUSTER)
        await connection.disconnect()
    if missing:
        rules = " ".join(missing)
        raise StartupError(
            f"the user of {where} lacks the permissions {rules}; as Redis's administrator,"
            f" run `ACL SETUSER {url.user} {rules}`"
        )
    info = parse_info((await node.ask(("PING",), ("INFO", "server")))[1])
    version = info["redis_version"]
    if int(version.partition(".")[0]) < OLDEST_VERSION:
        raise StartupError(f"{where} is {version}; {OLDEST_VERSION} or later is needed")


async def _check_mode(node: Node, url: RedisUrl) -> None:
    """Catches a plain URL that leads to a sentinel, or to one node of a cluster."""
    [hello] = await node.ask(("HELLO", 2))
    mode = parse_pairs(hello)["mode"].decode()
    if url.kind is Kind.STANDALONE and mode != "standalone":
        name = "/NAME" if mode == "sentinel" else ""
        raise StartupError(
            f"Redis at {node.name} runs in {mode} mode: write {url.scheme}+{mode}://HOST:PORT{name}"
        )
