"""Replicated Redis: what anyone has been told survives the loss of the primary."""

import asyncio
from contextlib import ExitStack, aclosing, suppress

import pytest
import trustme
from redis.exceptions import RedisError

from bench.redis_deployments import ClusterRedis, SentinelRedis
from bench.redis_nodes import RedisNode, free_addresses, wait_for
from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_server.launch.redis.external import wait_for_redis
from clueless_server.launch.redis.monitors import RedisMonitor
from clueless_server.settings import StartupError
from clueless_server.store.connection import Store
from clueless_server.store.games.subscriptions import Subscriptions
from clueless_server.store.topology.refresher import Refresher
from support.local_gateway import local_gateway
from support.relay import Relay
from support.waiting import until

pytestmark = pytest.mark.slow


@pytest.fixture(params=[SentinelRedis, ClusterRedis])
def deployment(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("redis"), replicas=1, password="pw") as running:
        yield running


@pytest.fixture
def pair(tmp_path_factory):
    """A primary and a replica that nothing watches."""
    folder, addresses = tmp_path_factory.mktemp("pair"), free_addresses()
    primary = RedisNode(folder / "a", next(addresses), ["repl-diskless-sync-delay 0"])
    following = [f"replicaof {primary.address.host} {primary.address.port}"]
    replica = RedisNode(folder / "b", next(addresses), [*following, "repl-diskless-sync-delay 0"])
    with ExitStack() as stack:
        for node in (primary, replica):
            node.start()
            stack.callback(node.kill)
        wait_for("the replica", lambda: replica.info("replication")["master_link_status"] == "up")
        yield primary, replica


async def record_if_readable(gateway, code):
    with suppress(RedisError):
        return await gateway.record(code)


async def assert_unavailable(call):
    with pytest.raises((Refused, RedisError)) as failure:
        await call
    assert getattr(failure.value, "reason", REASON_UNAVAILABLE) == REASON_UNAVAILABLE


@pytest.mark.parametrize("fault", [RedisNode.kill, RedisNode.freeze])
async def test_a_game_goes_on_from_its_last_answered_move_on_the_new_primary(
    deployment, fault, background
):
    async with local_gateway(deployment.url) as gateway:
        code, heard = await gateway.new_lobby(), []
        subscriptions = Subscriptions(gateway.store, lambda _, message: heard.append(message[0]))
        background.start(subscriptions.run())
        subscriptions.add(code)
        await until(lambda: heard)
        partition = gateway.store.partition_of(code)
        old = deployment.primary_of(partition)
        seq = (await gateway.chat(code)).seq

        fault(old)
        assert (await gateway.chat_until_answered(code)).seq == seq + 1
        await until(lambda: heard.count(b"subscribed") >= 2)

        # The old primary still takes itself for one when it comes back.
        old.resume() if old.is_running else old.start()
        assert (await gateway.chat_until_answered(code)).seq == seq + 2
        await asyncio.to_thread(deployment.wait_until_whole)
        assert deployment.primary_of(partition) is not old
        assert (await gateway.record(code)).seq == seq + 2


async def test_a_primary_that_hears_from_nobody_else_answers_and_shows_nothing(
    deployment, background
):
    async with local_gateway(deployment.url) as gateway:
        code, heard = await gateway.new_lobby(), []
        subscriptions = Subscriptions(gateway.store, lambda _, message: heard.append(message[0]))
        background.start(subscriptions.run())
        subscriptions.add(code)
        await until(lambda: heard)
        before = await gateway.record(code)
        primary = deployment.primary_of(gateway.store.partition_of(code))
        for node in {*deployment.nodes, *deployment.sentinels} - {primary}:
            node.freeze()

        # The second attempt comes after the primary has given up on its replica.
        for attempt in ("first", "second"):
            await assert_unavailable(
                gateway.router.submit(code, gateway.chat_command(before, attempt))
            )
            await assert_unavailable(gateway.record(code))
            primary.ask("CLIENT", "KILL", "TYPE", "replica")
        assert b"entry" not in heard


@pytest.mark.parametrize("min_replicas", [0, 1])
async def test_with_no_replica_left_games_play_on_or_wait_as_the_option_says(
    deployment, min_replicas, logged
):
    async with local_gateway(deployment.url, min_replicas) as gateway:
        code, monitor = await gateway.new_lobby(), RedisMonitor(gateway.store)
        before = await gateway.record(code)
        [replica] = deployment.replicas_of(deployment.primary_of(gateway.store.partition_of(code)))

        async def logs(words):
            with suppress(RedisError):
                await monitor.check_primaries()
            return any(words in line["event"] for line in logged)

        replica.kill()
        if min_replicas:
            await until(lambda: logs("fewer than --min-replicas 1"))
            await assert_unavailable(gateway.router.submit(code, gateway.chat_command(before, "a")))
        else:
            await gateway.chat_until_answered(code)
            await until(lambda: logs("play on with one copy"))
        replica.start()
        await until(lambda: logs("has its replicas again"))
        await gateway.chat_until_answered(code)


