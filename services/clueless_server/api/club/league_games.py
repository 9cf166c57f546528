"""Keeps a league's tables and their games in step.

No commit covers both. A table is saved first, without a code, and whoever next reads the league
opens its game if that has not been done.
"""

import asyncio
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from clueless.club.league import table_at
from clueless.refusal import Refused
from clueless.v1.league_pb2 import TABLE_STATE_OPEN, LeagueTable
from clueless.v1.record_pb2 import Person
from clueless.v1.stored_club_pb2 import LeagueRecord
from clueless.v1.stored_pb2 import Arrangement, Command, TablePlace
from clueless.v1.table_pb2 import Member
from clueless_server.api.club.people import People
from clueless_server.api.lobbies import Lobbies
from clueless_server.failures import RETRYABLE
from clueless_server.routing.router import Router
from clueless_server.store.club.leagues import LeagueStore


@dataclass
class LeagueGames:
    leagues: LeagueStore
    router: Router
    lobbies: Lobbies
    people: People

    async def open_missing(self, league: LeagueRecord) -> LeagueRecord:
        missing = list(_without_games(league))
        if not missing:
            return league
        codes = await asyncio.gather(*(self._open(league, *each) for each in missing))

        async def note_codes(current: LeagueRecord) -> None:
            for (place, _), code in zip(missing, codes, strict=True):
                if (table := table_at(current, place)) and not table.code:
                    table.code = code

        return await self.leagues.change(league.id, note_codes)

    async def _open(self, league: LeagueRecord, place: TablePlace, table: LeagueTable) -> str:
        people = [Person(id=seat.person.id) for seat in table.seats]
        await self.people.name_all(people)
        arrangement = Arrangement(
            seats=[Member(player_id=person.id, name=person.name) for person in people],
            wait_ms=1000 * league.settings.wait_seconds,
            place=place,
        )
        where = f"{league.id} {place.season} {place.round} {place.table}"
        return await self.lobbies.arrange(where, league.settings.game, arrangement)

    async def tell(self, codes: Iterable[str], command: Command) -> None:
        """A game that has already started, ended or expired has no need of the command."""
        for code in codes:
            try:
                await self.router.submit(code, command)
            except Refused as refusal:
                if refusal.reason in RETRYABLE:
                    raise


def _without_games(league: LeagueRecord) -> Iterator[tuple[TablePlace, LeagueTable]]:
    season = league.season
    for number, latest in list(enumerate(season.rounds))[-1:]:
        for at, table in enumerate(latest.tables):
            if table.state == TABLE_STATE_OPEN and not table.code:
                yield (
                    TablePlace(league=league.id, season=season.number, round=number, table=at),
                    table,
                )
