import msgpack
import pytest

from clueless_server.store import keys
from clueless_server.store.games.subscriptions import Subscriptions
from support.waiting import until

SUBSCRIBED = [b"subscribed"]


@pytest.fixture
def heard():
    return []


@pytest.fixture
async def subscriptions(store, background, heard):
    running = Subscriptions(store, lambda *message: heard.append(message))
    background.start(running.run())
    return running


async def publish(store, code, *message):
    """Returns how many connections were listening."""
    return await store.redis.publish(keys.CHANNEL + code, msgpack.packb(message))


async def test_a_games_messages_arrive_in_order_after_word_that_it_is_subscribed(
    store, subscriptions, heard
):
    subscriptions.add("WANTED")
    await until(lambda: heard)
    for code, number in (("WANTED", 1), ("IGNORE", 2), ("WANTED", 3)):
        await publish(store, code, "desk", number)
    await until(lambda: len(heard) == 3)
    assert heard == [("WANTED", SUBSCRIBED), ("WANTED", [b"desk", 1]), ("WANTED", [b"desk", 3])]


async def test_the_last_word_on_a_game_stands(store, subscriptions, heard):
    subscriptions.add("BEFORE")
    await until(lambda: heard)
    subscriptions.remove("BEFORE")
    subscriptions.add("BRIEF")
    subscriptions.remove("BRIEF")
    subscriptions.remove("BACK")
    subscriptions.add("BACK")

    async def only_back():
        return await store.redis.pubsub_channels() == [f"{keys.CHANNEL}BACK".encode()]

    await until(only_back)


async def test_after_a_lost_connection_each_game_is_subscribed_again_and_told(
    store, subscriptions, heard
):
    subscriptions.add("FIRST")
    subscriptions.add("SECOND")
    await until(lambda: len(heard) == 2)
    heard.clear()
    assert await store.redis.client_kill_filter(_type="pubsub") == 1
    await until(lambda: {code for code, said in heard if said == SUBSCRIBED} == {"FIRST", "SECOND"})
    assert await publish(store, "FIRST", "gone") == 1
    await until(lambda: heard[-1] == ("FIRST", [b"gone"]))
