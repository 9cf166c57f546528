"""The streaming calls of GameService. Play is Watch, with a second task that reads actions."""

import asyncio
from dataclasses import dataclass
from typing import Any

import grpc

from clueless.refusal import Refused
from clueless.table.codes import read_code
from clueless.v1 import service_pb2 as api
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.view_pb2 import Answer, News
from clueless_server.failures import refusal_for
from clueless_server.gateway import rpc
from clueless_server.gateway.callers import Caller, Context, Door
from clueless_server.gateway.feeds import Feeds
from clueless_server.gateway.limits import MAX_REQUEST_ID, Limits
from clueless_server.gateway.submission import Actions
from clueless_server.gateway.watcher import Watcher

FIRST_MESSAGE_SECONDS = 30.0


@dataclass
class Streams:
    door: Door
    limits: Limits
    feeds: Feeds
    actions: Actions

    def handlers(self) -> dict[str, Any]:
        return {
            "Watch": grpc.unary_stream_rpc_method_handler(self._serve),
            "Play": grpc.stream_stream_rpc_method_handler(self._play),
        }

    async def _play(self, _: object, context: Context) -> None:
        await self._serve(None, context, two_way=True)

    async def _serve(self, data: bytes | None, context: Context, two_way: bool = False) -> None:
        try:
            caller = await self.door.admit_guest(context)
            with self.limits.stream(caller.id), self.door.counting_guesses(caller):
                request = await _first(context) if two_way else rpc.parse(api.WatchRequest, data)
                await self._follow(caller, request, context, two_way)
        except Exception as error:
            # A write to a client that has gone fails, and there is nobody to tell.
            if not isinstance(error, grpc.aio.BaseError):
                await rpc.refuse(context, error)

    async def _follow(
        self, caller: Caller, request: api.WatchRequest, context: Context, two_way: bool
    ) -> None:
        code = read_code(request.code)
        await self.door.admit_to(caller, code)
        async with self.feeds.watch(code, caller.id, request.after_seq) as (feed, watcher):
            reader = two_way and asyncio.create_task(self._read(caller, code, context, watcher))
            try:
                await feed.stream(watcher, lambda news: context.write(_response(news)))
            finally:
                if isinstance(reader, asyncio.Task):
                    reader.cancel()

    async def _read(self, caller: Caller, code: str, context: Context, watcher: Watcher) -> None:
        try:
            while not watcher.ended and isinstance(data := await context.read(), bytes):
                request = rpc.parse(api.PlayRequest, data).act
                if not 0 < len(request.request_id) <= MAX_REQUEST_ID:
                    message = "After the first message, Play takes actions with a request id."
                    raise Refused(REASON_BAD_REQUEST, message)
                if answer := await self._act(caller, code, request):
                    watcher.give(News(answer=answer))
        except Exception as error:
            watcher.end(refusal_for(error))

    async def _act(self, caller: Caller, code: str, request: api.ActRequest) -> Answer | None:
        """None if the action's own update will answer it."""
        try:
            self.limits.calls.spend(caller.id)
            if request.code and read_code(request.code) != code:
                raise Refused(REASON_BAD_REQUEST, "This stream follows another game.")
            outcome = await self.actions.submit(caller, code, request)
        except Exception as error:
            return Answer(request_id=request.request_id, refusal=rpc.explain(error))
        return None if outcome.fresh else Answer(request_id=request.request_id, seq=outcome.seq)


async def _first(context: Context) -> api.WatchRequest:
    try:
        data = await asyncio.wait_for(context.read(), FIRST_MESSAGE_SECONDS)
    except TimeoutError:
        data = None
    request = rpc.parse(api.PlayRequest, data if isinstance(data, bytes) else None)
    if not request.HasField("watch"):
        raise Refused(REASON_BAD_REQUEST, "The first message of Play must be a `watch`.")
    return request.watch


def _response(news: bytes) -> bytes:
    """A WatchResponse or a PlayResponse: field 1, its length as a varint, and the News."""
    size, head = len(news), bytearray(b"\x0a")
    while size > 0x7F:
        head.append(size & 0x7F | 0x80)
        size >>= 7
    head.append(size)
    return bytes(head) + news
