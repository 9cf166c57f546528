"""The Ray actor that holds one game or many, for as long as it holds its lease."""

import asyncio
import gc
import os
import threading
import time
from typing import Any

import ray
import redis

from clueless_server import logs
from clueless_server.actors import orders
from clueless_server.actors.dealer import Dealer
from clueless_server.actors.thinker import Thinkers
from clueless_server.settings import ActorSettings
from clueless_server.store.connection import LEASE_MS, OPTIONS, pack, script_source

RENEW_SECONDS = LEASE_MS / 6000
# An event loop that has not turned for this long is stuck, not busy, and forfeits its games.
STUCK_SECONDS = 30.0


class GameActor:
    def __init__(self, actor_id: str, settings: ActorSettings, node_cores: int) -> None:
        # An exception here would kill the actor for good, so everything waits for the first call.
        self._id = actor_id
        self._settings = settings
        self._thinkers = max(1, node_cores // 2)
        self._dealer: Dealer | None = None
        self._turned = time.monotonic()

    async def submit(self, packed: bytes) -> bytes:
        dealer = self._dealer or self._start()
        return orders.pack(await dealer.submit(orders.unpack_orders(packed)))

    def _start(self) -> Dealer:
        logs.configure(self._settings.json_logs)
        gc.freeze()
        thinkers = Thinkers(self._thinkers, idle_seconds=self._settings.unload_after)
        self._dealer = Dealer(self._id, self._settings, thinkers.think)
        me = ray.get_runtime_context().current_actor
        # A thread of its own renews the lease, so that an actor that is only busy keeps it.
        arguments = me, self._dealer, asyncio.get_running_loop()
        threading.Thread(target=self._hold_lease, args=arguments, daemon=True).start()
        return self._dealer

    def _hold_lease(self, me: Any, dealer: Dealer, loop: asyncio.AbstractEventLoop) -> None:
        connection = redis.Redis.from_url(self._settings.redis_url, **OPTIONS)
        renew = connection.register_script(script_source("renew"))
        unanswered = 0
        while unanswered * RENEW_SECONDS < STUCK_SECONDS:
            turned = self._turned
            loop.call_soon_threadsafe(self._turn)
            try:
                standing = renew(args=[pack((self._id, os.getpid()))])
                if standing == b"lapsed":
                    loop.call_soon_threadsafe(dealer.drop_all)
                elif standing in (b"draining", b"forsaken"):
                    asyncio.run_coroutine_threadsafe(dealer.hand_over(), loop).result(STUCK_SECONDS)
                    break
                elif standing == b"struck":
                    break
            except (redis.RedisError, TimeoutError):
                pass
            time.sleep(RENEW_SECONDS)
            unanswered = unanswered + 1 if turned == self._turned else 0
        ray.kill(me)

    def _turn(self) -> None:
        self._turned = time.monotonic()
