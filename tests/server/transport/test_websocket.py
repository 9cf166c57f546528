"""The socket under Play, with a client that can write any frame."""

import asyncio
import socket

import pytest
from aiohttp import web
from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.uri import parse_uri

from clueless_server.transport.web import websocket
from clueless_server.transport.web.websocket import WebSocket
from support.waiting import until

LIMIT = 1000


class RawClient:
    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer
        self.protocol = ClientProtocol(parse_uri("ws://localhost/"), max_size=None)

    def write(self, *frames):
        self.writer.write(b"".join(frame.serialize(mask=True) for frame in frames))

    async def events(self, count):
        found = []
        while len(found) < count:
            self.protocol.receive_data(await asyncio.wait_for(self.reader.read(1 << 16), 60))
            found += self.protocol.events_received()
        return found


@pytest.fixture
async def opened():
    """Yields the server's end, the client's end, and aiohttp's server."""
    taken = asyncio.Queue()

    async def handle(request):
        await web.WebSocketResponse().prepare(request)
        taken.put_nowait(WebSocket(request, LIMIT))
        raise asyncio.CancelledError

    runner = web.ServerRunner(web.Server(handle, handler_cancellation=True))
    await runner.setup()
    listening = socket.create_server(("127.0.0.1", 0))
    await web.SockSite(runner, listening).start()
    client = RawClient(*await asyncio.open_connection(*listening.getsockname()))
    client.protocol.send_request(client.protocol.connect())
    client.writer.writelines(client.protocol.data_to_send())
    await client.events(1)
    served = await taken.get()
    served.user = asyncio.create_task(asyncio.Event().wait())
    yield served, client, runner.server
    served.abort()
    client.writer.close()
    await served.closed
    await runner.cleanup()


async def test_aiohttp_keeps_nothing_of_an_open_socket(opened):
    served, client, server = opened
    await until(lambda: not server.connections)
    assert served.try_send(b"still open")
    assert await client.events(1) == [Frame(Opcode.BINARY, b"still open")]


@pytest.mark.parametrize("size", [0, 125, 126, websocket.MAX_UNSENT_BYTES])
async def test_a_direct_write_is_a_whole_frame_at_any_size(opened, size):
    served, client, _ = opened
    assert served.try_send(bytes(size))
    assert await client.events(1) == [Frame(Opcode.BINARY, bytes(size))]


async def test_fragments_make_one_message_even_with_a_ping_between(opened):
    served, client, _ = opened
    client.write(
        Frame(Opcode.BINARY, b"ro", fin=False),
        Frame(Opcode.PING, b"hello"),
        Frame(Opcode.CONT, b"p", fin=False),
        Frame(Opcode.CONT, b"e"),
    )
    assert (await served.receive()).data == b"rope"
    assert await client.events(1) == [Frame(Opcode.PONG, b"hello")]


async def test_a_flood_is_read_no_faster_than_it_is_used_and_none_is_lost(opened):
    served, client, _ = opened
    sent = [str(number).encode().ljust(900) for number in range(2000)]
    client.write(*(Frame(Opcode.BINARY, data) for data in sent))
    await until(lambda: not served._transport.is_reading())
    assert len(served._unread) < len(sent) / 2
    assert [(await served.receive()).data for _ in sent] == sent


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (Frame(Opcode.BINARY, bytes(LIMIT + 1)).serialize(mask=True), CloseCode.MESSAGE_TOO_BIG),
        (
            Frame(Opcode.BINARY, bytes(LIMIT), fin=False).serialize(mask=True)
            + Frame(Opcode.CONT, b"x").serialize(mask=True),
            CloseCode.MESSAGE_TOO_BIG,
        ),
        (Frame(Opcode.BINARY, b"unmasked").serialize(mask=False), CloseCode.PROTOCOL_ERROR),
        (Frame(Opcode.CONT, b"of nothing").serialize(mask=True), CloseCode.PROTOCOL_ERROR),
        (Frame(Opcode.CLOSE, b"\x03\xe8").serialize(mask=True), CloseCode.NORMAL_CLOSURE),
    ],
    ids=["too long", "too long in parts", "unmasked", "stray fragment", "goodbye"],
)
async def test_a_bad_frame_or_a_goodbye_closes_the_socket_with_its_code(opened, data, code):
    served, client, _ = opened
    client.writer.write(data)
    await client.events(1)
    assert client.protocol.close_rcvd.code == code
    await until(served.user.cancelled)
    assert not served.try_send(b"late")


async def test_pongs_do_not_pile_up_for_a_client_that_does_not_read(opened):
    served, client, _ = opened
    sending = asyncio.create_task(served.send(bytes(30_000_000)))
    await until(lambda: served._drained is not None)
    unsent = served._transport.get_write_buffer_size()
    client.write(*[Frame(Opcode.PING, bytes(125))] * 20_000, Frame(Opcode.BINARY, b"last"))
    await served.receive()
    assert served._transport.get_write_buffer_size() <= unsent
    sending.cancel()


async def test_a_client_that_ignores_the_close_is_cut_off(opened, monkeypatch):
    monkeypatch.setattr(websocket, "CLOSE_SECONDS", 0.01)
    served, client, _ = opened
    served.close(b"why", 4001)
    assert [frame.opcode for frame in await client.events(2)] == [Opcode.BINARY, Opcode.CLOSE]
    await asyncio.wait_for(asyncio.shield(served.closed), 60)


async def test_a_silent_socket_is_pinged_and_stays_only_while_it_answers(opened):
    served, client, _ = opened

    def check(times):
        for _ in range(times):
            served.check_silence()

    for _ in range(2):
        check(websocket.PING_CHECKS)
        assert [frame.opcode for frame in await client.events(1)] == [Opcode.PING]
        client.write(Frame(Opcode.PONG, b""))
        await until(lambda: not served._silent_checks)
    check(websocket.MAX_SILENT_CHECKS - 1)
    assert served.try_send(b"still here")
    check(1)
    await asyncio.wait_for(asyncio.shield(served.closed), 60)
