"""What is particular to Play over a WebSocket."""

import asyncio
import gc
import socket

import aiohttp
import pytest

from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, REASON_NOT_ALLOWED, REASON_UNAVAILABLE
from clueless.v1.service_pb2 import PlayRequest, PlayResponse
from clueless.v1.view_pb2 import News
from clueless_server.streaming import watcher
from clueless_server.transport.web import listener, websocket
from support.waiting import until
from support.web_channel import PLAY


async def watch(site, **options):
    """Opens the host's socket on a new lobby, and returns it with the game's code."""
    session, gateway, _ = site
    ann = await gateway.sign_in("Ann")
    code = await gateway.new_lobby(ann)
    protocols = ["clueless.v1", f"bearer.{ann.token}"]
    opened = await session.ws_connect(PLAY, protocols=protocols, **options)
    assert opened.protocol == "clueless.v1"
    await opened.send_bytes(PlayRequest(watch={"code": code}).SerializeToString())
    return opened, code


async def ending_of(opened):
    frames = [frame.data async for frame in opened]
    reason = PlayResponse.FromString(frames[-1]).news.answer.refusal.reason
    assert opened.close_code == 4000 + reason
    return reason


def connected(gateway, code, expected):
    async def condition():
        return (await gateway.record(code)).table.members[0].connected == expected

    return until(condition)


async def test_another_sites_page_gets_no_stream_even_with_a_token(site):
    opened, _ = await watch(site, origin="https://other.test")
    assert await ending_of(opened) == REASON_NOT_ALLOWED


async def test_a_text_frame_ends_the_stream(site):
    opened, _ = await watch(site)
    await opened.send_str("{}")
    assert await ending_of(opened) == REASON_BAD_REQUEST


async def test_a_gateway_that_stops_says_to_reconnect(site):
    opened, _ = await watch(site)
    await opened.receive()
    site[1].feeds.close()
    assert await ending_of(opened) == REASON_UNAVAILABLE


@pytest.mark.parametrize("who_ends_it", ["the client", "the server"])
async def test_an_ended_stream_is_freed_without_a_collection(site, who_ends_it):
    def count_streams_parts():
        kinds = watcher.Watcher, websocket.WebSocket, websocket.Protocol
        return sum(type(each) in kinds for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = count_streams_parts()
        opened, code = await watch(site)
        await connected(site[1], code, True)
        assert count_streams_parts() == before + 3
        if who_ends_it == "the server":
            await opened.send_str("{}")
            await ending_of(opened)
        await opened.close()
        await until(lambda: count_streams_parts() == before)
    finally:
        gc.enable()


@pytest.fixture
def quick_checks(monkeypatch):
    monkeypatch.setattr(listener, "SILENCE_CHECK_SECONDS", 0.1)


async def test_a_phone_that_stops_answering_pings_is_disconnected(quick_checks, site):
    opened, code = await watch(site)
    # The client answers pings only while it reads.
    reading = asyncio.create_task(ending_of(opened))
    await connected(site[1], code, True)
    reading.cancel()
    await connected(site[1], code, False)


async def test_a_socket_that_is_not_read_is_cut_off(site, monkeypatch):
    monkeypatch.setattr(watcher, "CLOSE_GRACE_SECONDS", 0.01)
    monkeypatch.setattr(websocket, "CLOSE_SECONDS", 0.01)
    monkeypatch.setattr(websocket.WebSocket, "check_silence", lambda _: None)
    _, gateway, _ = site
    opened, code = await watch(site)
    await connected(gateway, code, True)
    [own] = gateway.feeds._feeds[code].watchers
    large = watcher.encode(News(desk={"notes": "x" * 50_000}))
    for _ in range(20_000):
        own.send(large)
        await asyncio.sleep(0)
    assert own.ended
    await connected(gateway, code, False)
    with pytest.raises((ConnectionError, aiohttp.ClientError)):
        for _ in range(10_000):
            await opened.send_bytes(bytes(60_000))


def test_no_malformed_request_puts_a_token_in_the_log(server):
    secret = b"0123456789abcdef.not-for-the-log"
    upgrade = b"Upgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
    upgrade += b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
    before = server.stderr
    for headers in (
        upgrade + b"Sec-WebSocket-Protocol: bearer." + secret,
        b"Authorization Bearer " + secret,
        b"Authorization: Bearer " + secret + b"x" * 9000,
    ):
        with socket.create_connection(("127.0.0.1", server.web_port)) as raw:
            raw.sendall(b"GET %s HTTP/1.1\r\nHost: x\r\n%s\r\n\r\n" % (PLAY.encode(), headers))
            assert b" 400 " in raw.recv(100)
    assert server.stderr == before
