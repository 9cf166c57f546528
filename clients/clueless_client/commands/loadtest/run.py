"""One load test: open the games, measure, and end them."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import Literal, TypeVar

from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.v1.refusal_pb2 import Reason
from clueless_client.commands.loadtest.garbage import collect_when_grown, no_automatic_collection
from clueless_client.commands.loadtest.group import Group
from clueless_client.commands.loadtest.plan import SEATS, Plan
from clueless_client.commands.loadtest.tally import Tally
from clueless_client.connection.connecting import sign_in_as_guest
from clueless_client.library.client import Client
from clueless_client.problem import Problem

Item = TypeVar("Item")
Phase = Literal["opening", "measuring", "closing"]

_AT_ONCE = 32
_LAG_TICK = 0.05
_LIFT_LIMITS = "For a load test, start the server with --no-rate-limits."


class LoadTest:
    """Runs a plan. `connect(seconds)` makes a client that retries for that long."""

    def __init__(
        self,
        plan: Plan,
        connect: Callable[[float], Client],
        password: str,
        on_phase: Callable[[Phase], None],
    ) -> None:
        self.plan = plan
        self.tally = Tally()
        self._connect = connect
        self._password = password
        self._on_phase = on_phase
        self._groups: list[Group] = []

    async def run(self, before_measuring: Callable[[], Awaitable[None]] | None = None) -> None:
        """Fills in `tally`. If it is cancelled, the tally covers the time until then."""
        async with contextlib.AsyncExitStack() as stack:
            # This client never retries, so it reports a rate limit at once instead of waiting.
            no_retry = await stack.enter_async_context(self._connect(0))
            book = Rulebook((await no_retry.list_editions())[0])
            await self._refuse_limited_server(no_retry)
            count = min(self.plan.connections, self.plan.games * SEATS)
            clients = [
                await stack.enter_async_context(self._connect(self.plan.timeout))
                for _ in range(count)
            ]
            # A client retries nothing until the server has answered it once.
            await _for_each(clients, Client.list_editions)
            stack.push_async_callback(self._end_games)
            self._on_phase("opening")
            with no_automatic_collection():
                await self._open_games(no_retry, itertools.cycle(clients), book)
                if before_measuring:
                    await before_measuring()
                await self._measure()

    async def _refuse_limited_server(self, no_retry: Client) -> None:
        """Fails early if the test has no pauses and the server has rate limits.

        The seats would exceed the limits, and their retries would be measured as latency.
        """
        if self.plan.think:
            return
        guest = no_retry.guest()
        with _explaining_limits():
            await sign_in_as_guest(guest, "Load test", self._password)
            await _for_each(range(600), lambda _: guest.get_player())

    async def _open_games(
        self, no_retry: Client, clients: Iterator[Client], book: Rulebook
    ) -> None:
        async def open_one(number: int) -> None:
            guests = [next(clients).guest() for _ in range(SEATS)]
            for seat, guest in enumerate(guests):
                await self._sign_in(guest, f"Load {number + 1}.{seat + 1}", no_retry)
            group = Group(guests, book, self.plan, self.tally)
            self._groups.append(group)
            await group.open_game(time.monotonic() + self.plan.timeout)
            self.tally.opened += 1

        try:
            with _explaining_limits():
                await _for_each(range(self.plan.games), open_one)
        except Refused as refused:
            opened = f"{self.tally.opened:,} of {self.plan.games:,}"
            raise Problem(f"Only {opened} games could be opened. {refused}") from None

    async def _sign_in(self, guest: Client, name: str, no_retry: Client) -> None:
        unretried = no_retry.guest()
        try:
            await sign_in_as_guest(unretried, name, self._password)
            guest.token = unretried.token
        except Refused as refused:
            if refused.reason != Reason.REASON_UNAVAILABLE:
                raise
            await sign_in_as_guest(guest, name, self._password)

    async def _measure(self) -> None:
        self._on_phase("measuring")
        start, cpu = time.monotonic(), time.process_time()
        end, spacing = start + self.plan.duration, self.plan.think / self.plan.games
        collecting = asyncio.create_task(collect_when_grown())
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._time_lag(end))
                for number, group in enumerate(self._groups):
                    tasks.create_task(group.play(start + self.plan.delay + number * spacing, end))
                    if number % _AT_ONCE == 0:
                        await asyncio.sleep(0)
        finally:
            collecting.cancel()
            self.tally.seconds = time.monotonic() - start
            self.tally.cpu_seconds = time.process_time() - cpu

    async def _time_lag(self, end: float) -> None:
        while (before := time.monotonic()) < end:
            await asyncio.sleep(_LAG_TICK)
            self.tally.lag.add(time.monotonic() - before - _LAG_TICK)

    async def _end_games(self) -> None:
        self._on_phase("closing")
        # If the server has stopped, each call would use its whole retry time.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self.plan.timeout + self.plan.games / 50):
                await _for_each(self._groups, Group.leave)


async def _for_each(items: Iterable[Item], work: Callable[[Item], Awaitable[object]]) -> None:
    """Works through the items, a few at a time, and stops at the first failure."""
    waiting = iter(items)
    failures: list[Exception] = []

    async def worker() -> None:
        try:
            for item in waiting:
                if failures:
                    return
                await work(item)
        except (Refused, Problem) as failure:
            failures.append(failure)

    await asyncio.gather(*(worker() for _ in range(_AT_ONCE)))
    if failures:
        raise failures[0]


@contextlib.contextmanager
def _explaining_limits() -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        if refused.reason in (Reason.REASON_RATE_LIMITED, Reason.REASON_LIMIT_REACHED):
            raise Problem(f'The server said: "{refused}" {_LIFT_LIMITS}') from None
        raise
