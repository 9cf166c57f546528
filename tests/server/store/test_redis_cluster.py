"""Games on a real Redis Cluster: one world, shared evenly, through resharding and absences."""

import asyncio
from collections import Counter

import pytest

from bench.redis_deployments import ClusterRedis
from clueless.refusal import Refused
from clueless.table.codes import new_code
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless.v1.service_pb2 import LISTING_MINE, LISTING_OPEN
from clueless_server.launch.redis.monitors import RedisMonitor
from clueless_server.store.games.records import read_log
from clueless_server.store.games.subscriptions import Subscriptions
from clueless_server.store.topology.partitions import cluster_partitions, index_of
from support.local_gateway import local_gateway
from support.waiting import until


@pytest.fixture
async def gateway(redis_cluster):
    async with local_gateway(redis_cluster.url) as running:
        yield running


def test_the_partitions_are_part_of_the_stored_format():
    partitions = cluster_partitions()
    assert len(partitions) == 128
    assert partitions[index_of("ABCDEF", 128)].prefix == "clueless:{130}:"


@pytest.mark.parametrize("primaries", [2, 3, 5, 8, 16])
def test_primaries_with_equal_shares_of_slots_get_equal_shares_of_games(primaries):
    partitions = cluster_partitions()
    slots = [partitions[index_of(new_code(), len(partitions))].slot for _ in range(10_000)]
    shares = Counter(slot * primaries // 16384 for slot in slots).values()
    assert len(shares) == primaries
    assert all(0.75 < share * primaries / len(slots) < 1.25 for share in shares)


async def test_a_listing_pages_through_every_primary_newest_first(gateway, redis_cluster):
    ann = await gateway.sign_in("Ann")
    codes, holders = [], set()
    while len(holders) < 3 or len(codes) < 7:
        codes.append(await gateway.new_lobby(ann))
        holders.add(redis_cluster.primary_of(gateway.store.partition_of(codes[-1])))
    for listing in (LISTING_OPEN, LISTING_MINE):
        tables, token = [], None
        while token != "":
            page = await gateway.call(
                "ListGames", ann, listing=listing, page_size=3, page_token=token
            )
            tables += [game.table for game in page.games]
            token = page.next_page_token
        assert sorted(table.code for table in tables) == sorted(codes)
        assert tables == sorted(tables, key=lambda table: -table.created_ms)


async def test_a_retried_request_gets_the_same_game(gateway):
    ann = await gateway.sign_in("Ann")
    copies = (gateway.call("CreateGame", ann, request_id="once") for _ in range(4))
    [code] = {answer.code for answer in await asyncio.gather(*copies)}
    assert await gateway.listed(ann, LISTING_MINE) == [code]


async def test_a_game_waits_while_its_slot_is_half_moved_and_then_goes_on(
    gateway, redis_cluster, background
):
    code, heard = await gateway.new_lobby(), []
    subscriptions = Subscriptions(gateway.store, lambda _, message: heard.append(message[0]))
    background.start(subscriptions.run())
    subscriptions.add(code)
    await until(lambda: heard)
    before, partition = await gateway.record(code), gateway.store.partition_of(code)
    source = redis_cluster.primary_of(partition)
    target = next(node for node in redis_cluster.nodes if node is not source)

    redis_cluster.begin_move(partition.slot, target)
    redis_cluster.migrate(source, target, [partition.key(f"clueless:log:{code}")])
    with pytest.raises(Refused) as refused:
        await gateway.router.submit(code, gateway.chat_command(before, "first"))
    assert refused.value.reason == REASON_UNAVAILABLE
    redis_cluster.move_slot(partition.slot, target)

    await gateway.router.submit(code, gateway.chat_command(before, "first"))
    await until(lambda: heard.count(b"subscribed") >= 2)
    told = heard.count(b"entry")
    await gateway.chat(code)
    await until(lambda: heard.count(b"entry") > told)
    assert len(await read_log(gateway.store, code, 0, before.seq + 2)) == before.seq + 2
    assert (await gateway.record(code)).seq == before.seq + 2


async def test_a_new_primary_takes_games_over_while_they_are_played(tmp_path_factory):
    with ClusterRedis(tmp_path_factory.mktemp("grown"), replicas=0) as cluster:
        async with local_gateway(cluster.url) as gateway:
            codes = [await gateway.new_lobby() for _ in range(6)]
            expected = {code: (await gateway.record(code)).seq for code in codes}

            def grow():
                added = cluster.add_primary()
                for slot in {gateway.store.partition_of(code).slot for code in codes}:
                    cluster.move_slot(slot, added)
                return added

            growing = asyncio.create_task(asyncio.to_thread(grow))
            while not growing.done():
                await asyncio.gather(*(gateway.chat_until_answered(code) for code in codes))
                expected = {code: seq + 1 for code, seq in expected.items()}
                await asyncio.sleep(0.01)
            for code in codes:
                assert (await gateway.record(code)).seq == expected[code]
                assert cluster.primary_of(gateway.store.partition_of(code)) is growing.result()


async def test_while_one_primary_is_away_the_others_games_go_on(gateway, redis_cluster, logged):
    store, monitor = gateway.store, RedisMonitor(gateway.store)
    # The worst one to lose is the one that also holds the leases.
    away = redis_cluster.primary_of(store.partition_of("processes"))
    there = {each for each in store.partitions if redis_cluster.primary_of(each) is away}
    host = await gateway.guest_where(lambda partition: partition in there)
    stuck = await gateway.lobby_where(lambda partition: partition in there, host)
    playing = await gateway.lobby_where(lambda partition: partition not in there, host)
    friend = await gateway.guest_where(lambda partition: partition not in there)

    away.kill()
    try:
        with pytest.raises(Refused) as refused:
            await gateway.call("SendChat", host, code=stuck, text="hello")
        assert refused.value.reason == REASON_UNAVAILABLE
        await gateway.call("JoinGame", friend, code=playing)
        await gateway.call("StartGame", host, code=playing)
        await gateway.win(playing, host, friend)
        assert stuck not in await gateway.listed(friend, LISTING_OPEN)
        await monitor.take_census()
        await monitor.check_primaries()
    finally:
        away.start()
    assert "a Redis primary is away, so its games wait" in [line["event"] for line in logged]

    async def result_arrives():
        await gateway.sweeper.deliver_overdue()
        return await gateway.games_and_wins(host) == (1, 1)

    await gateway.chat_until_answered(stuck)
    await until(result_arrives)


async def test_a_primary_that_comes_back_empty_is_reported_once(gateway, redis_cluster, logged):
    monitor = RedisMonitor(gateway.store)
    for _ in range(2):
        await monitor.take_census()
    assert logged == []
    redis_cluster.nodes[1].ask("FLUSHALL")
    for _ in range(2):
        await monitor.take_census()
    [line] = logged
    assert "come back empty" in line["event"]
