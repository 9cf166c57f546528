"""Lets calls wait for a league to change. All who wait for one league share one poll."""

import asyncio
from collections import Counter
from contextlib import suppress

from redis.exceptions import RedisError

from clueless_server.store.club.leagues import LeagueStore

WAIT_SECONDS = 5.0
POLL_SECONDS = 0.2


class LeagueChanges:
    def __init__(self, leagues: LeagueStore) -> None:
        self._leagues = leagues
        self._polls: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._waiting = Counter[tuple[str, int]]()

    async def wait(self, league_id: str, revision: int) -> None:
        """Returns when the league has another revision, or after WAIT_SECONDS."""
        key = league_id, revision
        if key not in self._polls:
            self._polls[key] = asyncio.create_task(self._poll(*key))
        self._waiting[key] += 1
        try:
            await asyncio.wait([self._polls[key]], timeout=WAIT_SECONDS)
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]
                self._polls.pop(key).cancel()

    async def _poll(self, league_id: str, revision: int) -> None:
        # The callers read the league next, and so meet any error themselves.
        with suppress(RedisError):
            while True:
                await asyncio.sleep(POLL_SECONDS)
                if await self._leagues.read_revision(league_id) != revision:
                    return
