"""Four guests at one game, each with a stream, and what has reached each of them."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.v1.action_pb2 import Action, LegalActions
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.table_pb2 import Settings
from clueless.v1.view_pb2 import News, View
from clueless_client.library.client import Client
from clueless_client.library.stream import GameStream

_SETTINGS = Settings(private=True, clock_seconds=0)


class ActionLost(Exception):
    """An action was acknowledged, and a seat's stream lacks it."""


class Table:
    def __init__(self, guests: Sequence[Client], timeout: float) -> None:
        self._guests = guests
        self._timeout = timeout
        self._creating: asyncio.Task[str] | None = None
        self._streams: list[GameStream] = []
        # These hold each seat's latest update and prompt. Prompt 0 means that the game is over.
        self._seqs = [0] * len(guests)
        self._prompts = [0] * len(guests)
        self.prompted_seat = 0
        self.legal = LegalActions()
        self._awaited_seq = 0
        self._all_arrived: asyncio.Future[None] | None = None
        self._failure: Exception | None = None

    @property
    def is_over(self) -> bool:
        return not self._prompts[0]

    @property
    def code(self) -> str:
        return self._streams[0].code

    @property
    def seq(self) -> int:
        return max(self._seqs)

    async def open(self) -> None:
        """Creates the game, seats everyone and deals."""
        host, *others = self._guests
        # The call is shielded because `close` needs the code, even after an interruption.
        self._creating = asyncio.create_task(host.create_game(_SETTINGS))
        code = await asyncio.shield(self._creating)
        for guest in others:
            await guest.join_game(code)
        for seat, guest in enumerate(self._guests):
            self._streams.append(guest.follow(code))
            self._streams[seat]._deliver_to(Seat(self, seat))
        if not await self._all_reach(await host.start_game(code)):
            raise Refused(Reason.REASON_UNAVAILABLE, "The deal did not reach every seat.")

    async def act(self, action: Action) -> None:
        """Answers the open prompt, and returns when every seat has seen the game move on."""
        answered = self._prompts[self.prompted_seat]
        seq = await self._streams[self.prompted_seat].act(answered, action)
        if not await self._all_reach(seq) or any(0 < each <= answered for each in self._prompts):
            raise ActionLost

    async def close(self) -> None:
        """Ends the game, unless it has ended, and closes the streams."""
        try:
            if self._creating and not (self._seqs[0] and self.is_over):
                await asyncio.wait([self._creating])
                if not self._creating.exception():
                    await self._end(self._creating.result())
        except Refused as refused:
            if refused.reason != Reason.REASON_GAME_OVER:
                raise
        finally:
            for stream in self._streams:
                await stream.close()

    async def _end(self, code: str) -> None:
        """A host who accuses wrongly hands the role on, so each guest is tried."""
        for guest in self._guests:
            try:
                await guest.end_game(code)
                return
            except Refused as refused:
                if refused.reason != Reason.REASON_NOT_HOST or guest is self._guests[-1]:
                    raise

    async def _all_reach(self, seq: int) -> bool:
        if min(self._seqs) < seq and not self._failure:
            loop = asyncio.get_running_loop()
            self._awaited_seq, self._all_arrived = seq, loop.create_future()
            timer = loop.call_later(self._timeout, self._stop_waiting)
            try:
                await self._all_arrived
            finally:
                timer.cancel()
        if self._failure:
            raise self._failure
        if min(self._seqs) >= seq:
            return True
        if not all(stream.connected for stream in self._streams):
            raise Refused(Reason.REASON_UNAVAILABLE, "A stream broke, and did not come back.")
        return False

    def _stop_waiting(self) -> None:
        if self._all_arrived and not self._all_arrived.done():
            self._all_arrived.set_result(None)

    def record_failure(self, error: Exception) -> None:
        self._failure = error
        self._stop_waiting()

    def record_view(self, seat: int, view: View) -> None:
        if not view.HasField("position"):
            return
        self._seqs[seat] = view.seq
        self._prompts[seat] = view.position.prompt.id
        # One stream may still be delivering old updates when another has the next prompt.
        if view.HasField("legal") and self._prompts[seat] == max(self._prompts):
            self.prompted_seat, self.legal = seat, view.legal
        if min(self._seqs) >= self._awaited_seq:
            self._stop_waiting()


class Seat(NamedTuple):
    """Tells a table what one seat's stream brings."""

    table: Table
    number: int

    def receive(self, news: News) -> None:
        view = news.caught_up if news.HasField("caught_up") else news.update.view
        self.table.record_view(self.number, view)

    def fail(self, error: Exception) -> None:
        self.table.record_failure(error)
