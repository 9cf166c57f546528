"""Takes each command to its game's actor, finding or choosing one as needed."""

import asyncio
import time
from collections import Counter

from cachetools import TTLCache

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as why
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.orders import NOT_OWNER, WAKE, Outcome
from clueless_server.gateway.fleet import Fleet
from clueless_server.logs import log
from clueless_server.store import leases
from clueless_server.store.connection import Store
from clueless_server.store.records import no_such_game

# Long enough for a frozen actor's lease to lapse, and short enough to beat a client's deadline.
PATIENCE_SECONDS = 7.5
# So that a flood at one table cannot fill the batches that it shares with others.
MAX_WAITING_A_GAME = 32
MAX_ROUTES = 100_000

_UNREADABLE = (why.REASON_GAME_DAMAGED, why.REASON_NEWER_FORMAT)


class Router:
    def __init__(self, store: Store, fleet: Fleet) -> None:
        self._store = store
        self._fleet = fleet
        # Only hints: an actor says so if a game is not its own.
        self._owners: dict[str, str] = {}
        self._finding: dict[str, asyncio.Task[str | None]] = {}
        self._waiting: Counter[str] = Counter()
        self._unreadable: TTLCache[str, Outcome] = TTLCache(10_000, ttl=2)

    async def submit(self, code: str, command: Command) -> Outcome:
        """Returns once the command is saved. It may be sent twice, and is applied once."""
        return await self._route(code, command.SerializeToString())

    async def wake(self, code: str) -> None:
        await self._route(code, WAKE)

    async def _route(self, code: str, payload: bytes) -> Outcome:
        if self._waiting[code] >= MAX_WAITING_A_GAME:
            raise Refused(why.REASON_RATE_LIMITED, "This game is busy. Try again in a moment.")
        self._waiting[code] += 1
        try:
            outcome = await self._deliver(code, payload)
        finally:
            self._waiting[code] -= 1
            if not self._waiting[code]:
                del self._waiting[code]
        if outcome.reason:
            raise Refused(outcome.reason, outcome.message)
        return outcome

    async def _deliver(self, code: str, payload: bytes) -> Outcome:
        deadline = time.monotonic() + PATIENCE_SECONDS
        pause = 0.0
        while True:
            owner = self._owners.get(code)
            if owner is None:
                if unreadable := self._unreadable.get(code):
                    return unreadable
                owner = await self._find_owner(code)
            if owner:
                outcome = await self._fleet.link(owner).send((code, payload))
                if outcome.reason in _UNREADABLE:
                    log.error("a game cannot be read", game=code)
                    self._unreadable[code] = outcome
                    self._owners.pop(code, None)
                if outcome.reason != NOT_OWNER:
                    return outcome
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
            search.exception()  # Its callers may all have gone.

    async def _holds_lease(self, actor: str) -> bool:
        return actor in self._fleet.roster.actors or await leases.holds_lease(self._store, actor)

    async def _search(self, code: str) -> str | None:
        owner = await leases.read_owner(self._store, code)
        if owner is None:
            raise no_such_game()
        if not owner or not await self._holds_lease(owner):
            owner = await self._fleet.place(code, stranded=bool(owner))
        if owner:
            if len(self._owners) >= MAX_ROUTES:
                self._owners.clear()
            self._owners[code] = owner
        return owner
