"""The Ray actor that holds one game or many, for as long as it holds its lease."""

import ray

from clueless_server import logs
from clueless_server.actors import orders
from clueless_server.actors.dealer import Dealer
from clueless_server.actors.lease import hold_lease
from clueless_server.actors.thinker import Thinkers
from clueless_server.settings import ActorSettings
from clueless_server.throughput import favour_throughput


class GameActor:
    def __init__(self, actor_id: str, settings: ActorSettings, node_cores: int) -> None:
        # An exception here would kill the actor for good, so everything waits for the first call.
        self._id = actor_id
        self._settings = settings
        self._node_cores = node_cores
        self._dealer: Dealer | None = None

    async def submit(self, packed: bytes) -> bytes:
        dealer = self._dealer or self._start()
        return orders.pack(await dealer.submit(orders.unpack_orders(packed)))

    def _start(self) -> Dealer:
        settings = self._settings
        logs.configure(settings.json_logs)
        favour_throughput()
        thinkers = Thinkers(max(1, self._node_cores // 2), settings)
        self._dealer = Dealer(self._id, settings, thinkers.think)
        me = ray.get_runtime_context().current_actor
        hold_lease(self._id, settings.redis_url, self._dealer, on_end=lambda: ray.kill(me))
        return self._dealer
