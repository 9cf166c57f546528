"""How a game actor reaches the bot workers of its node."""

import asyncio
from functools import partial

import ray

from clueless.v1.action_pb2 import Action
from clueless_server.actors.bot_seat import BotRequest
from clueless_server.actors.bot_worker_client import BotWorkerClient, WorkerSpec
from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.logs import log
from clueless_server.settings import ActorSettings

TIMEOUT_SECONDS = 8.0
MAX_BATCH = 16


class BotPool:
    """A node's game actors share these workers, and each is started when it is first needed."""

    def __init__(self, size: int, settings: ActorSettings) -> None:
        background, node = Background(), ray.get_runtime_context().get_node_id()
        specs = [WorkerSpec(f"bot-worker-{n}", node, True, TIMEOUT_SECONDS) for n in range(size)]
        self._batchers: list[Batcher[BotRequest, bytes]] = [
            Batcher(background, partial(BotWorkerClient(spec, settings).call, "choose"), MAX_BATCH)
            for spec in specs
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
