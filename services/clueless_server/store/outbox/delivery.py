"""Sending messages: at once by whoever committed them, and by any gateway if that fails."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from redis.exceptions import RedisError

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.outbox.messages import Message, home_of, unpack
from clueless_server.store.scripts import load_script, pack, script_call
from clueless_server.store.topology.partitions import Call, Partition

# A script that includes these can call `post`, with a Mail.
POSTING = ("outbox/lua/apply.lua", "outbox/lua/post.lua")
POSTPONE_MS = 2000
AT_ONCE = 200

_DELIVER = load_script("outbox", "deliver", "outbox/lua/apply.lua")
_TAKE_OVERDUE = load_script("outbox", "take_overdue")


class Mail(NamedTuple):
    """One commit's messages. Those for its own partition are applied with it."""

    here: list[Message]
    elsewhere: list[bytes]


class Posted(NamedTuple):
    """A message that is in a partition's outbox."""

    source: Partition
    packed: bytes


def sort_mail(store: Store, source: Partition, messages: Iterable[Message]) -> Mail:
    mail = Mail([], [])
    for message in messages:
        if store.partition_of(home_of(message)) == source:
            mail.here.append(message)
        else:
            mail.elsewhere.append(pack(message))
    return mail


def applying(store: Store, packed: bytes) -> Call:
    return script_call(store.partition_of(home_of(unpack(packed))), _DELIVER, packed)


async def deliver(store: Store, posted: Sequence[Posted]) -> list[Call]:
    """Returns the calls that take the delivered messages out of their outboxes."""
    replies = await store.send_all([applying(store, each.packed) for each in posted])
    return [
        each.source.command("ZREM", keys.OUTBOX, each.packed)
        for each, reply in zip(posted, replies, strict=True)
        if not isinstance(reply, RedisError)
    ]


def taking_overdue(partition: Partition, queue: str, postpone_ms: int, most: int) -> Call:
    return script_call(partition, _TAKE_OVERDUE, partition.key(queue), postpone_ms, most)


async def deliver_overdue(store: Store, partitions: Sequence[Partition]) -> None:
    calls = [taking_overdue(each, keys.OUTBOX, POSTPONE_MS, AT_ONCE) for each in partitions]
    for source, taken in zip(partitions, await store.send_all(calls), strict=True):
        if not isinstance(taken, RedisError):
            removals = await deliver(store, [Posted(source, packed) for packed in taken])
            await store.send_all(removals, durable=False)