async def test_a_replica_that_has_only_just_come_back_is_waited_for(
    deployment, background, monkeypatch
):
    async with local_gateway(deployment.url) as gateway:
        code, heard = await gateway.new_lobby(), []
        subscriptions = Subscriptions(gateway.store, lambda _, message: heard.append(message[0]))
        primary = deployment.primary_of(gateway.store.partition_of(code))
        [replica] = deployment.replicas_of(primary)
        replica.kill()
        await gateway.chat_until_answered(code)
        background.start(subscriptions.run())
        subscriptions.add(code)
        await until(lambda: heard)
        before = await until(lambda: record_if_readable(gateway, code))

        # Nobody's next look at the replicas comes before the move does.
        monkeypatch.setattr(Refresher, "ensure", lambda *_, **__: asyncio.sleep(0))
        monkeypatch.setattr(Refresher, "hurry", lambda _: None)
        replica.start()
        await until(lambda: primary.info("replication").get("slave0", {}).get("state") == "online")
        replica.freeze()
        await assert_unavailable(gateway.router.submit(code, gateway.chat_command(before, "a")))
        assert b"entry" not in heard


async def test_a_plain_url_follows_its_name_to_the_new_primary(pair):
    primary, replica = pair
    async with (
        Relay(primary.address.port) as name,
        local_gateway(f"redis://{name.address}") as gateway,
    ):
        code = await gateway.new_lobby()
        seq = (await gateway.chat(code)).seq
        replica.ask("REPLICAOF", "NO", "ONE")
        primary.ask("REPLICAOF", *replica.address)
        # Connections that are open stay with the demoted server, as they do behind a DNS name.
        name.target = replica.address.port
        assert (await gateway.chat_until_answered(code)).seq == seq + 1


async def test_a_plain_url_that_needs_a_replica_takes_no_move_without_one(pair):
    primary, replica = pair
    async with local_gateway(f"redis://{primary.address}", min_replicas=1) as gateway:
        code = await gateway.new_lobby()
        before = await gateway.record(code)
        replica.ask("REPLICAOF", "NO", "ONE")
        await assert_unavailable(gateway.router.submit(code, gateway.chat_command(before, "a")))


async def test_a_sentinel_url_names_what_is_wrong_with_it(tmp_path_factory):
    with SentinelRedis(tmp_path_factory.mktemp("redis"), replicas=1, password="pw") as running:
        for url, advice in [
            (running.url.partition("?")[0], "sentinel_password"),
            (running.url.replace("/clueless", "/other"), "no primary called other"),
            (running.url.replace(":pw@", ":wrong@"), "refused the password"),
            (f"redis://:pw@{running.sentinels[0].address}", r"write redis\+sentinel://"),
            (f"redis+cluster://:pw@{running.nodes[0].address}", "not part of a Redis Cluster"),
        ]:
            with pytest.raises(StartupError, match=advice):
                await wait_for_redis(url, wait_if_down=True)


@pytest.mark.parametrize("kind", [SentinelRedis, ClusterRedis])
async def test_a_failover_works_over_tls(kind, tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "pem")

    def settings(address):
        yield from ("port 0", f"tls-port {address.port}", "tls-auth-clients no")
        yield from (f"tls-{name}-file {folder / 'pem'}" for name in ("cert", "key"))
        yield from (f"tls-ca-cert-file {folder / 'ca'}", "tls-replication yes", "tls-cluster yes")

    with kind(folder, replicas=1, password="pw", settings=settings) as running:
        untrusting = running.url.replace("redis+", "rediss+")
        with pytest.raises(StartupError, match="CERTIFICATE"):
            await wait_for_redis(untrusting, wait_if_down=True)
        url = f"{untrusting}{'&' if '?' in untrusting else '?'}ssl_ca_certs={folder / 'ca'}"
        await wait_for_redis(url, wait_if_down=False)
        async with local_gateway(url) as gateway, aclosing(Store(url)) as store:
            code = await gateway.new_lobby()
            seq = (await gateway.chat(code)).seq
            running.primary_of(store.partition_of(code)).kill()
            assert (await gateway.chat_until_answered(code)).seq == seq + 1
