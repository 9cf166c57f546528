"""Leagues, with their past seasons and their replays."""

import asyncio
import re
import zlib
from collections.abc import Awaitable, Callable, Iterable, Mapping
from weakref import WeakValueDictionary

from clueless.club.league_permissions import no_such_league
from clueless.v1.league_pb2 import Season
from clueless.v1.stored_club_pb2 import LeagueRecord
from clueless.v1.view_pb2 import Replay
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.topology.node import checked
from clueless_server.store.transactions.transaction import Transaction, attempts

ID_LENGTH = 12

_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")

# This edits a league in place or raises Refused, and may be called more than once.
Change = Callable[[LeagueRecord], Awaitable[None]]


class LeagueStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        # This gateway's changes to one league take turns, so only other gateways' can conflict.
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def create(self, league: LeagueRecord) -> None:
        """Does nothing if the league exists."""
        await self._saving(LeagueRecord(), league).commit()

    async def read(self, league_id: str) -> LeagueRecord:
        found = await self.read_all([league_id]) if _ID.fullmatch(league_id) else []
        if not found:
            raise no_such_league()
        return found[0]

    async def read_all(self, league_ids: Iterable[str]) -> list[LeagueRecord]:
        """Leaves out those that have been deleted."""
        store = self._store
        calls = [
            store.partition_of(i).command("HGET", keys.LEAGUE + i, "league") for i in league_ids
        ]
        stored = map(checked, await store.send_all(calls))
        return [LeagueRecord.FromString(data) for data in stored if data]

    async def read_revision(self, league_id: str) -> int:
        return int(await self._field(league_id, "revision") or 0)

    async def read_season(self, league: LeagueRecord, number: int) -> Season | None:
        if number in (0, league.season.number):
            return league.season
        data = await self._field(league.id, f"season:{number}")
        return Season.FromString(data) if data else None

    async def read_replay(self, league_id: str, code: str) -> Replay | None:
        data = await self._store.command(league_id, "HGET", _replay_key(league_id, code), "replay")
        return Replay.FromString(zlib.decompress(data)) if data else None

    async def change(
        self, league_id: str, change: Change, replays: Mapping[str, Replay] | None = None
    ) -> LeagueRecord:
        """Saves the replays with the change, by their codes. A league without an organiser goes."""
        async with self._locks.setdefault(league_id, asyncio.Lock()):
            async for _ in attempts():
                before, league = await self.read(league_id), LeagueRecord()
                league.CopyFrom(before)
                await change(league)
                if league == before:
                    break
                if not league.organiser:
                    transaction = await self._deleting(before)
                else:
                    transaction = self._saving(before, league)
                    for code, replay in (replays or {}).items():
                        data = zlib.compress(replay.SerializeToString())
                        transaction.write("HSET", _replay_key(league_id, code), "replay", data)
                if await transaction.commit(when_full=not league.organiser):
                    break
        return league

    def _saving(self, before: LeagueRecord, league: LeagueRecord) -> Transaction:
        key, transaction = keys.LEAGUE + league.id, self._following(league.id, before.revision)
        league.revision = before.revision + 1
        data = league.SerializeToString()
        transaction.write("HSET", key, "revision", league.revision, "league", data)
        if before.revision and before.season.number != league.season.number:
            ended = before.season
            transaction.write("HSET", key, f"season:{ended.number}", ended.SerializeToString())
        return transaction

    async def _deleting(self, league: LeagueRecord) -> Transaction:
        transaction = self._following(league.id, league.revision)
        transaction.write("DEL", keys.LEAGUE + league.id)
        for number in range(1, league.season.number + 1):
            season = await self.read_season(league, number) or Season()
            for table in (table for each in season.rounds for table in each.tables):
                if table.has_replay:
                    transaction.write("DEL", _replay_key(league.id, table.code))
        return transaction

    def _following(self, league_id: str, revision: int) -> Transaction:
        transaction = Transaction(self._store, league_id)
        transaction.expect(
            keys.LEAGUE + league_id, "revision", b"%d" % revision if revision else b""
        )
        return transaction

    async def _field(self, league_id: str, field: str) -> bytes:
        return await self._store.command(league_id, "HGET", keys.LEAGUE + league_id, field) or b""


def _replay_key(league_id: str, code: str) -> str:
    return f"{keys.REPLAY}{league_id}:{code}"
