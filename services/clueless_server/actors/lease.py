"""An actor's lease. A thread of its own renews it, so that an actor that is only busy keeps it."""

import asyncio
import os
import threading
from collections.abc import Callable
from contextlib import aclosing, suppress

from redis.exceptions import RedisError

from clueless_server.actors.runner import GameRunner
from clueless_server.store.cluster.leases import Renewal, renew_lease
from clueless_server.store.connection import Store

RENEW_SECONDS = 1.0
# An event loop that has run no callback during this many renewals is stuck, not busy.
STUCK_RENEWALS = 30
HAND_OVER_SECONDS = 10.0


def hold_lease(
    actor_id: str, redis_url: str, runner: GameRunner, on_end: Callable[[], None]
) -> None:
    """Calls `on_end`, from the lease's thread, once the actor has nothing more to do."""
    actor_loop = asyncio.get_running_loop()
    loop_ran = threading.Event()

    async def keep_renewing(store: Store) -> None:
        stalled = 0
        while stalled < STUCK_RENEWALS:
            loop_ran.clear()
            actor_loop.call_soon_threadsafe(loop_ran.set)
            with suppress(RedisError):
                match await renew_lease(store, actor_id, os.getpid()):
                    case Renewal.REVOKED:
                        return
                    case Renewal.LATE:
                        actor_loop.call_soon_threadsafe(runner.drop_all)
                    case Renewal.DRAINING | Renewal.ORPHANED:
                        # If this fails, the actor ends all the same, and its lease lapses.
                        handing = asyncio.run_coroutine_threadsafe(runner.hand_over(), actor_loop)
                        with suppress(Exception):
                            await asyncio.wait_for(asyncio.wrap_future(handing), HAND_OVER_SECONDS)
                        return
            await asyncio.sleep(RENEW_SECONDS)
            stalled = 0 if loop_ran.is_set() else stalled + 1

    async def run() -> None:
        try:
            async with aclosing(Store(redis_url)) as store:
                await keep_renewing(store)
        finally:
            on_end()

    threading.Thread(target=lambda: asyncio.run(run()), daemon=True).start()
