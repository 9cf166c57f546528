"""Who may join a cluster, and how our nodes get on with those of `ray start`, as in KubeRay."""

import asyncio
import sys
import tempfile
from pathlib import Path

import pytest

from clueless_client import Client
from support.cluster import GATEWAY_IPS, HEAD, PATIENCE
from support.cluster_play import command, games_by_address, play_goes_on, playing

pytestmark = pytest.mark.slow


def test_a_node_with_another_token_is_turned_away(cluster):
    cluster.redis()
    cluster.head().ready()
    wrong = {"RAY_AUTH_TOKEN": "not-the-token"}
    for role in (cluster.worker(**wrong), cluster.gateway(GATEWAY_IPS[0], **wrong)):
        assert role.process.wait(PATIENCE) == 1
        assert "refused our token" in role.log.read_text().splitlines()[-1]


def test_a_gateway_serves_from_nodes_that_ray_starts_and_they_can_hand_over(cluster):
    with tempfile.TemporaryDirectory() as home:
        # As in the image. Without it, this head would ask cloud metadata addresses where it is.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")

        def ray_start(ip, *options):
            return cluster.run(
                f"ray-{ip}",
                *(sys.executable, "-m", "ray.scripts.scripts", "start", "--block"),
                *(f"--node-ip-address={ip}", f"--temp-dir={home}/{ip[-1]}", *options),
                "--object-store-memory=83886080",
                HOME=home,
                RAY_AUTH_TOKEN=cluster.ray_token,
                RAY_USAGE_STATS_ENABLED="0",
                CLUELESS_LOG_FILE=str(cluster.folder / "actors.log"),
            )

        cluster.redis()
        head_ip, port = HEAD.split(":")
        nodes = [ray_start(head_ip, "--head", f"--port={port}", "--num-cpus=0")]
        try:
            gateway = cluster.gateway(GATEWAY_IPS[0])
            gateway.ready()
            nodes.append(ray_start("127.73.2.1", f"--address={HEAD}", "--num-cpus=1"))
            asyncio.run(hand_over_from("127.73.2.1", cluster, gateway))
            gateway.stop()
        finally:
            for node in nodes:
                node.kill()


async def hand_over_from(ip, cluster, gateway):
    async with playing(cluster, [gateway], 1) as tables:
        assert set(await games_by_address(cluster, gateway)) == {ip}
        other = cluster.worker()
        await asyncio.to_thread(other.ready)
        await command("hand-over", "--node-ip", ip, CLUELESS_REDIS_URL=cluster.redis_url)
        assert ip not in await games_by_address(cluster, gateway)
        await play_goes_on(tables)
        assert set(await games_by_address(cluster, gateway)) == {other.ip}
    assert "taken over" not in gateway.log.read_text()


def test_a_cluster_on_one_address_serves_and_warns_of_a_network_without_tls(cluster):
    local = {"CLUELESS_NODE_IP": "127.0.0.1"}
    cluster.redis()
    cluster.head("127.0.0.1:6380")
    cluster.worker("localhost:6380", **local).ready()
    plain = {"CLUELESS_TLS_CERT": "", "CLUELESS_TLS_KEY": "", "CLUELESS_HOST": "0.0.0.0"}
    gateway = cluster.gateway("127.0.0.1", "127.0.0.1:6380", **plain)
    assert gateway.ready() == "listening on 0.0.0.0:7351"
    assert "beyond loopback without TLS" in gateway.log.read_text()

    async def open_a_lobby():
        async with Client(gateway.address, patience=PATIENCE) as client:
            await client.sign_in("Ada")
            return await client.create_game()

    assert asyncio.run(open_a_lobby())
