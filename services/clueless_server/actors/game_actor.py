"""The Ray actor that holds one game or many, for as long as it holds its lease."""

import ray

from clueless_server import logs
from clueless_server.actors import messages
from clueless_server.actors.bot_pool import BotPool
from clueless_server.actors.lease import hold_lease
from clueless_server.actors.runner import GameRunner
from clueless_server.settings import ActorSettings
from clueless_server.throughput import tune_for_throughput


class GameActor:
    def __init__(self, actor_id: str, settings: ActorSettings, node_cores: int) -> None:
        # An exception here would kill the actor for good, so everything waits for the first call.
        self._id = actor_id
        self._settings = settings
        self._node_cores = node_cores
        self._runner: GameRunner | None = None

    async def submit(self, requests: bytes) -> bytes:
        runner = self._runner or self._start()
        return messages.encode(await runner.submit(messages.decode_requests(requests)))

    def _start(self) -> GameRunner:
        settings = self._settings
        logs.configure(settings.json_logs)
        tune_for_throughput()
        bots = BotPool(max(1, self._node_cores // 2), settings)
        self._runner = GameRunner(self._id, settings, bots.choose)
        me = ray.get_runtime_context().current_actor
        hold_lease(self._id, settings.redis_url, self._runner, on_end=lambda: ray.kill(me))
        return self._runner
