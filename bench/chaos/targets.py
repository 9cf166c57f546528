"""What a chaos run is aimed at: a server that it starts on one kind of Redis, and its faults."""

import contextlib
import random
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench.chaos.faults import MAIN_FAULTS, Fault, FaultInjector
from bench.chaos.game_pool import GamePool
from bench.chaos.machines import Machines
from bench.chaos.redis_faults import CLUSTER_FAULTS, SENTINEL_FAULTS, RedisFaultInjector
from bench.cluster_server import cluster_server
from bench.redis_deployments import ClusterRedis, ReplicatedRedis, SentinelRedis
from bench.servers import CluelessServer, clueless_server

_OPTIONS = "--gateways=2", "--actors-per-core=2"


class Target(NamedTuple):
    server: CluelessServer
    faults: list[Fault]
    new_injector: Callable[[GamePool, random.Random], FaultInjector]


@contextlib.asynccontextmanager
async def _embedded() -> AsyncIterator[Target]:
    async with clueless_server(*_OPTIONS) as server:
        yield Target(server, MAIN_FAULTS, partial(FaultInjector, server))


@contextlib.asynccontextmanager
async def _replicated(
    kind: type[ReplicatedRedis], replicas: int, faults: list[Fault], *options: str
) -> AsyncIterator[Target]:
    with (
        tempfile.TemporaryDirectory(prefix="chaos-") as name,
        contextlib.closing(Machines()) as machines,
        kind(
            Path(name) / "redis",
            replicas=replicas,
            addresses=machines.addresses,
            prepare=machines.mount_disk,
        ) as redis,
    ):
        async with cluster_server(Path(name), redis.url, *_OPTIONS, *options) as server:
            injector = partial(RedisFaultInjector, server, redis=redis, machines=machines)
            yield Target(server, faults, injector)


TARGETS: dict[str, Callable[[], contextlib.AbstractAsyncContextManager[Target]]] = {
    "embedded": _embedded,
    "sentinel": partial(_replicated, SentinelRedis, 2, SENTINEL_FAULTS, "--min-replicas=1"),
    "cluster": partial(_replicated, ClusterRedis, 1, CLUSTER_FAULTS),
}
