"""Following a game's link to its server. A stand-in plays a tunnel, or some other site."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from clueless_client.connection.links import follow_link, read_public_url
from clueless_client.connection.options import ConnectOptions
from clueless_client.problem import Problem

pytestmark = pytest.mark.usefixtures("home")


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


@pytest.fixture
def site():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(site.status)
            self.end_headers()
            self.wfile.write(site.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as site:
        site.status, site.link = 200, f"http://127.0.0.1:{site.server_port}/g/AAAAAA"
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()
        yield site
        site.shutdown()


@pytest.mark.parametrize(
    "form", ["http://{}/g/KQ7M4X", " <HTTP://{}/G/kq7-m4x/>.", "{}/g/KQ7M4X?from=chat#name=Bo"]
)
async def test_a_link_leads_to_its_servers_grpc_port_however_it_is_pasted(server, form):
    found = await follow_link(ConnectOptions(), form.format(f"127.0.0.1:{server.web_port}"))
    assert found == (ConnectOptions(server.address), "KQ7M4X")


async def test_a_server_that_is_named_is_used_instead(closed_port):
    named = ConnectOptions("127.0.0.1:1")
    assert await follow_link(named, f"127.0.0.1:{closed_port}/g/AAAAAA") == (named, "AAAAAA")


@pytest.mark.parametrize(
    ("link", "complaint"),
    [
        ("http://127.0.0.1:{}/", "names no game"),
        ("ftp://127.0.0.1:{}/g/AAAAAA", "neither a code nor a link"),
        ("http://127.0.0.1:99999/g/AAAAAA", "neither a code nor a link"),
        ("http://[/g/AAAAAA", "neither a code nor a link"),
        ("http://127.0.0.1:{}/g/AAAAAA", "nothing is listening there.* ask the host"),
    ],
)
async def test_a_link_that_leads_nowhere_is_told_why(closed_port, link, complaint):
    with pytest.raises(Problem, match=complaint):
        await follow_link(ConnectOptions(), link.format(closed_port))


@pytest.mark.parametrize(
    ("status", "body", "complaint"),
    [
        (502, b"", "HTTP status 502"),
        *((200, body, "something else") for body in (b"<html>", b"{}", b"[1]", b"7", b"\xff")),
    ],
)
async def test_a_link_to_some_other_site_is_told_so(site, status, body, complaint):
    site.status, site.body = status, body
    with pytest.raises(Problem, match=complaint):
        await follow_link(ConnectOptions(), site.link)


async def test_a_page_behind_a_tunnel_sends_the_player_to_a_browser(site, closed_port, server):
    for port, cause in ((closed_port, "nothing is listening"), (server.port, "another one")):
        site.body = json.dumps({"grpcPort": port, "webPort": 1}).encode()
        with pytest.raises(Problem, match=f"tunnel.*{cause}.* Open the link in a browser"):
            await follow_link(ConnectOptions(), site.link)


def test_a_public_url_is_written_as_a_browser_would():
    assert read_public_url("HTTPS://Play.Example.org:443/") == "https://play.example.org"
    for bad in ("play.example.org", "https://play.example.org/clue", "https://a:b@example.org"):
        with pytest.raises(Problem, match="no path"):
            read_public_url(bad)


def test_join_and_watch_take_a_link(computer, computers, server):
    ann = computer.start("host", "--name", "Ann")
    link = f"{server.web_url}/g/{ann.expect(r'^Game (......)')[1]}"
    computers().start("join", link, "--name", "Bob").expect("Waiting for Ann")
    ann.expect("Bob joined")
    computers().start("watch", link, "--name", "Eve").expect("Bob: no character")
