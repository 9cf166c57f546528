"""The page's files, its headers, and the port that serves them."""

import socket

import pytest

from clueless_server.settings import StartupError
from clueless_server.transport.web import bundle


@pytest.fixture
def built(tmp_path, monkeypatch):
    folder = tmp_path / "static"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text("the page")
    (folder / "assets/app-1234.js").write_text("the script")
    (tmp_path / "private.txt").write_text("not served")
    monkeypatch.setattr(bundle, "FOLDER", folder)


@pytest.mark.parametrize("path", ["/", "/g/CCCCCC", "/rules/big-bang?x=1"])
async def test_each_screens_address_gives_the_page_under_a_strict_policy(built, site, path):
    async with site[0].get(path) as response:
        assert (await response.text(), response.content_type) == ("the page", "text/html")
    headers = response.headers
    assert (headers["cache-control"], headers["content-encoding"]) == ("no-cache", "gzip")
    policy = dict(rule.split(" ", 1) for rule in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(" ".join(policy.values()).split()) == {"'none'", "'self'", "data:"}
    async with site[0].get(path, headers={"if-none-match": headers["etag"]}) as again:
        assert again.status == 304


async def test_a_hashed_file_is_cached_for_good(built, site):
    async with site[0].get("/assets/app-1234.js", headers={"accept-encoding": ""}) as response:
        assert (await response.read(), response.content_type) == (b"the script", "text/javascript")
    assert "immutable" in response.headers["cache-control"]


@pytest.mark.parametrize("path", ["/assets/old.js", "/assets/", "/..%2Fprivate.txt", "/a%00.js"])
async def test_nothing_else_is_served(built, site, path):
    async with site[0].get(path) as response:
        assert (response.status, response.headers["cache-control"]) == (404, "no-store")


async def test_a_server_without_the_page_says_how_to_add_it(new_site, tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "FOLDER", tmp_path / "missing")
    session, *_ = await new_site()
    async with session.get("/") as response:
        assert (response.status, "make bundle" in await response.text()) == (503, True)


async def test_a_taken_port_is_replaced_only_if_it_was_not_asked_for(new_site):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        taken = holder.getsockname()[1]
        *_, port = await new_site(web_port=taken, web_port_may_change=True)
        assert port != taken
        with pytest.raises(StartupError, match=f"port {taken}: Address already in use"):
            await new_site(web_port=taken, web_port_may_change=False)
