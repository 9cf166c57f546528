"""Logs what befalls Redis while a role runs: an outage, a drain, and full memory."""

import asyncio
from contextlib import aclosing

from redis.exceptions import RedisError

from clueless_server.logs import Trouble, log
from clueless_server.store import keys
from clueless_server.store.cluster.leases import read_membership
from clueless_server.store.connection import Store

CHECK_SECONDS = 1.0
# Redis has room again once it uses no more than this share of its ceiling.
_RECOVERED = 0.95


class MemoryMonitor:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._full = Trouble()
        self._refusals: int | None = None

    async def check(self) -> None:
        info = await self._store.redis.info("memory", "errorstats")
        used, ceiling = info.get("used_memory", 0), info.get("maxmemory", 0)
        # Memory hovers around the ceiling, so a refusal may fall between two looks at it.
        refusals = info.get("errorstat_OOM", {}).get("count", 0)
        refused = self._refusals is not None and refusals > self._refusals
        self._refusals = refusals
        if ceiling and (used > ceiling or refused):
            self._full.begin(
                f"Redis is full, with {used / 2**20:,.0f} MB used of {ceiling / 2**20:,.0f} MB, so"
                " moves are refused; raise --redis-memory or CLUELESS_REDIS_MEMORY (maxmemory, in a"
                " Redis of your own), or keep games for less time",
                notice=True,
            )
        elif not ceiling or used <= _RECOVERED * ceiling:
            self._full.end("Redis has room again", notice=True)


async def log_worker_events(redis_url: str, node_id: str) -> None:
    """Speaks for all of a worker's actors, which would otherwise each log the same."""
    outage = Trouble()
    draining = emptied = False
    async with aclosing(Store(redis_url)) as store:
        while True:
            try:
                marked = await store.redis.zscore(keys.DRAINING, node_id) is not None
                outage.end("Redis is back")
                if marked and not draining:
                    log.warning("this worker is being drained, and takes no more games")
                draining = marked
                if draining and not emptied and await _is_empty(store, node_id):
                    emptied = True
                    log.warning("this worker has handed its games over")
            except (RedisError, OSError) as error:
                outage.begin("cannot reach Redis, so this worker's games wait", cause=str(error))
            await asyncio.sleep(CHECK_SECONDS)


async def _is_empty(store: Store, node_id: str) -> bool:
    return all(actor.node != node_id for actor in (await read_membership(store)).actors.values())
