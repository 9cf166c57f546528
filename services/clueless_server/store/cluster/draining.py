"""Emptying a node. Its actors learn of it when they next renew their leases."""

import asyncio
from contextlib import aclosing

from clueless_server.store import keys
from clueless_server.store.cluster.leases import read_membership
from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script

_DRAIN = load_script("cluster", "drain")


async def mark(store: Store, node: str) -> None:
    await store.run(keys.PROCESSES, _DRAIN, node, durable=False)


async def is_marked(store: Store, node: str) -> bool:
    call = store.partition_of(keys.PROCESSES).command("ZSCORE", keys.DRAINING, node)
    return await store.send(call, durable=False) is not None


async def drain(redis_url: str, ray_node_id: str, timeout: float) -> None:
    """Returns once the node's actors have handed their games over, or raises TimeoutError."""
    async with aclosing(Store(redis_url)) as store, asyncio.timeout(timeout):
        await mark(store, ray_node_id)
        while any(a.node == ray_node_id for a in (await read_membership(store)).actors.values()):
            await asyncio.sleep(0.1)
