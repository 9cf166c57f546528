import pytest

from clueless_server.streaming import feeds, presence
from support.local_gateway import watching
from support.waiting import until


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for module in (feeds, presence):
        monkeypatch.setattr(module, "DEPARTURE_SECONDS", 0.01)


def connected(gateway, code, *expected):
    async def condition():
        members = (await gateway.record(code)).table.members
        return [member.name for member in members if member.connected] == list(expected)

    return until(condition)


async def test_players_are_connected_while_they_watch_and_then_the_feed_is_dropped(gateway, store):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    code = await gateway.new_lobby(ann, bob)
    async with (
        watching(gateway.feeds, code, ann.id, 0),
        watching(gateway.feeds, code, "spectator", 0),
    ):
        await connected(gateway, code, "Ann")
        [attendance] = (await gateway.record(code)).attendance
        assert attendance.player_ids == [ann.id]
    await connected(gateway, code)

    async def unsubscribed():
        return not await store.redis.pubsub_channels()

    await until(unsubscribed)


async def test_leaving_one_gateway_does_not_undo_a_stream_on_another(gateway, new_gateway):
    ann, bob = await gateway.sign_in("Ann"), await gateway.sign_in("Bob")
    code = await gateway.new_lobby(ann, bob)
    other = await new_gateway()
    async with watching(other.feeds, code, ann.id, 0):
        async with (
            watching(gateway.feeds, code, ann.id, 0),
            watching(gateway.feeds, code, bob.id, 0),
        ):
            await connected(gateway, code, "Ann", "Bob")
        await connected(gateway, code, "Ann")
