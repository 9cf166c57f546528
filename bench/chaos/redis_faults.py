"""The faults of a replicated Redis. Each returns the seconds until the games have recovered.

Each then undoes its fault, and waits for Redis to be whole, so that faults do not pile up.
"""

import asyncio
import contextlib
import random
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager

import psutil

from bench.chaos.faults import Fault, FaultInjector, time_recovery
from bench.chaos.game import Game, until
from bench.chaos.game_pool import GamePool
from bench.chaos.machines import SERVERS_IP, Machines
from bench.cluster_server import ClusterServer
from bench.redis_deployments import ClusterRedis, ReplicatedRedis
from bench.redis_nodes import RedisNode
from bench.servers import RunFailed
from clueless_server.store.topology.partitions import Partition, cluster_partitions, index_of

_SLOTS_AT_ONCE = 5


class RedisFaultInjector(FaultInjector):
    def __init__(
        self,
        server: ClusterServer,
        pool: GamePool,
        rng: random.Random,
        redis: ReplicatedRedis,
        machines: Machines,
    ) -> None:
        super().__init__(server, pool, rng)
        self._workers = server.workers
        self._redis = redis
        self._machines = machines

    async def kill_primary(self) -> float:
        primary = await self._busy_primary()
        return await self._fail_over(primary, _killed(primary))

    async def freeze_primary(self) -> float:
        """When it is resumed, it still takes itself for the primary, and has moves waiting."""
        primary = await self._busy_primary()
        return await self._fail_over(primary, _frozen(primary))

    async def cut_off_primary(self) -> float:
        """Only the other Redis nodes lose sight of it. Gateways and actors still reach it."""
        primary = await self._busy_primary()
        side = [primary, *self._a_sentinel()]
        return await self._fail_over(primary, self._partition(side))

    async def isolate_primary(self) -> float:
        primary = await self._busy_primary()
        side = [primary, *self._a_sentinel()]
        return await self._fail_over(primary, self._partition(side, SERVERS_IP))

    async def restart_primary(self) -> float:
        """It is back before a failover, or in the middle of one."""
        primary, games = await self._busy_primary(), await self._games()
        with _killed(primary):
            recovering = asyncio.create_task(time_recovery(games))
            await asyncio.sleep(self._rng.uniform(0, 4))
        return await self._heal(await recovering)

    async def lose_replica(self) -> float:
        replica = self._rng.choice(self._redis.replicas_of(await self._busy_primary()))
        games = await self._games()
        ways = _killed(replica), _frozen(replica), self._partition([replica])
        with self._rng.choice(ways):
            seconds = await time_recovery(games)
        return await self._heal(seconds)

    async def move_slots(self) -> float:
        """Returns the longest that the games took to answer while their slots were moving."""
        redis, games = self._redis, await self._games()
        assert isinstance(redis, ClusterRedis)
        moves = {}
        for game in self._rng.sample(games, min(len(games), _SLOTS_AT_ONCE)):
            partition = _partition_of(game)
            others = [node for node in redis.primaries() if node is not redis.primary_of(partition)]
            moves[partition.slot] = self._rng.choice(others)
        seconds = 0.0
        for slot, target in moves.items():
            moving = asyncio.to_thread(redis.move_slot, slot, target)
            _, taken = await asyncio.gather(moving, time_recovery(await self._games()))
            seconds = max(seconds, taken)
        return await self._heal(seconds)

    async def freeze_machine(self) -> float:
        """A primary, any sentinel beside it, and a Ray worker with games stop at once."""
        actor, _ = await self._busy_actor()
        [worker] = [worker for worker in self._workers if actor in worker.processes()]
        primary = await self._busy_primary()

        @contextlib.contextmanager
        def frozen() -> Iterator[None]:
            with contextlib.ExitStack() as stack:
                for node in (primary, *self._redis.sentinels[:1]):
                    stack.enter_context(_frozen(node))
                for process in worker.processes():
                    stack.enter_context(_suspended(process))
                yield

        return await self._fail_over(primary, frozen())

    async def fill_disk(self) -> float:
        """Redis exits when it cannot write. Recovery is timed from then."""
        primary = await self._busy_primary()
        with self._machines.full_disk(primary):
            await until(lambda: not primary.is_running)
            seconds = await time_recovery(await self._games())
        primary.start()
        return await self._heal(seconds)

    async def _fail_over(self, primary: RedisNode, fault: AbstractContextManager[None]) -> float:
        games, began = await self._games(), time.monotonic()
        with fault:
            seconds = await time_recovery(games, began)
        await self._heal(seconds)
        if primary in self._redis.primaries():
            raise RunFailed("The games moved, though their primary was never replaced.")
        return seconds

    async def _heal(self, seconds: float) -> float:
        """Games must also go on while a node comes back."""
        whole = asyncio.to_thread(self._redis.wait_until_whole)
        _, again = await asyncio.gather(whole, time_recovery(await self._games()))
        return max(seconds, again)

    async def _busy_primary(self) -> RedisNode:
        """One that has a game with people in it, which therefore cannot recover without it."""
        await until(lambda: self._attended())
        return self._redis.primary_of(_partition_of(self._rng.choice(self._attended())))

    def _attended(self) -> list[Game]:
        return [g for g in self._pool.in_play(on_flaky_network=False) if not g.spec.unattended]

    def _a_sentinel(self) -> list[RedisNode]:
        """Half the time, a sentinel shares the primary's side of a partition."""
        sentinels = self._redis.sentinels
        return [self._rng.choice(sentinels)] if sentinels and self._rng.random() < 0.5 else []

    def _partition(self, side: list[RedisNode], *more: str) -> AbstractContextManager[None]:
        others = [node for node in self._redis.nodes + self._redis.sentinels if node not in side]
        return self._machines.partition(
            [node.address.host for node in side], [*(node.address.host for node in others), *more]
        )


def _partition_of(game: Game) -> Partition:
    partitions = cluster_partitions()
    return partitions[index_of(game.code, len(partitions))]


@contextlib.contextmanager
def _killed(node: RedisNode) -> Iterator[None]:
    node.kill()
    try:
        yield
    finally:
        node.start()


@contextlib.contextmanager
def _frozen(node: RedisNode) -> Iterator[None]:
    node.freeze()
    try:
        yield
    finally:
        node.resume()


@contextlib.contextmanager
def _suspended(process: psutil.Process) -> Iterator[None]:
    with contextlib.suppress(psutil.NoSuchProcess):
        process.suspend()
    try:
        yield
    finally:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.resume()


SENTINEL_FAULTS: list[Fault] = [
    RedisFaultInjector.kill_primary,
    RedisFaultInjector.freeze_primary,
    RedisFaultInjector.cut_off_primary,
    RedisFaultInjector.isolate_primary,
    RedisFaultInjector.restart_primary,
    RedisFaultInjector.lose_replica,
    RedisFaultInjector.freeze_machine,
    RedisFaultInjector.fill_disk,
    FaultInjector.kill_actor,
    FaultInjector.kill_gateway,
]
CLUSTER_FAULTS: list[Fault] = [*SENTINEL_FAULTS, RedisFaultInjector.move_slots]
