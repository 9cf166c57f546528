"""Partitions: groups of keys that are always on one primary, so that a script can use them all."""

from functools import cache
from hashlib import sha1
from itertools import count
from typing import NamedTuple

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from clueless_server.store.topology.node import Command

NAMESPACE = "clueless:"
# This is part of the stored format: a name's partition follows from it.
CLUSTER_PARTITIONS = 128


class Script:
    """Lua source. It gets its partition's prefix as KEYS[1], and its arguments as ARGV[1].

    ARGV[2] is "1" if the primary has replicas, which must confirm a change before it is shown.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self.digest = sha1(source.encode(), usedforsecurity=False).hexdigest()


class Partition(NamedTuple):
    # In a cluster, this takes the place of NAMESPACE in every key, and holds a hash tag.
    prefix: str
    slot: int

    @property
    def is_sharded(self) -> bool:
        return self.prefix != NAMESPACE

    def key(self, name: str) -> str:
        return self.prefix + name.removeprefix(NAMESPACE)

    def command(self, name: str, key: str, *arguments: str | bytes | int) -> "Call":
        return Call(self, (name, self.key(key), *arguments))

    def publish(self, channel: str, message: bytes) -> "Call":
        return self.command("SPUBLISH" if self.is_sharded else "PUBLISH", channel, message)

    def script(self, script: Script, arguments: bytes) -> "Call":
        # No key has the prefix as its whole name. Declaring a key that is missing makes Redis
        # turn the script away while its slot is moving, when it might find only half of its keys.
        return Call(self, ("EVALSHA", script.digest, 1, self.prefix, arguments), script)


class Call(NamedTuple):
    partition: Partition
    command: Command
    script: Script | None = None


# A Redis that is not a cluster is one partition, whose keys have no hash tag.
WHOLE = Partition(NAMESPACE, 0)


def index_of(name: str, partitions: int) -> int:
    return key_slot(name.encode()) * partitions // REDIS_CLUSTER_HASH_SLOTS


@cache
def cluster_partitions() -> list[Partition]:
    """One in each equal range of slots, so that a primary's share follows its share of slots."""
    tags: dict[int, str] = {}
    numbers = map(str, count())
    while len(tags) < CLUSTER_PARTITIONS:
        tag = next(numbers)
        tags.setdefault(index_of(tag, CLUSTER_PARTITIONS), tag)
    return [
        Partition(f"{NAMESPACE}{{{tag}}}:", key_slot(tag.encode()))
        for _, tag in sorted(tags.items())
    ]


def plain_name(key: bytes) -> str:
    """A key's name without its hash tag."""
    name = key.decode(errors="replace")
    return NAMESPACE + name.partition("}:")[2] if name.startswith(NAMESPACE + "{") else name
