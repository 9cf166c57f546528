"""Play over a WebSocket. Each binary frame is one PlayRequest or one PlayResponse."""

import asyncio
from functools import partial

from aiohttp import web
from websockets.frames import Opcode

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.service_pb2 import PlayRequest, PlayResponse
from clueless.v1.view_pb2 import Answer, News
from clueless_server.api.limits import MAX_MESSAGE_BYTES
from clueless_server.api.refusals import report_refusal
from clueless_server.api.requests import parse_request
from clueless_server.api.streams import Streams
from clueless_server.settings import GatewaySettings
from clueless_server.transport.web.callers import identify, subprotocols
from clueless_server.transport.web.websocket import WebSocket

PROTOCOL = "clueless.v1"
# A stream that is refused closes with this code plus the reason's number.
FIRST_CLOSE_CODE = 4000
SILENCE_CHECK_SECONDS = 2.5


class PlaySockets:
    def __init__(self, streams: Streams, settings: GatewaySettings) -> None:
        self._streams = streams
        self._settings = settings
        self._sockets: dict[asyncio.Future[None], WebSocket] = {}

    async def handle(self, request: web.Request) -> web.StreamResponse:
        # aiohttp would log the offered protocols, and one of them is the token.
        if (offered := subprotocols(request)) and PROTOCOL not in offered:
            return web.Response(status=400, text=f"Offer the subprotocol {PROTOCOL}.\n")
        # The socket opens even for a caller who will be refused, since a page cannot read the
        # status of a failed handshake. Compression would cost far more memory than a game does.
        await web.WebSocketResponse(protocols=[PROTOCOL], compress=False).prepare(request)
        socket = WebSocket(request, MAX_MESSAGE_BYTES)
        self._sockets[socket.closed] = socket
        socket.closed.add_done_callback(self._sockets.pop)
        try:
            socket.user = asyncio.create_task(
                self._play(socket, *identify(request, self._settings))
            )
        except Refused as refusal:
            _close_with(socket, refusal)
        # Given a response, aiohttp would go on to close the socket.
        raise asyncio.CancelledError

    async def check_silence(self) -> None:
        for socket in list(self._sockets.values()):
            socket.check_silence()

    async def close(self, grace_seconds: float) -> None:
        """Gives the clients time to read why their streams ended, and then cuts off the rest."""
        if self._sockets:
            await asyncio.wait(list(self._sockets), timeout=grace_seconds)
        left = list(self._sockets.values())
        for socket in left:
            socket.abort()
        if waits := [each for socket in left for each in (socket.closed, socket.user) if each]:
            await asyncio.wait(waits)

    async def _play(self, socket: WebSocket, token: str, address: str) -> None:
        read = partial(_read, socket)
        try:
            await self._streams.play(token, address, read, socket.send, socket.try_send)
        except ConnectionError:
            pass  # A write to a client that has gone fails, and there is nobody to tell.
        except Exception as error:
            _close_with(socket, error)
        finally:
            socket.abort_if_open()
            # The task's traceback holds the socket, and a cycle would wait for a full collection.
            socket.user = None


async def _read(socket: WebSocket) -> PlayRequest:
    message = await socket.receive()
    if message.opcode is not Opcode.BINARY:
        raise Refused(REASON_BAD_REQUEST, "Send each PlayRequest as a binary frame.")
    return parse_request(PlayRequest, bytes(message.data))


def _close_with(socket: WebSocket, error: Exception) -> None:
    """A close frame has no room for a sentence, so the refusal goes in a last message."""
    refusal = report_refusal(error)
    last = PlayResponse(news=News(answer=Answer(refusal=refusal)))
    socket.close(last.SerializeToString(), FIRST_CLOSE_CODE + refusal.reason)
