"""One member's evening at a league: checking in, waiting for each round, and taking the seat."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.v1 import league_pb2 as pb
from clueless.v1.record_pb2 import FINISH_ABSENT
from clueless.v1.refusal_pb2 import REASON_BAD_TOKEN, REASON_BANNED
from clueless_client.connection.session import Session
from clueless_client.library.client import Client
from clueless_client.library.connection import RETRYABLE
from clueless_client.presenter.text import clean

FindLeague = Callable[[Session], Awaitable[pb.League]]

_CHECK_OUT_SECONDS = 5


class Choice(NamedTuple):
    """Something that can be done while waiting, with its typed word and its key."""

    action: pb.LeagueAction.ValueType
    word: str
    key: str
    label: str


CHOICES = (
    Choice(pb.LEAGUE_ACTION_CHECK_IN, "in", "i", "Check in"),
    Choice(pb.LEAGUE_ACTION_CHECK_OUT, "out", "o", "Check out"),
    Choice(pb.LEAGUE_ACTION_SEAT_ROUND, "seat", "s", "Seat a round"),
    Choice(pb.LEAGUE_ACTION_SEAT_LATECOMERS, "latecomers", "l", "Seat the latecomers"),
    Choice(pb.LEAGUE_ACTION_START_TABLES, "start", "t", "Start the tables"),
)


async def follow_league(client: Client, request: pb.GetLeagueRequest) -> AsyncIterator[pb.League]:
    """Yields a league at once and after each change, and outlasts any outage of its server."""
    request, last = pb.GetLeagueRequest(league=request.league, season=request.season), None
    while True:
        try:
            league = (await client.call(request, pb.GetLeagueResponse)).league
        except Refused as refused:
            # The client has already paused between its own attempts.
            if refused.reason in RETRYABLE:
                continue
            raise
        request.after_revision = league.revision
        if league != last:
            yield (last := league)


class LeagueNight:
    """A front end calls `arrive`, then `next_game` before each table, and `close` at the end."""

    def __init__(self, session: Session, league: pb.League) -> None:
        self.session = session
        self.league = league
        # These are the games that the player has been to, or could not join.
        self._past: set[str] = set()

    @property
    def choices(self) -> list[Choice]:
        return [each for each in CHOICES if each.action in self.league.allowed]

    @property
    def status(self) -> str:
        league, me = self.league, self.session.player.id
        if not any(each.present and each.person.id == me for each in league.members):
            return "You are checked out, so you will not be seated."
        tables = [table for latest in league.season.rounds[-1:] for table in latest.tables]
        mine = [(table, seat) for table in tables for seat in table.seats if seat.person.id == me]
        who = "you" if league.organiser.id == me else clean(league.organiser.name)
        if not any(table.state == pb.TABLE_STATE_OPEN for table in tables):
            return f"You are checked in. Waiting for {who} to seat a round."
        if any(table.state == pb.TABLE_STATE_OPEN and not table.code for table, _ in mine):
            return "Your table is about to open."
        if all(seat.finish == FINISH_ABSENT for _, seat in mine):
            return "You have no game in this round. Waiting for a latecomers' table or the next."
        return "You are checked in. Waiting for this round's games to end."

    async def arrive(self) -> None:
        await self.do(pb.LEAGUE_ACTION_CHECK_IN)

    async def do(self, action: pb.LeagueAction.ValueType) -> None:
        request = pb.ChangeLeagueRequest(league=self.league.id, action=action)
        league = (await self.session.client.call(request, pb.ChangeLeagueResponse)).league
        self._keep(league)

    async def until_seated(self, changed: Callable[[], object] = lambda: None) -> str:
        """Waits until the player is expected at a new game, and returns its code."""
        request = pb.GetLeagueRequest(league=self.league.id)
        leagues = follow_league(self.session.client, request)
        while True:
            self._keep(await anext(leagues))
            if (code := self.league.my_game) and code not in self._past:
                return code
            changed()

    async def next_game(self, changed: Callable[[], object], tell: Callable[[str], object]) -> str:
        """Waits for the player's next game, takes their seat, and returns its code."""
        while True:
            code = await self.until_seated(changed)
            try:
                await self.session.client.join_game(code)
            except Refused as refused:
                if refused.reason in (REASON_BAD_TOKEN, REASON_BANNED):
                    raise
                tell(f"You could not join game {code}. {refused}")
                if refused.reason not in RETRYABLE:
                    self._past.add(code)
            else:
                self._past.add(code)
                return code

    async def close(self, *, seat_is_kept: bool) -> str:
        """Checks out a player who is going, so that no table waits for them, and says so."""
        if seat_is_kept:
            return "You are still checked in. `clueless league play` takes you back."
        with contextlib.suppress(Refused, TimeoutError):
            async with asyncio.timeout(_CHECK_OUT_SECONDS):
                await self.do(pb.LEAGUE_ACTION_CHECK_OUT)
                return f"You are checked out of {clean(self.league.name)}."
        return ""

    def _keep(self, league: pb.League) -> None:
        # The answer to an action can overtake that of an earlier poll.
        if league.revision >= self.league.revision:
            self.league = league
