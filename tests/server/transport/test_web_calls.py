"""What is particular to calls over HTTP. tests/server/api runs every call over both transports."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from clueless.v1.refusal_pb2 import Reason
from clueless_server.transport.statuses import status_code
from clueless_server.transport.web import connect

API = "/clueless.v1.GameService/"
JSON = {"content-type": "application/json"}


def test_the_manuals_curl_commands_create_a_game(server):
    manual = (Path(__file__).parents[3] / "docs/api.md").read_text()
    script = re.search(r"## Over HTTP\n.*?```sh\n(.*?)```", manual, re.DOTALL)[1]
    script = script.replace("http://127.0.0.1:7350", server.web_url)
    env = {"PATH": "/usr/bin:/bin"}
    printed = subprocess.run(["sh", "-ec", script], env=env, capture_output=True, check=True).stdout
    assert re.fullmatch("[A-Z0-9]{6}", json.loads(printed)["code"])


def test_every_reason_has_an_http_status():
    assert {status_code(reason) for reason in Reason.values()} <= connect._HTTP_STATUS.keys()


async def test_a_refusal_is_json_with_its_reason(site):
    session, *_ = site
    async with session.post(API + "GetPlayer", json={}) as response:
        error = await response.json()
    assert (response.status, error["code"]) == (401, "unauthenticated")
    assert error["details"][0]["debug"] == {
        "reason": "REASON_BAD_TOKEN",
        "message": error["message"],
    }


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"null", b'{"name": 7}', b'{"name": "\\ud800"}', b"\xff", b"[" * 20_000, b"7"],
    ids=lambda body: ascii(body[:20]),
)
async def test_json_that_is_not_the_request_is_a_bad_request(site, body):
    session, *_ = site
    async with session.post(API + "SignIn", data=body, headers=JSON) as response:
        assert (response.status, (await response.json())["code"]) == (400, "invalid_argument")


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("POST", "SignIn", {"content-type": "text/plain"}, 415),
        ("POST", "SignIn", {"content-type": "application/x-www-form-urlencoded"}, 415),
        ("POST", "SignIn", JSON | {"content-encoding": "gzip"}, 501),
        ("POST", "Unknown", JSON, 404),
        ("GET", "SignIn", {}, 405),
        ("OPTIONS", "SignIn", {"origin": "http://other.test"}, 405),
        ("GET", "Play", {}, 400),
    ],
)
async def test_what_is_not_a_call_signs_nobody_in(site, store, method, path, headers, status):
    session, *_ = site
    async with session.request(method, API + path, data='{"name": "Ann"}', headers=headers) as got:
        assert got.status == status
        assert "access-control-allow-origin" not in got.headers
    assert await store.redis.keys("clueless:guest:*") == []


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://laptop:7350", "host": "laptop:7350"}, 200),
        ({"origin": "https://play.test"}, 200),
        ({"origin": "https://tunnel.test", "x-forwarded-host": "tunnel.test"}, 200),
        ({"origin": "http://laptop:8000", "host": "laptop:7350"}, 400),
        ({"origin": "https://other.test"}, 400),
        ({"origin": "null"}, 400),
    ],
)
async def test_only_the_servers_own_page_may_call_it(new_site, headers, status):
    session, *_ = await new_site(public_url="https://play.test")
    async with session.post(API + "SignIn", json={"name": "Ann"}, headers=headers) as response:
        assert (response.status, "--public-url" in await response.text()) == (status, status != 200)


async def test_a_token_in_a_url_or_a_cookie_is_not_used(site):
    session, gateway, _ = site
    token = (await gateway.sign_in("Ann")).token
    cookie = {"cookie": f"token={token}; authorization={token}"}
    async with session.post(f"{API}GetPlayer?token={token}", json={}, headers=cookie) as response:
        assert response.status == 401
