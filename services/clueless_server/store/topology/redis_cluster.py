"""A Redis Cluster: it follows the cluster's own map of slots, through failovers and resharding.

redis-py's cluster client is not used. It follows ASK into a slot that is half moved, and resends
commands on other connections, where a WAIT would not cover them.
"""

import math
from typing import Any

from redis import exceptions as errors

from clueless_server.store.topology.base import Topology
from clueless_server.store.topology.node import Node
from clueless_server.store.topology.partitions import Partition, cluster_partitions
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.refresher import Refresher
from clueless_server.store.topology.replication import Replication
from clueless_server.store.topology.url import Address, RedisUrl

_MAP_TIMEOUT_SECONDS = 1.0


class RedisCluster(Topology):
    def __init__(self, url: RedisUrl, min_replicas: int) -> None:
        super().__init__(url, min_replicas)
        self.partitions = cluster_partitions()
        self._by_slot: dict[int, Primary] = {}
        # These are asked for the map in turn, so that one that is cut off cannot mislead for long.
        self._informants = list(url.addresses)
        self._informant_nodes: dict[Address, Node] = {}
        self._refresher = Refresher(
            self._background, self._refresh, period=5.0, stale_after=math.inf
        )

    async def update(self) -> None:
        try:
            await self._refresher.ensure(fail_fast=bool(self._by_slot))
        except errors.RedisError:
            if not self._by_slot:
                raise

    def find_primary(self, partition: Partition) -> Primary | None:
        return self._by_slot.get(partition.slot)

    def primaries(self) -> list[Primary]:
        return list(dict.fromkeys(self._by_slot.values()))

    def note_failure(self, error: errors.RedisError) -> None:
        if isinstance(error, errors.MovedError) and error.host not in ("", "?"):
            self._by_slot[error.slot_id] = self._primary_at(Address(error.host, error.port))
        self._refresher.hurry()

    async def _count_awaited(self, primary: Primary, replication: Replication) -> int:
        """Only a majority can mark a replica as failed, so a primary that is cut off never does."""
        if replication.in_sync == replication.online >= max(primary.awaited, 1):
            return replication.in_sync
        [listing] = await primary.node.ask(("CLUSTER", "NODES"))
        nodes = [line.split()[:4] for line in listing.splitlines()]
        [own_id] = [node_id for node_id, _, flags, _ in nodes if b"myself" in flags]
        replicas = [flags.split(b",") for _, _, flags, followed in nodes if followed == own_id]
        return replication.awaited(sum(b"fail" not in flags for flags in replicas))

    async def _refresh(self) -> None:
        failures: list[errors.RedisError] = []
        for address in self._informants[:]:
            self._informants.remove(address)
            self._informants.append(address)
            try:
                [ranges] = await self._informant(address).ask(("CLUSTER", "SLOTS"))
            except errors.ResponseError as error:
                if "disabled" in str(error):
                    failures.append(errors.DataError(f"{address} is not part of a Redis Cluster"))
                else:
                    failures.append(error)
            except errors.RedisError as error:
                failures.append(error)
            else:
                if ranges:
                    self._adopt(ranges, address)
                    return
                failures.append(errors.ConnectionError("the cluster has no slots yet"))
        raise failures[0]

    def _informant(self, address: Address) -> Node:
        if address not in self._informant_nodes:
            url = self.url.of_node(address)
            self._informant_nodes[address] = self._new_node(url, str(address), _MAP_TIMEOUT_SECONDS)
        return self._informant_nodes[address]

    def _adopt(self, ranges: list[Any], informant: Address) -> None:
        by_slot, members = {}, set(self.url.addresses)
        for first, last, *nodes in ranges:
            # A node that announces no host is to be reached as the informant was.
            addresses = [
                Address((host or b"").decode() or informant.host, p) for host, p, *_ in nodes
            ]
            members.update(addresses)
            for partition in self.partitions:
                if first <= partition.slot <= last:
                    by_slot[partition.slot] = self._primary_at(addresses[0])
        self._by_slot = by_slot
        kept = [address for address in self._informants if address in members]
        self._informants = sorted(members.difference(kept)) + kept
