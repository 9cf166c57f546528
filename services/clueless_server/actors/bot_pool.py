"""How a game actor reaches the bot workers of its node."""

import asyncio
from typing import Any

import ray
from ray.exceptions import ActorUnavailableError, RayError
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from clueless.v1.action_pb2 import Action
from clueless_server.actors.bot_seat import BotRequest
from clueless_server.actors.bot_worker import BotWorker
from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.logs import log
from clueless_server.settings import ActorSettings

TIMEOUT_SECONDS = 8.0
RETRY_SECONDS = 0.1
MAX_BATCH = 16


class BotPool:
    """A node's game actors share these workers, and each is started when it is first needed."""

    def __init__(self, size: int, settings: ActorSettings) -> None:
        background = Background()
        self._batchers = [
            Batcher(background, _WorkerClient(index, settings).call, MAX_BATCH)
            for index in range(size)
        ]

    async def choose(self, request: BotRequest) -> Action | None:
        # A bot always goes to the same worker, which has its reasoning so far.
        batcher = self._batchers[request.key[0] % len(self._batchers)]
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                action = await batcher.submit(request)
        except TimeoutError:
            log.warning("a bot took too long to think, and made an easy bot's move")
            return None
        return Action.FromString(action) if action else None


class _WorkerClient:
    def __init__(self, index: int, settings: ActorSettings) -> None:
        self._index = index
        self._settings = settings
        self._handle: Any = None

    async def call(self, requests: list[BotRequest]) -> list[bytes] | None:
        """None if the worker failed. The next call then starts another."""
        try:
            self._handle = self._handle or await asyncio.to_thread(self._find_or_start)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                actions: list[bytes] = await self._handle.choose.remote(requests)
                return actions
        except TimeoutError:
            frozen, self._handle = self._handle, None
            await asyncio.to_thread(ray.kill, frozen)
        except RayError:
            self._handle = None
            await asyncio.sleep(RETRY_SECONDS)
        return None

    def _find_or_start(self) -> Any:
        node = ray.get_runtime_context().get_node_id()
        actor_class: Any = ray.remote(BotWorker)
        options = actor_class.options(
            name=f"bot-worker-{node}-{self._index}",
            get_if_exists=True,
            num_cpus=0,
            enable_task_events=False,
            scheduling_strategy=NodeAffinitySchedulingStrategy(node, soft=False),
        )
        try:
            return options.remote(self._settings)
        except ValueError:
            # Another game actor has taken the name, and its worker cannot be looked up yet.
            raise ActorUnavailableError("The bot worker is starting.", None) from None
