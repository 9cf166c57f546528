import msgpack
import pytest
from structlog.testing import capture_logs

from clueless_server.store import keys
from clueless_server.store.games.subscriptions import Subscriptions
from clueless_server.store.topology.subscriber import Subscriber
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


async def test_a_message_that_raises_is_logged_and_the_next_is_heard(store, background, heard):
    def listener(code, message):
        heard.append(message)
        if message == [b"faulty"]:
            raise ZeroDivisionError

    subscriptions = Subscriptions(store, listener)
    background.start(subscriptions.run())
    subscriptions.add("WANTED")
    await until(lambda: heard)
    with capture_logs() as logged:
        await publish(store, "WANTED", "faulty")
        await store.redis.publish(keys.CHANNEL + "WANTED", b"\xc1 is not MessagePack")
        await publish(store, "WANTED", "sound")
        await until(lambda: len(heard) == 3)
    assert heard == [SUBSCRIBED, [b"faulty"], [b"sound"]]
    assert [line["game"] for line in logged] == ["WANTED", "WANTED"]


async def test_a_fault_in_the_connection_itself_makes_another(
    store, background, heard, monkeypatch
):
    def raise_once(*_, **__):
        monkeypatch.undo()
        raise ZeroDivisionError

    monkeypatch.setattr(Subscriber, "_read", raise_once)
    subscriptions = Subscriptions(store, lambda *message: heard.append(message))
    subscriptions.add("WANTED")
    background.start(subscriptions.run())
    await until(lambda: ("WANTED", SUBSCRIBED) in heard)
