"""Logs what befalls Redis while a role runs: outages, failovers, lost replicas and full memory."""

import asyncio
from collections import defaultdict
from contextlib import aclosing

from redis.exceptions import RedisError

from clueless_server import metrics
from clueless_server.logs import Trouble, log
from clueless_server.store.cluster.draining import is_marked
from clueless_server.store.cluster.leases import read_membership
from clueless_server.store.connection import Store
from clueless_server.store.games.census import Census
from clueless_server.store.topology.node import parse_info
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.url import Kind

CHECK_SECONDS = 1.0
# Redis has room again once it uses no more than this share of its ceiling.
_RECOVERED = 0.95


class RedisMonitor:
    """A gateway's watch on every primary, for the log and the metrics."""

    def __init__(self, store: Store) -> None:
        self._topology = store.topology
        self._census = Census(store)
        self._can_fail_over = store.topology.url.kind is not Kind.STANDALONE
        self._wanted_replicas = max(store.topology.min_replicas, int(self._can_fail_over))
        self._primaries: list[Primary] = []
        self._refusals: dict[Primary, int] = {}
        self._full = defaultdict[Primary, Trouble](Trouble)
        self._away = defaultdict[Primary, Trouble](Trouble)
        self._short = defaultdict[Primary, Trouble](Trouble)
        metrics.REDIS_REPLICAS_REQUIRED.set(self._wanted_replicas)

    async def take_census(self) -> None:
        """Raises if no primary can take a move."""
        await self._census.take()
        metrics.GAMES_STORED.set(self._census.games)
        if self._census.found_emptied:
            metrics.REDIS_EMPTIED.inc()
            log.error("Redis has come back empty; stop the server, and restore a backup")

    async def check_primaries(self) -> None:
        await self._topology.update()
        primaries = self._topology.primaries()
        for primary in primaries:
            if self._primaries and primary not in self._primaries:
                log.warning("Redis has a new primary", primary=primary.node.name)
                self._away.pop(primary, None)
        self._primaries = primaries
        usage = await asyncio.gather(*map(self._check, primaries))
        up = [primary for primary, share in zip(primaries, usage, strict=True) if share is not None]
        metrics.REDIS_PRIMARIES_DOWN.set(len(primaries) - len(up))
        if up:
            metrics.REDIS_MEMORY.set(max(share or 0 for share in usage))
            metrics.REDIS_REPLICAS.set(min(primary.replication.in_sync for primary in up))

    async def _check(self, primary: Primary) -> float | None:
        """Returns the share of its memory that it uses, or None if it is away."""
        name = primary.node.name
        try:
            await primary.ensure_checked()
            [reply] = await primary.node.ask(("INFO", "memory", "errorstats"))
        except RedisError as error:
            # With nothing to fail over to, the readiness check says all that there is to say.
            if self._can_fail_over:
                self._away[primary].begin(
                    "a Redis primary is away, so its games wait", primary=name, cause=str(error)
                )
            return None
        self._away[primary].end("a Redis primary is back", primary=name)
        self._check_replicas(primary)
        return self._check_memory(primary, parse_info(reply))

    def _check_replicas(self, primary: Primary) -> None:
        name, replicas = primary.node.name, primary.replication.in_sync
        if replicas >= self._wanted_replicas:
            self._short[primary].end("a Redis primary has its replicas again", primary=name)
        elif least := self._topology.min_replicas:
            self._short[primary].begin(
                f"a Redis primary has fewer than --min-replicas {least}, so its games wait",
                primary=name,
            )
        elif not primary.awaited:
            self._short[primary].begin(
                "a Redis primary has no replica, so its games play on with one copy; with"
                " --min-replicas 1 they would wait",
                primary=name,
            )

    def _check_memory(self, primary: Primary, info: dict[str, str]) -> float:
        used, ceiling = int(info.get("used_memory", 0)), int(info.get("maxmemory", 0))
        # Memory hovers around the ceiling, so a refusal may fall between two looks at it.
        refusals = int(info.get("errorstat_OOM", "count=0").removeprefix("count="))
        refused = refusals > self._refusals.get(primary, refusals)
        self._refusals[primary] = refusals
        where = {"primary": primary.node.name} if self._can_fail_over else {}
        if ceiling and (used > ceiling or refused):
            self._full[primary].begin(
                f"Redis is full, with {used / 2**20:,.0f} MB used of {ceiling / 2**20:,.0f} MB, so"
                " moves are refused; raise --redis-memory or CLUELESS_REDIS_MEMORY (maxmemory, in a"
                " Redis of your own), or keep games for less time",
                notice=True,
                **where,
            )
        elif not ceiling or used <= _RECOVERED * ceiling:
            self._full[primary].end("Redis has room again", notice=True, **where)
        return used / ceiling if ceiling else 0.0


async def log_worker_events(redis_url: str, node_id: str) -> None:
    """Speaks for all of a worker's actors, which would otherwise each log the same."""
    outage = Trouble()
    draining = emptied = False
    async with aclosing(Store(redis_url)) as store:
        while True:
            try:
                marked = await is_marked(store, node_id)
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
