"""Sends commands and scripts to the primary of the partition that they are for."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from redis import exceptions as errors

from clueless_server.store.scripts import script_call
from clueless_server.store.topology.base import Topology
from clueless_server.store.topology.node import checked
from clueless_server.store.topology.partitions import Call, Partition, Script, index_of
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.redis_cluster import RedisCluster
from clueless_server.store.topology.sentinel import Sentinel
from clueless_server.store.topology.standalone import Standalone
from clueless_server.store.topology.url import Kind, RedisUrl

# A call waits this long for a slot that is being moved.
RESHARDING_SECONDS = 1.0

_TOPOLOGIES: dict[Kind, type[Standalone | Sentinel | RedisCluster]] = {
    Kind.STANDALONE: Standalone,
    Kind.SENTINEL: Sentinel,
    Kind.CLUSTER: RedisCluster,
}
# Redis has not run a call that gets one of these, so it is safe to send it again.
_NOT_RUN = (errors.NoScriptError, errors.AskError, errors.TryAgainError)


class Store:
    """A reply is `durable` unless the caller says otherwise: it survives any failover."""

    def __init__(self, url: str, min_replicas: int = 0) -> None:
        parsed = RedisUrl.parse(url)
        self.topology: Topology = _TOPOLOGIES[parsed.kind](parsed, min_replicas)
        self.partitions = self.topology.partitions

    def partition_of(self, name: str) -> Partition:
        """Where the keys of a game, a player or a reservation are, given its code, id or key."""
        partitions = self.partitions
        return partitions[index_of(name, len(partitions)) if len(partitions) > 1 else 0]

    def by_partition(self, names: Iterable[str]) -> dict[Partition, list[str]]:
        groups = defaultdict(list)
        for name in names:
            groups[self.partition_of(name)].append(name)
        return groups

    async def command(self, home: str, name: str, key: str, *arguments: str | bytes | int) -> Any:
        """Runs a command on one key, in the partition of `home`."""
        return await self.send(self.partition_of(home).command(name, key, *arguments))

    async def run(self, home: str, script: Script, *arguments: object, durable: bool = True) -> Any:
        """Runs a script in the partition of `home`. It finds its arguments in ARGS."""
        call = script_call(self.partition_of(home), script, *arguments)
        return await self.send(call, durable=durable)

    async def send(self, call: Call, *, durable: bool = True) -> Any:
        [reply] = await self.send_all([call], durable=durable)
        return checked(reply)

    async def send_all(self, calls: Sequence[Call], *, durable: bool = True) -> list[Any]:
        """Returns each call's reply or RedisError, so that one primary cannot fail the others'.

        Calls to one primary share a round trip and a sync to disk.
        """
        replies = await self._attempt(calls, durable)
        deadline, pause = time.monotonic() + RESHARDING_SECONDS, 0.0
        while again := [at for at, reply in enumerate(replies) if isinstance(reply, _NOT_RUN)]:
            if pause and time.monotonic() > deadline:
                break
            await asyncio.sleep(pause)
            pause = min(2 * pause + 0.005, 0.1)
            retried = await self._attempt([calls[at] for at in again], durable)
            for at, reply in zip(again, retried, strict=True):
                replies[at] = reply
        return replies

    async def connect_all(self) -> None:
        await self.topology.update()
        await asyncio.gather(*(each.node.connect_all() for each in self.topology.primaries()))

    async def aclose(self) -> None:
        await self.topology.aclose()

    async def _attempt(self, calls: Sequence[Call], durable: bool) -> list[Any]:
        if not calls:
            return []
        try:
            await self.topology.update()
        except errors.RedisError as error:
            return [error] * len(calls)
        replies: list[Any] = [None] * len(calls)
        positions = defaultdict[Primary, list[int]](list)
        for at, call in enumerate(calls):
            if primary := self.topology.find_primary(call.partition):
                positions[primary].append(at)
            else:
                replies[at] = errors.ConnectionError(f"no primary has slot {call.partition.slot}")
        sending = [
            self._send_to(primary, [calls[at] for at in ats], durable)
            for primary, ats in positions.items()
        ]
        # Most calls go to one primary, and need no task of their own.
        answers = [await sending[0]] if len(sending) == 1 else await asyncio.gather(*sending)
        for ats, answer in zip(positions.values(), answers, strict=True):
            for at, reply in zip(ats, answer, strict=True):
                replies[at] = reply
        return replies

    async def _send_to(self, primary: Primary, calls: list[Call], durable: bool) -> list[Any]:
        # Waiting for a primary that is down would hold up the games of the others.
        fail_fast = len(self.partitions) > 1
        try:
            replies = await primary.send(calls, durable=durable, fail_fast=fail_fast)
        except errors.RedisError as error:
            self.topology.note_failure(error)
            return [error] * len(calls)
        unknown = set()
        for call, reply in zip(calls, replies, strict=True):
            if isinstance(reply, errors.AskError | errors.ClusterDownError):
                self.topology.note_failure(reply)
            elif isinstance(reply, errors.NoScriptError) and call.script:
                unknown.add(call.script.source)
        if unknown:
            try:
                await primary.node.ask(*(("SCRIPT", "LOAD", source) for source in unknown))
            except errors.RedisError as error:
                return [error if isinstance(r, errors.NoScriptError) else r for r in replies]
        return replies
