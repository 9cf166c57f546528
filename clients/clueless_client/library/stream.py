"""Follows one game over the two-way stream, across any number of reconnections."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol, Self

from clueless.refusal import Refused
from clueless.v1.action_pb2 import Action
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import PlayRequest, WatchRequest
from clueless.v1.view_pb2 import News
from clueless_client.library.connection import (
    RETRYABLE,
    Connection,
    PlayCall,
    new_request_id,
    retry_delays,
)

# The server sends a heartbeat after 15 idle seconds.
MAX_SILENCE = 25.0
# With this many messages unread, the stream stops reading until the caller catches up.
MAX_UNREAD = 1024
# A move with this much patience outlasts the replacement of a cluster's head and all its workers.
OUTAGE_SECONDS = 180.0

_RESUMABLE = RETRYABLE | {Reason.REASON_FELL_BEHIND}
_PONG = PlayRequest(pong=True)


class _Unanswered(NamedTuple):
    request: PlayRequest
    answer: asyncio.Future[int]
    since: float
    deadline: float
    was_refused: bool


class Receiver(Protocol):
    """Takes what iterating over a stream would give or raise."""

    def receive(self, news: News) -> None: ...

    def fail(self, error: Exception) -> None: ...


class GameStream:
    """A game's messages in order, with no gap or repeat. `Client.follow` makes one.

    Iterating gives `News` of the kinds `update`, `caught_up` (after each connection's backlog) and
    `desk`. It raises Refused if the game cannot be followed, and never ends by itself.
    """

    def __init__(
        self,
        connection: Connection,
        token: str,
        code: str,
        after_seq: int,
        on_connection: Callable[[bool], None] | None,
    ) -> None:
        self.code = code
        self._connection = connection
        self._token = token
        self._seq = after_seq
        self._on_connection = on_connection
        self._loop = asyncio.get_running_loop()
        self._receiver: Receiver | None = None
        self._unread: deque[News] = deque()
        self._message_available: asyncio.Future[None] | None = None
        self._space_available: asyncio.Future[None] | None = None
        self._unanswered: dict[str, _Unanswered] = {}
        self._call: PlayCall | None = None
        self._live = False
        self._was_live = False
        self._reported_lost = False
        self._called_at = self._received_at = self._heartbeat_at = time.monotonic()
        self._closed = False
        self._failure: Exception | None = None
        self._reader = self._loop.create_task(self._stay_connected())
        connection.health_checks.add(self._check_health)

    @property
    def connected(self) -> bool:
        """Says whether the stream is connected and has caught up."""
        return self._live

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> News:
        while not self._unread:
            if self._failure:
                raise self._failure
            if self._closed:
                raise StopAsyncIteration
            _release(self._space_available)
            self._message_available = self._loop.create_future()
            await self._message_available
        return self._unread.popleft()

    async def act(self, prompt: int, action: Action, *, patience: float | None = None) -> int:
        """Answers a prompt, exactly once, and returns the number of the update that it made.

        It is retried for `patience` seconds, or else for the client's.
        """
        request = PlayRequest()
        request.act.request_id = request_id = new_request_id()
        request.act.prompt = prompt
        request.act.action.CopyFrom(action)
        since = time.monotonic()
        deadline = since + (self._connection.retry_for if patience is None else patience)
        delays, was_refused = retry_delays(), False
        while True:
            if self._closed:
                raise self._failure or _closed()
            answer = self._loop.create_future()
            self._unanswered[request_id] = _Unanswered(
                request, answer, since, deadline, was_refused
            )
            _release(self._space_available)
            try:
                if self._live and self._call:
                    await self._call.write(request)
                seq: int = await answer
            except Refused as refused:
                out_of_time = time.monotonic() >= deadline
                if refused.reason not in self._connection.retryable or out_of_time or self._closed:
                    raise
                was_refused = True
            else:
                return seq
            finally:
                del self._unanswered[request_id]
            await asyncio.sleep(next(delays))

    async def close(self) -> None:
        self._reader.cancel()
        self._end()
        await asyncio.wait([self._reader])

    def _deliver_to(self, receiver: Receiver) -> None:
        """Spares the load tool a task for each stream. Call it before the stream has connected."""
        self._receiver = receiver

    def _end(self) -> None:
        self._closed = True
        self._live = False
        self._connection.health_checks.discard(self._check_health)
        _release(self._message_available)
        for request_id in self._unanswered:
            self._resolve(request_id, self._failure or _closed())

    async def _stay_connected(self) -> None:
        delays, deadline = retry_delays(), time.monotonic() + self._connection.retry_for
        try:
            while True:
                refused = await self._follow_one_call()
                if refused.reason != Reason.REASON_SERVER_FULL or self._live:
                    deadline = time.monotonic() + self._connection.retry_for
                elif time.monotonic() >= deadline:
                    raise refused
                # The server may still count the stream that this one replaces.
                over_limit = self._was_live and refused.reason == Reason.REASON_LIMIT_REACHED
                if not self._connection.reached or not (refused.reason in _RESUMABLE or over_limit):
                    raise refused
                if self._live:
                    self._live = False
                    delays = retry_delays()
                self._report(lost=True)
                await asyncio.sleep(next(delays))
        except Exception as error:
            self._failure = error
            self._end()
            if self._receiver:
                self._receiver.fail(error)
        finally:
            # The receiver holds this stream, and a cycle would wait for a collection.
            self._receiver = None

    async def _follow_one_call(self) -> Refused:
        """Reads one call until it breaks, and returns why it did."""
        self._call = call = self._connection.play(self._token)
        self._called_at = self._received_at = time.monotonic()
        try:
            watch = WatchRequest(
                code=self.code, after_seq=self._seq, answers_pings=True, takes_backlogs=True
            )
            await call.write(PlayRequest(watch=watch))
            while True:
                await self._handle(await call.read(), call)
                if len(self._unread) >= MAX_UNREAD and not self._unanswered:
                    self._space_available = self._loop.create_future()
                    await self._space_available
                    self._received_at = time.monotonic()
        except Refused as refused:
            return refused
        finally:
            call.cancel()

    async def _handle(self, news: News, call: PlayCall) -> None:
        self._received_at = time.monotonic()
        self._connection.reached = True
        match news.WhichOneof("kind"):
            case "update":
                self._handle_update(news)
            case "backlog":
                for update in news.backlog.updates:
                    self._handle_update(News(update=update))
            case "caught_up":
                self._live = self._was_live = True
                self._report(lost=False)
                for each in list(self._unanswered.values()):
                    if not each.answer.done():
                        await call.write(each.request)
                self._pass_on(news)
            case "answer":
                answer, refusal = news.answer, news.answer.refusal
                refused = answer.HasField("refusal")
                self._resolve(
                    answer.request_id,
                    Refused(refusal.reason, refusal.message) if refused else answer.seq,
                )
            case "heartbeat_ms":
                self._heartbeat_at = self._received_at
            case "ping":
                await call.write(_PONG)
            case "desk":
                self._pass_on(news)

    def _handle_update(self, news: News) -> None:
        update = news.update
        if update.seq > self._seq + 1:
            # An update was skipped, and a new call will fetch it.
            raise self._connection.lost()
        if update.seq > self._seq:
            self._seq += 1
            if self._unanswered:
                self._resolve(update.request_id, self._seq)
            self._pass_on(news)

    def _pass_on(self, news: News) -> None:
        if self._receiver:
            self._receiver.receive(news)
        else:
            self._unread.append(news)
            _release(self._message_available)

    def _resolve(self, request_id: str, result: int | Exception) -> None:
        waiting = self._unanswered.get(request_id)
        if waiting is None or waiting.answer.done():
            return
        if isinstance(result, Exception):
            waiting.answer.set_exception(result)
        else:
            waiting.answer.set_result(result)

    def _report(self, *, lost: bool) -> None:
        if lost != self._reported_lost:
            self._reported_lost = lost
            if self._on_connection:
                self._on_connection(not lost)

    def _check_health(self) -> None:
        """Cancels a call that has gone silent, and fails the actions that have waited too long."""
        now, timeout = time.monotonic(), self._connection.timeout
        reading = self._space_available is None or self._space_available.done()
        stuck = reading and now - self._received_at > (MAX_SILENCE if self._live else timeout)
        for request_id, each in self._unanswered.items():
            if now >= each.deadline:
                self._resolve(request_id, self._connection.lost())
            elif self._live:
                # A gateway that is only slow sends heartbeats, and a new call would slow it more.
                # One that has refused the action may be cut off, so another is worth trying.
                heard = 0.0 if each.was_refused else self._heartbeat_at
                stuck |= now - max(each.since, self._called_at, heard) > timeout
        if stuck and self._call:
            self._call.cancel()


def _release(waiter: asyncio.Future[None] | None) -> None:
    if waiter is not None and not waiter.done():
        waiter.set_result(None)


def _closed() -> Refused:
    return Refused(Reason.REASON_UNAVAILABLE, "The game's stream is closed.")
