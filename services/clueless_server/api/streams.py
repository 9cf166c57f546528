"""The streaming calls of GameService. Play is Watch, with a second task that reads actions."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.v1 import service_pb2 as pb
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.view_pb2 import Answer, News
from clueless_server.api.auth import Authenticator, Caller
from clueless_server.api.limits import MAX_REQUEST_ID, MAX_STREAMS_A_PLAYER, Limits
from clueless_server.api.player_changes import PlayerChanges
from clueless_server.api.playing import Actions
from clueless_server.api.refusals import report_refusal
from clueless_server.api.storage_quota import StorageQuota
from clueless_server.failures import refusal_for
from clueless_server.streaming.feed import Feed, Write
from clueless_server.streaming.feeds import Feeds
from clueless_server.streaming.watcher import TryWrite, Watcher, encode

FIRST_MESSAGE_SECONDS = 30.0

# This gives the client's next message, or None once the client has stopped sending.
Read = Callable[[], Awaitable[pb.PlayRequest | None]]


@dataclass
class Streams:
    """Both calls pass serialised responses to `write`, and end only by raising or cancellation."""

    auth: Authenticator
    limits: Limits
    quota: StorageQuota
    feeds: Feeds
    actions: Actions
    player_changes: PlayerChanges

    async def watch(self, token: str, address: str, request: pb.WatchRequest, write: Write) -> None:
        caller = await self.auth.authenticate(token, address)
        with self.limits.stream(caller.id):
            feed, watcher = await self._open(caller, request, takes_pongs=False)
            try:
                await feed.stream(watcher, write)
            finally:
                self.feeds.unwatch(feed, watcher)

    async def play(
        self, token: str, address: str, read: Read, write: Write, try_write: TryWrite | None = None
    ) -> None:
        caller = await self.auth.authenticate(token, address)
        with self.limits.stream(caller.id):
            feed, watcher = await self._open(caller, await _read_watch(read), takes_pongs=True)
            watcher.try_write = try_write
            reader = asyncio.create_task(self._read_actions(caller, feed.code, read, watcher))
            try:
                await feed.stream(watcher, write)
            finally:
                reader.cancel()
                self.feeds.unwatch(feed, watcher)

    async def _open(
        self, caller: Caller, request: pb.WatchRequest, *, takes_pongs: bool
    ) -> tuple[Feed, Watcher]:
        code = read_code(request.code)
        await self.auth.check_guesses(caller, code)
        self.quota.check(caller.address, "Watch")
        with self.auth.counting_guesses(caller):
            feed, watcher = await self.feeds.watch(code, caller.id, request.after_seq)
        try:
            self.quota.charge(caller.address, "Watch", request)
            watcher.takes_backlogs = request.takes_backlogs
            watcher.silent_rounds = 0 if takes_pongs and request.answers_pings else None
            watcher.device = caller.device
            # A ban may have come since the caller was admitted.
            await self.player_changes.check(watcher)
        except BaseException:
            self.feeds.unwatch(feed, watcher)
            raise
        return feed, watcher

    async def _read_actions(self, caller: Caller, code: str, read: Read, watcher: Watcher) -> None:
        try:
            while (request := await read()) is not None and not watcher.ended:
                watcher.heard_from()
                if request.HasField("pong"):
                    self._count_pong(caller)
                elif not 0 < len(request.act.request_id) <= MAX_REQUEST_ID:
                    message = "After the first message, Play takes actions with a request id."
                    raise Refused(REASON_BAD_REQUEST, message)
                else:
                    watcher.waiting_rounds = 0
                    answer = await self._act(caller, code, request.act)
                    watcher.waiting_rounds = None
                    if answer:
                        watcher.send(encode(News(answer=answer)))
                # Each idle stream would keep a kilobyte otherwise.
                del request
        except Exception as error:
            watcher.end(refusal_for(error))

    def _count_pong(self, caller: Caller) -> None:
        """A flood of pongs ends the stream, but one from a player who is at the limit does not."""
        calls = self.limits.calls
        if not calls.allows(caller.id, overdraft=MAX_STREAMS_A_PLAYER):
            raise calls.refusal()
        calls.charge(caller.id)

    async def _act(self, caller: Caller, code: str, request: pb.ActRequest) -> Answer | None:
        """None if the action was saved just now: its update, from pub/sub, acknowledges it."""
        try:
            self.limits.calls.spend(caller.id)
            if request.code and read_code(request.code) != code:
                raise Refused(REASON_BAD_REQUEST, "This stream follows another game.")
            self.quota.check(caller.address, "Act")
            reply = await self.actions.submit(caller, code, request)
            self.quota.charge(caller.address, "Act", request)
        except Exception as error:
            return Answer(request_id=request.request_id, refusal=report_refusal(error))
        return None if reply.fresh else Answer(request_id=request.request_id, seq=reply.seq)


async def _read_watch(read: Read) -> pb.WatchRequest:
    try:
        request = await asyncio.wait_for(read(), FIRST_MESSAGE_SECONDS)
    except TimeoutError:
        request = None
    if request is None or not request.HasField("watch"):
        raise Refused(REASON_BAD_REQUEST, "The first message of Play must be a `watch`.")
    return request.watch
