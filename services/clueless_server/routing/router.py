"""Takes each command to its game's actor, finding or choosing one as needed."""

import asyncio
import time

from cachetools import TTLCache

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.messages import NOT_OWNER, WAKE, Reply
from clueless_server.logs import log
from clueless_server.routing.fleet import Fleet
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.errors import no_such_game
from clueless_server.store.games import ownership

# This outlasts a frozen actor's lease, and ends before a client's deadline.
RETRY_SECONDS = 7.5
# This keeps a flood at one table from filling the batches that it shares with others.
MAX_WAITING_A_GAME = 32
MAX_ROUTES = 100_000

_UNREADABLE = (why.REASON_GAME_DAMAGED, why.REASON_NEWER_FORMAT)


class Router:
    def __init__(self, store: Store, fleet: Fleet) -> None:
        self._store = store
        self._fleet = fleet
        # This cache may be stale, in which case the actor replies NOT_OWNER.
        self._owners: dict[str, str] = {}
        self._finding: dict[str, asyncio.Task[str | None]] = {}
        self._waiting: dict[str, int] = {}
        self._unreadable: TTLCache[str, Reply] = TTLCache(10_000, ttl=2)

    async def submit(self, code: str, command: Command) -> Reply:
        """Returns once the command is saved. It may be sent twice, and is applied once."""
        return await self._route(code, command.SerializeToString())

    async def wake(self, code: str) -> None:
        await self._route(code, WAKE)

    async def _route(self, code: str, payload: bytes) -> Reply:
        if (waiting := self._waiting.get(code, 0)) >= MAX_WAITING_A_GAME:
            raise Refused(why.REASON_RATE_LIMITED, "This game is busy. Try again in a moment.")
        self._waiting[code] = waiting + 1
        try:
            reply = await self._deliver(code, payload)
        finally:
            if others := self._waiting.pop(code) - 1:
                self._waiting[code] = others
        reply.raise_if_refused()
        return reply

    async def _deliver(self, code: str, payload: bytes) -> Reply:
        deadline = time.monotonic() + RETRY_SECONDS
        pause = 0.0
        while True:
            owner = self._owners.get(code)
            if owner is None:
                if unreadable := self._unreadable.get(code):
                    return unreadable
                owner = await self._find_owner(code)
            if owner:
                reply = await self._fleet.client(owner).send((code, payload))
                if reply.reason in _UNREADABLE:
                    log.error("a game cannot be read", game=code)
                    self._unreadable[code] = reply
                    self._owners.pop(code, None)
                if reply.reason != NOT_OWNER:
                    return reply
                if self._owners.get(code) == owner:
                    del self._owners[code]
            if time.monotonic() > deadline:
                raise Refused(why.REASON_UNAVAILABLE, "The game is being moved. Try again shortly.")
            await asyncio.sleep(pause)
            pause = min(pause * 2 + 0.01, 0.25)

    async def _find_owner(self, code: str) -> str | None:
        """Callers of one game share one search, so that they do not start an actor each."""
        if code not in self._finding:
            search = self._finding[code] = asyncio.create_task(self._search(code))
            search.add_done_callback(lambda _: self._end_search(code))
        return await asyncio.shield(self._finding[code])

    def _end_search(self, code: str) -> None:
        search = self._finding.pop(code)
        if not search.cancelled():
            # If all its callers have gone, asyncio would log the exception as never retrieved.
            search.exception()

    async def _holds_lease(self, actor: str) -> bool:
        return actor in self._fleet.membership.actors or await leases.holds_lease(
            self._store, actor
        )

    async def _search(self, code: str) -> str | None:
        owner = await ownership.read_owner(self._store, code)
        if owner is None:
            raise no_such_game()
        if not owner or not await self._holds_lease(owner):
            owner = await self._fleet.place(code, failed_over=bool(owner))
        if owner:
            if len(self._owners) >= MAX_ROUTES:
                self._owners.clear()
            self._owners[code] = owner
        return owner
