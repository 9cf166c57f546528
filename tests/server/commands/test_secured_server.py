"""One server with every protection on: TLS, a password, an admin token, and a Redis with both."""

import json
import re
import socket
import ssl
import subprocess
import sys
import urllib.request
from collections import Counter

import aiohttp
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from clueless.v1.refusal_pb2 import REASON_BAD_PASSWORD, Reason
from clueless.v1.table_pb2 import STAGE_FINISHED
from clueless_client import Client, Refused
from clueless_server.cli import app
from clueless_server.launch.redis.server import RedisServer
from support.cluster import ROOT
from support.servers import ServerProcess
from support.waiting import until

PASSWORD, ADMIN_TOKEN, REDIS_PASSWORD = "open sesame", "admin-secret", "redis-secret"


def free_ports(count):
    """Consecutive, and below those that the system hands out by itself."""

    def is_free(port):
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                return False
            return True

    runs = (range(first, first + count) for first in range(21_000, 30_000, count))
    return next(run for run in runs if all(map(is_free, run)))


@pytest.fixture(scope="module")
def secured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    subprocess.run([sys.executable, ROOT / "scripts/secrets", "--folder", folder], check=True)
    redis_port, *metrics_ports = free_ports(3)
    redis = RedisServer(
        folder / "redis",
        *("--bind", "127.0.0.1", "--tls-port", str(redis_port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", f"{folder}/redis.crt", "--tls-key-file", f"{folder}/redis.key"),
        *("--requirepass", REDIS_PASSWORD),
    )
    url = f"rediss://:{REDIS_PASSWORD}@127.0.0.1:{redis_port}?ssl_ca_certs={folder}/redis-ca.crt"
    server = ServerProcess(
        folder / "data",
        *("--tls-cert", folder / "gateway.crt", "--tls-key", folder / "gateway.key"),
        *("--json-logs", "--gateways", 2, "--metrics-port", metrics_ports[0]),
        env={
            "CLUELESS_PASSWORD": PASSWORD,
            "CLUELESS_ADMIN_TOKEN": ADMIN_TOKEN,
            "CLUELESS_REDIS_URL": url,
        },
    )
    server.ca_file, server.redis_url = folder / "gateway-ca.crt", url
    server.metrics_ports = metrics_ports
    with redis, server:
        yield server


@pytest.fixture
async def player(secured):
    async with Client(secured.address, ca_file=secured.ca_file) as client:
        await client.sign_in("Ada", password=PASSWORD)
        yield client


@pytest.fixture
async def game(player):
    code = await player.create_game()
    await player.add_bot(code)
    await player.start_game(code)
    return code


def admin(server, *words, **changes):
    variables = {"SERVER": server.address, "ADMIN_TOKEN": ADMIN_TOKEN, "CA_FILE": server.ca_file}
    env = {f"CLUELESS_{name}": str(value) for name, value in (variables | changes).items()}
    return CliRunner().invoke(app, words, env=env)


def fetch(port, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}") as response:
        return response.read().decode()


async def test_a_player_needs_tls_the_right_authority_and_the_password(secured):
    for options, cause in (({}, "wants TLS"), ({"tls": True}, "not trusted")):
        async with Client(secured.address, **options) as client:
            with pytest.raises(Refused, match=cause):
                await client.sign_in("Eve", password=PASSWORD)
    async with Client(secured.address, ca_file=secured.ca_file) as client:
        with pytest.raises(Refused) as refused:
            await client.sign_in("Eve", password="guess")
    assert refused.value.reason == REASON_BAD_PASSWORD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"ADMIN_TOKEN": "guess"}, "refused the admin token"),
        ({"CA_FILE": ""}, "add --tls or --ca-file"),
        ({"CA_FILE": "", "TLS": "1"}, "not trusted"),
    ],
)
def test_an_operator_needs_the_same_and_the_admin_token(secured, change, cause):
    result = admin(secured, "status", **change)
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ((REDIS_PASSWORD, "guess"), "refused the password"),
        (("redis-ca", "gateway-ca"), "certificate"),
    ],
)
def test_redis_is_used_only_with_its_password_and_certificate(secured, change, cause):
    url = secured.redis_url.replace(*change)
    command = [sys.executable, "-m", "clueless_server", "serve", "--port=0", "--redis-url", url]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert re.fullmatch(f"error: .*{cause}.*\n", done.stderr)


