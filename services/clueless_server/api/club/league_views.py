"""Makes a league's view for each viewer, with its people's names."""

import asyncio

from cachetools import TTLCache

from clueless.club import league_view
from clueless.club.league_permissions import Viewer, require_known
from clueless.refusal import Refused
from clueless.v1.league_pb2 import League
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.stored_club_pb2 import LeagueRecord
from clueless_server.api.club.people import People
from clueless_server.store.club.leagues import LeagueStore

# Those who follow a league may see a new name this late.
SHARED_SECONDS = 5


class LeagueViews:
    def __init__(self, leagues: LeagueStore, people: People) -> None:
        self._leagues = leagues
        self._people = people
        self._shared: TTLCache[tuple[str, int, int], asyncio.Task[League]] = TTLCache(
            256, ttl=SHARED_SECONDS
        )

    async def read(self, league: LeagueRecord, viewer: Viewer, season: int = 0) -> League:
        require_known(league, viewer)
        return league_view.view_of(league, await self._contents(league, season), viewer)

    async def follow(self, league: LeagueRecord, viewer: Viewer, season: int) -> League:
        """Every member asks after each change, so they share the work."""
        require_known(league, viewer)
        key = league.id, league.revision, season
        task = self._shared.get(key)
        if task is None or (task.done() and task.exception()):
            task = self._shared[key] = asyncio.create_task(self._contents(league, season))
            # If all its callers have gone, asyncio would log an exception as never retrieved.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return league_view.view_of(league, await asyncio.shield(task), viewer)

    async def _contents(self, league: LeagueRecord, number: int) -> League:
        season = await self._leagues.read_season(league, number)
        if season is None:
            raise Refused(REASON_BAD_REQUEST, "This league has had no season with that number.")
        contents = league_view.contents_of(league, season)
        await self._people.name_all(league_view.people_in(contents))
        return contents
