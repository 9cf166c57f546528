"""What a commit means for other partitions gets there, and counts once."""

import pytest

from clueless.v1.record_pb2 import GameResult
from clueless.v1.service_pb2 import LISTING_MINE, LISTING_MINE_FINISHED
from clueless_server.store import keys
from clueless_server.store.games import commits, listings
from clueless_server.store.outbox import messages
from clueless_server.store.outbox.delivery import applying
from clueless_server.store.players.history import read_rows, read_totals
from clueless_server.store.scripts import pack
from support.local_gateway import local_gateway
from support.waiting import until


@pytest.fixture
async def gateway(redis_cluster):
    async with local_gateway(redis_cluster.url) as running:
        yield running


async def waiting_messages(store):
    calls = [each.command("ZRANGE", keys.OUTBOX, 0, -1) for each in store.partitions]
    return [packed for part in await store.send_all(calls) for packed in part]


async def game_apart_from_its_players(gateway):
    ann, bob = [await gateway.sign_in(name) for name in ("Ann", "Bob")]
    homes = {gateway.store.partition_of(guest.id) for guest in (ann, bob)}
    code = await gateway.lobby_where(lambda partition: partition not in homes, ann)
    await gateway.call("JoinGame", bob, code=code)
    await gateway.call("StartGame", ann, code=code)
    return code, ann, bob


async def test_a_result_is_in_the_records_by_the_time_that_the_last_move_is_answered(gateway):
    code, ann, bob = await game_apart_from_its_players(gateway)
    assert await gateway.listed(bob, LISTING_MINE) == [code]
    await gateway.win(code, ann, bob)
    assert [await gateway.games_and_wins(guest) for guest in (ann, bob)] == [(1, 1), (1, 0)]
    assert await gateway.listed(bob, LISTING_MINE) == []
    assert await gateway.listed(bob, LISTING_MINE_FINISHED) == [code]
    assert await waiting_messages(gateway.store) == []


async def test_a_result_that_its_actor_did_not_deliver_is_delivered_later_and_counts_once(
    gateway, monkeypatch
):
    async def as_if_it_had_died(*_):
        return []

    code, ann, bob = await game_apart_from_its_players(gateway)
    monkeypatch.setattr(commits, "deliver", as_if_it_had_died)
    await gateway.win(code, ann, bob)
    undelivered = await waiting_messages(gateway.store)
    assert await gateway.games_and_wins(ann) == (0, 0)

    async def all_delivered():
        await gateway.sweeper.deliver_overdue()
        return not await waiting_messages(gateway.store)

    await until(all_delivered)
    for packed in [*undelivered, *reversed(undelivered)]:
        assert [await gateway.games_and_wins(guest) for guest in (ann, bob)] == [(1, 1), (1, 0)]
        assert await gateway.listed(bob, LISTING_MINE_FINISHED) == [code]
        await gateway.store.send(applying(gateway.store, packed))


async def test_a_message_that_was_overtaken_changes_no_list(gateway):
    store, item = gateway.store, "0000000000001:ABCDEF"
    mine = listings.unfinished_of("ann")
    joined, left = (
        messages.relist("ann", item, 3, [mine], []),
        messages.relist("ann", item, 4, [], [mine]),
    )
    for message in (left, joined):
        await store.send(applying(store, pack(message)))
    assert await listings.read_items(store, mine, 10) == []
    await store.send(applying(store, pack(messages.relist("ann", item, 5, [mine], []))))
    assert await listings.read_items(store, mine, 10) == [item]


async def test_a_game_that_ends_again_after_a_restore_counts_as_it_ended_last(gateway):
    ann = await gateway.sign_in("Ann")
    for won in (True, False):
        row = GameResult(turns=10 + won)
        await gateway.store.send(
            applying(gateway.store, pack(messages.result(ann.id, "g", row, won=won)))
        )
        assert await gateway.games_and_wins(ann) == (1, won)
        assert await read_totals(gateway.store, ann.id) == (1, won, 1, won, 0, 0, 1)
        assert await read_rows(gateway.store, ann.id, 1, 1) == [row]
