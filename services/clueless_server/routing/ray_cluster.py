"""The gateway's calls to Ray's control plane. They block, so each runs in a thread."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

import ray
from ray.autoscaler.sdk import request_resources
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from clueless_server.actors.game_actor import GameActor
from clueless_server.routing.placement import Node
from clueless_server.settings import RAY_NAMESPACE, GatewaySettings

CALL_SECONDS = 10.0

T = TypeVar("T")


class Nodes(NamedTuple):
    alive: list[Node]
    dead: set[str]


class RayCluster:
    def __init__(self, settings: GatewaySettings) -> None:
        self._settings = settings
        self._actor_class: Any = ray.remote(GameActor)
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="ray-control")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def nodes(self) -> Nodes:
        rows: list[dict[str, Any]] = await self._call(ray.nodes)
        alive = [
            Node(row["NodeID"], row["NodeManagerAddress"], int(row["Resources"].get("CPU", 0)))
            for row in rows
            if row["Alive"]
        ]
        return Nodes(alive, {row["NodeID"] for row in rows if not row["Alive"]})

    async def start(self, actor_id: str, node: Node) -> Any:
        # A core has room for its dedicated actors and one shared, in Ray's steps of 1/10,000.
        share = math.floor(10_000 / (self._settings.actors_per_core + 1)) / 10_000
        options = self._actor_class.options(
            name=_name(actor_id),
            namespace=RAY_NAMESPACE,
            lifetime="detached",
            num_cpus=share,
            max_restarts=0,
            enable_task_events=False,
            scheduling_strategy=NodeAffinitySchedulingStrategy(node.id, soft=False),
        )
        return await self._call(lambda: options.remote(actor_id, self._settings.actors, node.cores))

    async def find(self, actor_id: str) -> Any | None:
        try:
            return await self._call(lambda: ray.get_actor(_name(actor_id), RAY_NAMESPACE))
        except (ValueError, AssertionError):
            # Ray asserts that it has an actor's class, which goes if its creator dies too soon.
            return None

    async def kill(self, actor_id: str) -> None:
        if handle := await self.find(actor_id):
            await self._call(lambda: ray.kill(handle))

    async def ask_for_cores(self, cores: int) -> None:
        await self._call(lambda: request_resources(num_cpus=cores))

    async def _call(self, work: Callable[[], T]) -> T:
        async with asyncio.timeout(CALL_SECONDS):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)


def _name(actor_id: str) -> str:
    return f"game-actor-{actor_id}"
