"""Finds the settings of an operator's Redis that could lose a move, or stop games needlessly."""

from contextlib import suppress

from redis.exceptions import RedisError, ResponseError

from clueless_server.store.connection import Store
from clueless_server.store.topology.node import Node, parse_info
from clueless_server.store.topology.replication import Replication
from clueless_server.store.topology.url import Kind


async def find_risks(store: Store) -> list[str]:
    await store.topology.update()
    risks: list[str] = []
    for primary in store.topology.primaries():
        # A primary that is away is logged by its monitor.
        with suppress(RedisError):
            risks += await _risks_of(primary.node, store)
    return list(dict.fromkeys(risks))


async def _risks_of(node: Node, store: Store) -> list[str]:
    info = parse_info((await node.ask(("INFO",)))[0])
    kind, risks = store.topology.url.kind, []
    if info.get("aof_enabled") != "1":
        risks.append("Redis has no append-only file, so a crash loses moves: set appendonly yes")
    elif await _setting(node, "appendfsync") not in ("always", None):
        risks.append("Redis may lose the last moves in a crash: set appendfsync always")
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        risks.append("Redis may evict games: set maxmemory-policy noeviction")
    if kind is Kind.CLUSTER and await _setting(node, "cluster-require-full-coverage") == "yes":
        risks.append(
            "the loss of one primary would stop every game: set cluster-require-full-coverage no"
        )
    if kind is Kind.STANDALONE and Replication.of(info).online and not store.topology.min_replicas:
        risks.append(
            "a primary that is cut off from its replicas would go on taking moves, which a"
            " failover would lose: use --min-replicas 1, or a Sentinel URL"
        )
    return risks


async def _setting(node: Node, name: str) -> str | None:
    try:
        [reply] = await node.ask(("CONFIG", "GET", name))
    except ResponseError:  # Hosted services often forbid CONFIG.
        return None
    return reply[1].decode() if reply else None
