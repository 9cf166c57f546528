"""Lists keys across all primaries, without missing one to a failover or a moving slot."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any

from redis.exceptions import RedisError

from clueless_server.store.connection import Store
from clueless_server.store.errors import is_wrong_type
from clueless_server.store.scripts import load_script, script_call
from clueless_server.store.topology.node import Node, checked, parse_info
from clueless_server.store.topology.partitions import NAMESPACE, Call, plain_name
from clueless_server.store.topology.primary import Primary

# This outlasts a failover.
PATIENCE_SECONDS = 30.0

_PAUSE_SECONDS = 0.25
_PROBE = load_script("backup", "probe")


async def read_patiently(store: Store, calls: Sequence[Call]) -> list[Any]:
    """Repeats reads until Redis answers them. A key of the wrong type gives None."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        replies = await store.send_all(calls)
        try:
            return [
                None if isinstance(reply, RedisError) and is_wrong_type(reply) else checked(reply)
                for reply in replies
            ]
        except RedisError:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(_PAUSE_SECONDS)


async def scan(store: Store, prefix: str) -> list[bytes]:
    """The keys that begin with a prefix from keys.py, as they are stored, with any hash tag."""
    tag = "{*}:" if len(store.partitions) > 1 else ""
    pattern = f"{NAMESPACE}{tag}{prefix.removeprefix(NAMESPACE)}*"
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            before = await _layout(store)
            nodes = {primary.node for primary, _ in before}
            found = {key for node in nodes for key in await _scan_node(node, pattern)}
            if await _layout(store) != before:
                raise RedisError("its slots keep moving")
        except RedisError:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(_PAUSE_SECONDS)
        else:
            return sorted(key for key in found if plain_name(key).startswith(prefix))


async def names_under(store: Store, prefix: str) -> list[str]:
    """What follows the prefix in each such key."""
    return [plain_name(key).removeprefix(prefix) for key in await scan(store, prefix)]


async def _layout(store: Store) -> list[tuple[Primary, str]]:
    """Each partition's primary and its run id. It raises while a partition is away or moving."""
    probes = [script_call(partition, _PROBE) for partition in store.partitions]
    for reply in await store.send_all(probes, durable=False):
        checked(reply)
    owners = [store.topology.find_primary(partition) for partition in store.partitions]
    run_ids = {}
    for primary in set(filter(None, owners)):
        [reply] = await primary.node.ask(("INFO", "server"))
        run_ids[primary] = parse_info(reply)["run_id"]
    return [(primary, run_ids[primary]) for primary in owners if primary]


async def _scan_node(node: Node, pattern: str) -> list[bytes]:
    cursor, found = b"0", []
    while True:
        [(cursor, page)] = await node.ask(("SCAN", cursor, "MATCH", pattern, "COUNT", 1000))
        found += page
        if cursor == b"0":
            return found