async def test_status_shows_where_a_game_is_and_end_ends_it(secured, player, game):
    report = json.loads(admin(secured, "status", "--json").stdout)
    (node,) = report["nodes"]
    (actor,) = (actor for actor in report["actors"] if game in actor["games"])
    assert (report["gateways"], actor["node"]) == (2, node["id"])
    assert actor["pid"] in {process.pid for process in secured.descendants()}
    assert re.search(f"{actor['id']} .* {game}\n", admin(secured, "status").stdout)

    assert admin(secured, "end", game.lower()).stdout == f"Game {game} has ended.\n"
    assert (await player.get_view(game)).view.table.stage == STAGE_FINISHED
    assert "over" in admin(secured, "end", game).stderr
    assert admin(secured, "drain", "no-such-node").stderr == "error: No node matches that.\n"


async def test_logs_are_json_with_codes_and_no_secrets(secured, player, game):
    hand = (await player.get_view(game)).view.hand
    await until(lambda: game in secured.stderr)
    assert any(json.loads(line).get("game") == game for line in secured.stderr.splitlines())
    assert all("timestamp" in json.loads(line) for line in secured.stderr.splitlines())
    for secret in (PASSWORD, ADMIN_TOKEN, REDIS_PASSWORD, player.token, *hand):
        assert not re.search(rf"\b{re.escape(secret)}\b", secured.stderr)
    commands = " ".join(" ".join(process.cmdline()) for process in secured.descendants())
    assert REDIS_PASSWORD not in commands


async def test_every_metric_in_the_dashboard_and_the_alerts_exists(secured, player, game):
    with pytest.raises(Refused):
        await player.start_game(game)
    samples = [
        sample
        for port in secured.metrics_ports
        for family in text_string_to_metric_families(fetch(port, "/metrics"))
        for sample in family.samples
    ]
    offered = {sample.name for sample in samples if sample.name.startswith("clueless_")}
    refusals = Counter()
    for sample in samples:
        if sample.name == "clueless_refusals_total":
            refusals[sample.labels["reason"]] += sample.value
    assert refusals["already_started"] == 1
    assert dict(refusals)["game_damaged"] == 0

    dashboard = (ROOT / "deploy/monitoring/dashboard.json").read_text()
    (alerts,) = yaml.safe_load((ROOT / "deploy/monitoring/alerts.yaml").read_text())["groups"]
    queries = " ".join(rule["expr"] for rule in alerts["rules"])
    used = set(re.findall(r"clueless_\w+", dashboard + queries))
    assert len(used) >= 10
    assert used <= offered
    for reasons in re.findall(r'reason=~?"(.*?)"', queries):
        assert {f"REASON_{reason.upper()}" for reason in reasons.split("|")} <= set(Reason.keys())


def test_each_gateway_has_its_own_probes(secured):
    for port in secured.metrics_ports:
        assert fetch(port, "/readyz") == fetch(port, "/livez") == "200 OK\n"


async def test_the_web_port_has_the_same_certificate_and_password(secured):
    trusted = ssl.create_default_context(cafile=secured.ca_file)
    api = f"{secured.web_url}/clueless.v1.GameService/"
    assert api.startswith("https://")
    # A connection for each call reaches both gateways.
    connector = aiohttp.TCPConnector(ssl=trusted, force_close=True)
    async with aiohttp.ClientSession(connector=connector) as session:
        for password, status in (("wrong", 401), (PASSWORD, 200)) * 4:
            async with session.post(
                api + "SignIn", json={"name": "A", "password": password}
            ) as got:
                assert got.status == status
        async with session.post(api + "GetServerInfo", json={}) as got:
            info = await got.json()
    assert (info["needsPassword"], info["tls"], info["grpcPort"]) == (True, True, secured.port)
