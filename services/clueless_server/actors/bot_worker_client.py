"""Calls to one bot worker, which is started when it is first needed and replaced if it fails."""

import asyncio
from typing import Any, NamedTuple

import ray
from ray.exceptions import ActorUnavailableError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from clueless_server.actors.bot_worker import BotWorker
from clueless_server.settings import ActorSettings

RETRY_SECONDS = 0.1


class WorkerSpec(NamedTuple):
    # Everyone on the cluster who uses this name and this node shares one worker.
    name: str
    node: str
    low_priority: bool
    # A worker that takes longer than this over one call is taken for frozen.
    timeout_seconds: float


class BotWorkerClient:
    def __init__(self, spec: WorkerSpec, settings: ActorSettings) -> None:
        self._spec = spec
        self._settings = settings
        self._handle: Any = None

    async def call(self, method: str, requests: list[Any]) -> list[Any] | None:
        """None if the worker failed. The next call then starts another."""
        try:
            self._handle = self._handle or await asyncio.to_thread(self._find_or_start)
            async with asyncio.timeout(self._spec.timeout_seconds):
                results: list[Any] = await getattr(self._handle, method).remote(requests)
                return results
        except TimeoutError:
            frozen, self._handle = self._handle, None
            await asyncio.to_thread(ray.kill, frozen)
        except RayError:
            self._handle = None
            await asyncio.sleep(RETRY_SECONDS)
        return None

    def _find_or_start(self) -> Any:
        spec = self._spec
        actor_class: Any = ray.remote(BotWorker)
        options = actor_class.options(
            name=f"{spec.name}-{spec.node}",
            get_if_exists=True,
            num_cpus=0,
            enable_task_events=False,
            scheduling_strategy=NodeAffinitySchedulingStrategy(spec.node, soft=False),
        )
        try:
            return options.remote(self._settings, spec.low_priority)
        except ValueError:
            # Someone else has taken the name, and their worker cannot be looked up yet.
            raise ActorUnavailableError("The bot worker is starting.", None) from None
