"""Reads players' totals and results, which outbox/lua/apply.lua writes. Rows count from 1."""

from typing import NamedTuple

from clueless.v1.record_pb2 import GameResult, Score
from clueless_server.store import keys
from clueless_server.store.connection import Store


class Totals(NamedTuple):
    games: int
    wins: int
    people_games: int
    people_wins: int
    bots_games: int
    bots_wins: int
    rows: int

    @property
    def earlier(self) -> Score:
        """Returns the games that were counted before bots' games were told apart."""
        return Score(
            games=self.games - self.people_games - self.bots_games,
            wins=max(self.wins - self.people_wins - self.bots_wins, 0),
        )


async def read_totals(store: Store, player_id: str) -> Totals:
    counts = await store.command(player_id, "HMGET", keys.GUEST + player_id, *Totals._fields)
    return Totals(*(int(count or 0) for count in counts))


async def read_rows(store: Store, player_id: str, last: int, most: int) -> list[GameResult]:
    """Returns the row with the number `last`, and then those before it."""
    fields = [f"row:{number}" for number in range(last, max(last - most, 0), -1)]
    if not fields:
        return []
    rows = await store.command(player_id, "HMGET", keys.GUEST + player_id, *fields)
    return [GameResult.FromString(row) for row in rows if row]
