"""Sends notepads, hints and reviews to the bot workers that compute them."""

import asyncio
from functools import partial
from zlib import crc32

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_server.actors.analysis import AnalysisRequest
from clueless_server.actors.bot_worker_client import BotWorkerClient, WorkerSpec
from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.routing.fleet import Fleet
from clueless_server.settings import ActorSettings

TIMEOUT_SECONDS = 20.0
MAX_BATCH = 4
MAX_WAITING = 256


class AnalysisPool:
    """Each worker node has one bot worker for analyses, so that a review never delays a bot.

    A person is waiting for each result, so these workers run at ordinary priority.
    """

    def __init__(self, fleet: Fleet, settings: ActorSettings, background: Background) -> None:
        self._fleet = fleet
        self._settings = settings
        self._background = background
        self._batchers: dict[str, Batcher[AnalysisRequest, bytes | Refused]] = {}
        self._waiting = 0

    async def run(self, code: str, request: AnalysisRequest) -> bytes:
        """Returns the serialised response."""
        nodes = sorted(node.id for node in self._fleet.needed_workers())
        result: bytes | Refused = Refused(
            REASON_UNAVAILABLE, "The server cannot work that out just now. Try again shortly."
        )
        if nodes and self._waiting < MAX_WAITING:
            self._batchers = {node: self._batchers.get(node) or self._start(node) for node in nodes}
            batcher = self._batchers[nodes[crc32(code.encode()) % len(nodes)]]
            self._waiting += 1
            try:
                result = await asyncio.wait_for(batcher.submit(request), TIMEOUT_SECONDS)
            except TimeoutError:
                pass  # The refusal above stands.
            finally:
                self._waiting -= 1
        if isinstance(result, Refused):
            raise result
        return result

    def _start(self, node: str) -> Batcher[AnalysisRequest, bytes | Refused]:
        spec = WorkerSpec("analysis-worker", node, False, TIMEOUT_SECONDS)
        client = BotWorkerClient(spec, self._settings)
        return Batcher(self._background, partial(client.call, "analyse"), MAX_BATCH)
