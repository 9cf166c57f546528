"""What is particular to connecting by URL. `test_library.py` runs over both transports."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from clueless.v1.refusal_pb2 import Reason
from clueless_client import Client, Refused


@pytest.mark.parametrize("address", ["ftp://example.org", "http://", "http://host:port"])
async def test_a_url_that_cannot_be_a_page_is_refused(address):
    with pytest.raises(ValueError, match="not the address of a server's page"):
        Client(address)


async def test_a_link_to_a_game_names_its_server(server):
    async with Client(f"{server.web_url}/g/CCCCCC") as client:
        assert client.address == server.web_url
        assert await client.list_editions()


async def test_the_wrong_scheme_or_port_is_explained(server):
    wrong = {
        server.web_url.replace("http:", "https:"): "try http://",
        f"http://{server.address}": "check the port",
    }
    for address, advice in wrong.items():
        async with Client(address) as client:
            with pytest.raises(Refused, match=advice):
                await client.list_editions()


async def test_another_web_server_is_not_taken_for_ours():
    async with (
        TestServer(web.Application(), host="127.0.0.1") as other,
        Client(str(other.make_url("/"))) as client,
    ):
        with pytest.raises(Refused, match="something else answers there, with HTTP 404"):
            await client.list_editions()


async def test_a_bad_token_keeps_its_reason_in_a_call_and_in_a_stream(server):
    async with Client(server.web_url, token="nonsense") as client:
        with pytest.raises(Refused) as call:
            await client.get_player()
        with pytest.raises(Refused) as stream:
            await anext(client.follow("CCCCCC"))
    assert call.value.reason == stream.value.reason == Reason.REASON_BAD_TOKEN
