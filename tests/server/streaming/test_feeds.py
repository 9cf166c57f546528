"""A spectator's stream on a real Redis, with its waits made short."""

import asyncio
from contextlib import aclosing

import msgpack
import pytest

from clueless.table.commands import FORMAT
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import Table
from clueless.v1.view_pb2 import News
from clueless_server.background import Background
from clueless_server.launch.redis.server import RedisServer
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.topology import pipelining, primary
from clueless_server.streaming import feeds, heartbeats, watcher
from clueless_server.streaming.feed import Feed
from support.local_gateway import watching
from support.refusals import refusal_of
from support.waiting import until

CODE = "CCCCCC"


def record_of(code):
    return GameRecord(seq=1, table=Table(code=code))


@pytest.fixture
async def watched(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(heartbeats, "ROUND_SECONDS", 0.01)
    monkeypatch.setattr(watcher, "CLOSE_GRACE_SECONDS", 0.01)
    record = record_of(CODE).SerializeToString()
    with RedisServer(tmp_path_factory.mktemp("redis")) as redis:
        async with aclosing(Store(redis.url)) as store, aclosing(Background()) as background:
            await store.command(CODE, "HSET", keys.GAME + CODE, "version", 1, "record", record)
            yield feeds.Feeds("gateway", store, None, background), background


async def follow(gateway_feeds, write, watchers):
    async with watching(gateway_feeds, CODE, "spectator", 1) as (feed, own):
        watchers.append(own)
        await feed.stream(own, write)


async def test_an_idle_stream_gets_heartbeats(watched):
    gateway_feeds, background = watched
    kinds = []

    async def write(response):
        kinds.append(WatchResponse.FromString(response).news.WhichOneof("kind"))

    background.start(follow(gateway_feeds, write, []))
    await until(lambda: len(kinds) >= 3)
    assert kinds[:3] == ["caught_up", "heartbeat_ms", "heartbeat_ms"]


async def test_a_stream_that_falls_behind_is_dropped_even_if_its_write_never_returns(watched):
    gateway_feeds, background = watched
    watchers = []
    stuck = background.start(follow(gateway_feeds, lambda _: asyncio.Event().wait(), watchers))
    [own] = await until(lambda: watchers)
    for _ in range(watcher.MAX_WAITING + 1):
        own.send(watcher.encode(News()))
    assert not own.queue
    await until(stuck.cancelled)


async def test_quiet_games_are_compared_with_redis_a_few_at_a_time(watched, monkeypatch):
    gateway_feeds, background = watched
    codes, asked = [f"GAME{number}" for number in range(5)], []

    async def read_versions(store, some):
        asked.append(some)
        return {}

    monkeypatch.setattr(feeds, "CHECK_BATCH", 2)
    monkeypatch.setattr(feeds, "read_versions", read_versions)
    gateway_feeds._feeds.update({code: Feed(None, background, record_of(code)) for code in codes})
    for _ in range(4):
        await gateway_feeds._check_next_feeds()
    assert asked == [codes[:2], codes[2:4], codes[4:], codes[:2]]


async def test_after_a_lost_subscription_games_are_read_many_to_a_round_trip(watched, monkeypatch):
    gateway_feeds, background = watched
    store, sizes = gateway_feeds._store, []

    def exchange(connection, commands, real=primary.exchange):
        sizes.append(len(commands))
        return real(connection, commands)

    codes = [str(n) for n in range(500)]
    for code in codes:
        newer = GameRecord(seq=2, table=Table(code=code)).SerializeToString()
        await store.command(code, "HSET", keys.GAME + code, "version", 2, "record", newer)
    monkeypatch.setattr(primary, "exchange", exchange)
    lost = [Feed(store, background, record_of(code)) for code in codes]
    for feed in lost:
        gateway_feeds._feeds[feed.code] = feed
        gateway_feeds._on_message(feed.code, [b"subscribed"])
    await until(lambda: all(feed.seq == 2 for feed in lost))
    assert max(sizes) == pipelining.MAX_SHARED_CALLS


async def test_a_published_record_of_a_newer_format_ends_streams_unsent(gateway, store):
    code, sent, refreshed = await gateway.new_lobby(), [], []

    async def write(response):
        sent.append(WatchResponse.FromString(response).news)

    async def stream():
        async with watching(gateway.feeds, code, "spectator", 1) as (feed, own):
            await feed.stream(own, write)

    async def read_again(feed, original=gateway.feeds._read_again):
        await original(feed)
        refreshed.append(feed)

    def settled():
        """The refresh that follows a subscription would find the stored record by itself."""
        return sent and refreshed and not refreshed[0].refreshing

    gateway.feeds._read_again = read_again
    ended = asyncio.create_task(refusal_of(stream()))
    await until(settled)
    newer = await gateway.record(code)
    newer.seq, newer.format = 2, FORMAT + 1
    record, entry = newer.SerializeToString(), LogEntry(seq=2).SerializeToString()
    commit = store.redis.pipeline()
    commit.hset(keys.GAME + code, mapping={"version": 2, "record": record})
    await commit.publish(keys.CHANNEL + code, msgpack.packb(["entry", entry, record])).execute()
    assert await asyncio.wait_for(ended, 60) == "NEWER_FORMAT"
    assert [news.WhichOneof("kind") for news in sent] == ["caught_up"]
