"""One open WebSocket, on the `websockets` library's parser.

aiohttp makes the handshake and is then dropped, because it would keep three tasks and the whole
HTTP request for as long as the socket is open. That is most of what a game takes in memory.
"""

import asyncio
import logging
import struct
from typing import cast

from aiohttp import web
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side, State

# A socket that is silent for this many checks is pinged, and is closed if no pong comes in a third
# as many. A client that answers the pings in its stream is never silent for so long.
PING_CHECKS = 12
MAX_SILENT_CHECKS = 16
# A client has this long to read what was last sent, and to close its end.
CLOSE_SECONDS = 30.0
# With this much unsent, `try_send` declines.
MAX_UNSENT_BYTES = 16 * 1024
# With this many messages waiting to be received, the socket is not read.
MAX_UNREAD = 16

# These begin a whole binary frame, with a length of one byte or of two (RFC 6455, section 5.2).
_SHORT_HEADER, _LONG_HEADER = struct.Struct("!BB").pack, struct.Struct("!BBH").pack
_BINARY, _TWO_BYTES = 0x82, 126

# The library's log would quote frames, which hold cards.
_SILENT = logging.Logger("websockets")
_SILENT.disabled = True


class WebSocket(asyncio.Protocol):
    """`closed` is done once the connection has gone. `user` is cancelled when the client leaves."""

    __slots__ = (
        "_arrived",
        "_drained",
        "_fragments",
        "_protocol",
        "_silent_checks",
        "_timer",
        "_transport",
        "_unread",
        "closed",
        "user",
    )

    def __init__(self, request: web.Request, max_message_bytes: int) -> None:
        """Takes over a request's connection, whose handshake must have been answered just now."""
        if request.transport is None:
            raise ConnectionResetError
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.user: asyncio.Task[None] | None = None
        self._transport = request.transport
        self._protocol = Protocol(
            Side.SERVER, state=State.OPEN, max_size=max_message_bytes, logger=_SILENT
        )
        self._unread: list[Frame] = []
        self._fragments: Frame | None = None
        self._arrived: asyncio.Future[None] | None = None
        # This is set only while the client is behind with its reading.
        self._drained: asyncio.Future[None] | None = None
        self._silent_checks = 0
        self._timer: asyncio.TimerHandle | None = None
        self._transport.set_protocol(self)
        # aiohttp forgets a connection that it believes lost, and closes none that it cannot see.
        request.protocol.transport = None
        request.protocol.connection_lost(None)

    async def receive(self) -> Frame:
        """Returns the next whole message, text or binary."""
        while not self._unread:
            self._arrived = asyncio.get_running_loop().create_future()
            await self._arrived
        if len(self._unread) == MAX_UNREAD:
            self._transport.resume_reading()
        return self._unread.pop(0)

    def try_send(self, data: bytes) -> bool:
        """Sends a small message if the client is keeping up. This is how most updates go."""
        size, transport = len(data), self._transport
        if not self._is_open() or size + transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            return False
        short = size < _TWO_BYTES
        head = _SHORT_HEADER(_BINARY, size) if short else _LONG_HEADER(_BINARY, _TWO_BYTES, size)
        transport.write(head + data)
        return True

    async def send(self, data: bytes) -> None:
        if not self._is_open():
            raise ConnectionResetError
        self._protocol.send_binary(data)
        self._flush()
        if self._drained:
            await asyncio.shield(self._drained)

    def close(self, last_message: bytes, code: int) -> None:
        if self._is_open():
            self._protocol.send_binary(last_message)
            self._protocol.send_close(code)
            self._flush()
            self._begin_closing()

    def abort(self) -> None:
        self._transport.abort()

    def abort_if_open(self) -> None:
        """A socket that is closing already is left to finish its handshake."""
        if self._is_open():
            self.abort()

    def check_silence(self) -> None:
        """Call this at a steady pace. One timer for all sockets costs less than one for each."""
        self._silent_checks += 1
        if self._silent_checks == PING_CHECKS and self._is_open():
            self._protocol.send_ping(b"")
            self._flush()
        elif self._silent_checks == MAX_SILENT_CHECKS:
            self.abort_if_open()

    def data_received(self, data: bytes) -> None:
        self._silent_checks = 0
        protocol = self._protocol
        was_open = protocol.state is State.OPEN
        protocol.receive_data(data)
        frames = cast(list[Frame], protocol.events_received())
        if protocol.state is not State.OPEN:
            self._flush()
            if was_open:
                self._begin_closing()
                self._cancel_user()
            return
        for frame in frames:
            self._take(frame)
        if self._drained:
            # Pongs would pile up without limit for a client that pings and does not read.
            protocol.data_to_send()
        else:
            self._flush()

    def pause_writing(self) -> None:
        self._drained = asyncio.get_running_loop().create_future()

    def resume_writing(self) -> None:
        if self._drained:
            self._drained.set_result(None)
            self._drained = None

    def connection_lost(self, exc: Exception | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._cancel_user()
        # The parser is a generator, which holds its own protocol in a cycle.
        self._protocol.parser.close()
        self.closed.set_result(None)

    def _is_open(self) -> bool:
        return self._protocol.state is State.OPEN and not self._transport.is_closing()

    def _take(self, frame: Frame) -> None:
        message = frame
        if frame.opcode is Opcode.CONT and self._fragments:
            message = self._fragments
            cast(bytearray, message.data).extend(frame.data)
        elif frame.opcode not in (Opcode.BINARY, Opcode.TEXT):
            return
        elif not frame.fin:
            message.data = bytearray(frame.data)
        self._fragments = None if frame.fin else message
        if frame.fin:
            self._unread.append(message)
            if len(self._unread) == MAX_UNREAD:
                self._transport.pause_reading()
            if self._arrived and not self._arrived.done():
                self._arrived.set_result(None)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport.is_closing():
                return
            if data:
                self._transport.write(data)
            elif self._transport.can_write_eof():
                # Closing with input unread would reset the connection, and lose the last frame.
                self._transport.write_eof()
            else:
                self._transport.close()

    def _begin_closing(self) -> None:
        if len(self._unread) >= MAX_UNREAD:
            self._transport.resume_reading()
        self._unread.clear()
        self._timer = asyncio.get_running_loop().call_later(CLOSE_SECONDS, self.abort)

    def _cancel_user(self) -> None:
        if self.user:
            self.user.cancel()
