"""Four guests who play one game after another, at a set pace."""

import asyncio
import random
import time
from collections.abc import Sequence

from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.refusal_pb2 import Reason
from clueless_client.commands.loadtest import moves
from clueless_client.commands.loadtest.plan import Plan
from clueless_client.commands.loadtest.table import ActionLost, Table
from clueless_client.commands.loadtest.tally import Tally
from clueless_client.library.client import Client

_rng = random.Random()


class Group:
    def __init__(self, guests: Sequence[Client], book: Rulebook, plan: Plan, tally: Tally) -> None:
        self._guests = guests
        self._book = book
        self._plan = plan
        self._tally = tally
        self._table: Table | None = None

    async def open_game(self, deadline: float) -> Table:
        """Opens a game. While the server is full, it tries again until `give_up`."""
        while True:
            self._table = Table(self._guests, self._plan.timeout)
            try:
                await self._table.open()
            except Refused as refused:
                if refused.reason != Reason.REASON_SERVER_FULL:
                    raise
                self._tally.refused += 1
                if time.monotonic() >= deadline:
                    raise
                await asyncio.sleep(_rng.uniform(0.5, 1.5))
            else:
                return self._table

    async def play(self, due: float, end: float) -> None:
        """Plays every action that falls due from `due` until `end`."""
        think, mean = self._plan.think, self._plan.game_length
        # The first game has a random length, so that the groups do not all finish together.
        length = _rng.randint(1, mean)
        while due < end:
            try:
                if (table := self._table) is None:
                    table = await self.open_game(end)
                    length = _rng.randint(mean // 2, mean * 3 // 2)
                    # The time spent opening a game must not count as the next action's latency.
                    now = time.monotonic()
                    due = now + (due - now) % think if think else now
                due = await self._play_game(table, length, due, end)
                if not table.is_over:
                    return
                self._tally.finished += 1
            except ActionLost:
                self._tally.lost += 1
            except Refused as refused:
                if refused.reason != Reason.REASON_SERVER_FULL:
                    self._tally.failures[str(refused)] += 1
                await asyncio.sleep(_rng.uniform(0.1, 0.5))
            if time.monotonic() >= end:
                return
            await self.leave()

    async def _play_game(self, table: Table, length: int, due: float, end: float) -> float:
        think = self._plan.think
        now = time.monotonic()
        while not table.is_over and due < end:
            # A server that has fallen far behind must not prolong the run.
            if now > end + 1:
                break
            if due > now:
                await asyncio.sleep(due - now)
                # Timers are rounded to a millisecond, and may be early.
                began = min(due, time.monotonic())
            else:
                began = due
            length -= 1
            await table.act(moves.choose(self._book, table.legal, _rng, accuse=length < 0))
            now = time.monotonic()
            self._tally.latency.add(now - began)
            due = due + think if think else now
        return due

    async def leave(self) -> None:
        if self._table:
            try:
                await self._table.close()
            except Refused as refused:
                self._tally.failures[str(refused)] += 1
            self._table = None
