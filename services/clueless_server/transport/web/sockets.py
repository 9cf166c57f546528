"""Play over a WebSocket. Each binary frame is one PlayRequest or one PlayResponse."""

import asyncio
import struct
from contextlib import suppress

from aiohttp import WSMsgType, web

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, Refusal
from clueless.v1.service_pb2 import PlayRequest, PlayResponse
from clueless.v1.view_pb2 import Answer, News
from clueless_server.api.limits import MAX_MESSAGE_BYTES
from clueless_server.api.refusals import report_refusal
from clueless_server.api.requests import parse_request
from clueless_server.api.streams import Streams
from clueless_server.settings import GatewaySettings
from clueless_server.transport.web.callers import identify, subprotocols

PROTOCOL = "clueless.v1"
# A socket that is silent for this long is pinged, and is closed if no pong comes in half as long.
PING_SECONDS = 20.0
# A client has this long to read why its stream ended.
CLOSE_SECONDS = 30.0
# A stream that is refused closes with this code plus the reason's number.
FIRST_CLOSE_CODE = 4000
# With this much unsent, a socket's messages wait in its stream's queue.
MAX_UNSENT_BYTES = 16 * 1024

# These begin a whole binary frame, with a length of one byte or of two (RFC 6455, section 5.2).
_SHORT_HEADER, _LONG_HEADER = struct.Struct("!BB").pack, struct.Struct("!BBH").pack
_BINARY, _TWO_BYTES = 0x82, 126


class PlaySockets:
    def __init__(self, streams: Streams, settings: GatewaySettings) -> None:
        self._streams = streams
        self._settings = settings

    async def handle(self, request: web.Request) -> web.StreamResponse:
        # aiohttp would log the offered protocols, and one of them is the token.
        if (offered := subprotocols(request)) and PROTOCOL not in offered:
            return web.Response(status=400, text=f"Offer the subprotocol {PROTOCOL}.\n")
        socket = web.WebSocketResponse(
            protocols=[PROTOCOL],
            heartbeat=PING_SECONDS,
            max_msg_size=MAX_MESSAGE_BYTES + 1,
            # Compression would cost each socket far more memory than its game does.
            compress=False,
        )
        # The socket opens even for a caller who will be refused, since a page cannot read the
        # status of a failed handshake.
        await socket.prepare(request)
        stream = asyncio.create_task(self._play(request, socket))
        try:
            await asyncio.wait([stream])
            if not stream.cancelled() and (refusal := stream.result()):
                await _close_with(socket, refusal)
        finally:
            stream.cancel()
            # A client that has stopped reading would otherwise keep its unsent frames in memory.
            if request.transport and request.transport.get_write_buffer_size():
                request.transport.abort()
        return socket

    async def _play(self, request: web.Request, socket: web.WebSocketResponse) -> Refusal | None:
        """Returns why the server ended the stream. The client's leaving cancels this task."""
        stream = asyncio.current_task()
        assert stream

        async def read() -> PlayRequest | None:
            frame = await socket.receive()
            if frame.type is WSMsgType.BINARY:
                return parse_request(PlayRequest, frame.data)
            if frame.type is WSMsgType.TEXT:
                raise Refused(REASON_BAD_REQUEST, "Send each PlayRequest as a binary frame.")
            stream.cancel()
            raise asyncio.CancelledError

        transport = request.transport

        def try_write(data: bytes) -> bool:
            """aiohttp can send a frame only from a task."""
            if transport is None or transport.is_closing() or socket.closed:
                return False
            size = len(data)
            if size + transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                return False
            short = size < _TWO_BYTES
            head = (
                _SHORT_HEADER(_BINARY, size) if short else _LONG_HEADER(_BINARY, _TWO_BYTES, size)
            )
            transport.write(head + data)
            return True

        try:
            caller = identify(request, self._settings)
            await self._streams.play(*caller, read, socket.send_bytes, try_write)
        except ConnectionError:
            pass  # A write to a client that has gone fails, and there is nobody to tell.
        except Exception as error:
            return report_refusal(error)
        return None


async def _close_with(socket: web.WebSocketResponse, refusal: Refusal) -> None:
    """A close frame has no room for a sentence, so the refusal goes in a last message."""
    last = PlayResponse(news=News(answer=Answer(refusal=refusal)))
    with suppress(OSError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.send_bytes(last.SerializeToString())
            await socket.close(code=FIRST_CLOSE_CODE + refusal.reason)
