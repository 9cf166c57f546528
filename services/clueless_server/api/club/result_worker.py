"""Takes finished games' results to the ratings and the leagues.

Any gateway may take a result, and several may take the same one. Each step counts it only once.
"""

from dataclasses import dataclass

from redis.exceptions import RedisError

from clueless.club.league import table_at, take_result
from clueless.club.replays import make_anonymous
from clueless.refusal import Refused
from clueless.v1.record_pb2 import GameResult
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_LEAGUE
from clueless.v1.stored_club_pb2 import LeagueRecord, PendingResult
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless.v1.view_pb2 import Replay
from clueless_server.api.queries import Queries
from clueless_server.logs import describe, log
from clueless_server.store.club import ratings, results
from clueless_server.store.club.leagues import LeagueStore
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record

POLL_SECONDS = 0.25


@dataclass
class ResultWorker:
    store: Store
    leagues: LeagueStore
    queries: Queries

    async def count_pending(self) -> None:
        """A result that cannot be counted now comes again, and holds up no other."""
        for serialised in await results.take(self.store):
            try:
                await self._count(PendingResult.FromString(serialised))
                await results.remove(self.store, serialised)
            except (RedisError, Refused):
                continue
            except Exception as error:
                log.error("a result cannot be counted", error=describe(error))

    async def _count(self, pending: PendingResult) -> None:
        result = pending.result
        if result.rated:
            await ratings.count_result(self.store, result)
        if not result.league:
            return
        replay = await self._read_replay(result) if result.ended_ms else None

        async def take(league: LeagueRecord) -> None:
            table = table_at(league, pending.place)
            # After a restore, the place may belong to another game.
            if table and table.code in ("", result.code):
                take_result(league, pending, has_replay=replay is not None)

        try:
            await self.leagues.change(result.league, take, {result.code: replay} if replay else {})
        except Refused as refusal:
            if refusal.reason != REASON_NO_SUCH_LEAGUE:
                raise

    async def _read_replay(self, result: GameResult) -> Replay | None:
        """None if the game was never dealt, or has expired or been damaged since."""
        try:
            record = await read_record(self.store, result.code)
            table = record.table
            if table.created_ms != result.created_ms or table.stage != STAGE_FINISHED:
                return None
            replay = await self.queries.read_league_replay(record)
        except Refused:
            return None
        make_anonymous(replay)
        return replay
