"""An actor's lease. A thread of its own renews it, so that an actor that is only busy keeps it."""

import asyncio
import concurrent.futures
import os
import threading
import time
from collections.abc import Callable

import redis

from clueless_server.actors.runner import GameRunner
from clueless_server.store.cluster.leases import Renewal, renew_lease
from clueless_server.store.connection import OPTIONS, log_refusal

RENEW_SECONDS = 1.0
# An event loop that has run no callback during this many renewals is stuck, not busy.
STUCK_RENEWALS = 30
HAND_OVER_SECONDS = 10.0


def hold_lease(
    actor_id: str, redis_url: str, runner: GameRunner, on_end: Callable[[], None]
) -> None:
    """Calls `on_end`, from the lease's thread, once the actor has nothing more to do."""
    loop = asyncio.get_running_loop()
    loop_ran = threading.Event()

    def keep_renewing(connection: redis.Redis) -> None:
        stalled = 0
        while stalled < STUCK_RENEWALS:
            loop_ran.clear()
            loop.call_soon_threadsafe(loop_ran.set)
            try:
                match renew_lease(connection, actor_id, os.getpid()):
                    case Renewal.REVOKED:
                        return
                    case Renewal.LATE:
                        loop.call_soon_threadsafe(runner.drop_all)
                    case Renewal.DRAINING | Renewal.ORPHANED:
                        # If this fails, the actor ends all the same, and its lease lapses.
                        handing = asyncio.run_coroutine_threadsafe(runner.hand_over(), loop)
                        concurrent.futures.wait([handing], HAND_OVER_SECONDS)
                        return
            except redis.RedisError as error:
                log_refusal(error)
            time.sleep(RENEW_SECONDS)
            stalled = 0 if loop_ran.is_set() else stalled + 1

    def run() -> None:
        try:
            with redis.Redis.from_url(redis_url, **OPTIONS) as connection:
                keep_renewing(connection)
        finally:
            on_end()

    threading.Thread(target=run, daemon=True).start()
