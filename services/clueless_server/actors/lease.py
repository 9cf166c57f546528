"""An actor's lease. A thread of its own renews it, so that an actor that is only busy keeps it."""

import asyncio
import concurrent.futures
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import redis

from clueless_server.actors.dealer import Dealer
from clueless_server.store.connection import OPTIONS, pack, script_source

RENEW_SECONDS = 1.0
# An event loop that has not turned for this many renewals is stuck, not busy.
STUCK_RENEWALS = 30
HAND_OVER_SECONDS = 10.0


def hold_lease(actor_id: str, redis_url: str, dealer: Dealer, on_end: Callable[[], None]) -> None:
    """Calls `on_end`, from the lease's thread, once the actor has nothing more to do."""
    loop = asyncio.get_running_loop()
    turned = threading.Event()

    def hold(connection: redis.Redis) -> None:
        renew = connection.register_script(script_source("renew"))
        missed_turns = 0
        while missed_turns < STUCK_RENEWALS:
            turned.clear()
            loop.call_soon_threadsafe(turned.set)
            with suppress(redis.RedisError):
                match renew(args=[pack((actor_id, os.getpid()))]):
                    case b"struck":
                        return
                    case b"lapsed":
                        loop.call_soon_threadsafe(dealer.drop_all)
                    case b"draining" | b"forsaken":
                        # If this fails, the actor ends all the same, and its lease lapses.
                        handing = asyncio.run_coroutine_threadsafe(dealer.hand_over(), loop)
                        concurrent.futures.wait([handing], HAND_OVER_SECONDS)
                        return
            time.sleep(RENEW_SECONDS)
            missed_turns = 0 if turned.is_set() else missed_turns + 1

    def run() -> None:
        try:
            with redis.Redis.from_url(redis_url, **OPTIONS) as connection:
                hold(connection)
        finally:
            on_end()

    threading.Thread(target=run, daemon=True).start()
