"""Editions, stored by their content, so that a game keeps the one that it began with.

Every partition has a copy, so that no game depends on another partition's primary.
"""

from contextlib import suppress
from hashlib import sha256

from cachetools import LRUCache
from redis.exceptions import RedisError

from clueless.rules import Rulebook
from clueless.v1.edition_pb2 import Edition
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.errors import damaged
from clueless_server.store.games.records import parse


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


class EditionStore:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._books: LRUCache[str, Rulebook] = LRUCache(64)
        self._stored: set[str] = set()

    async def put(self, edition: Edition) -> str:
        """Stores an edition, if it is not there yet, and returns its digest."""
        data = edition.SerializeToString(deterministic=True)
        digest, store = _digest(data), self._store
        # Redis may have come back empty, so one copy is looked for every time.
        if digest in self._stored:
            try:
                if await store.command(digest, "HEXISTS", keys.EDITIONS, digest):
                    return digest
            except RedisError:
                if len(store.partitions) > 1:
                    return digest
                raise
        await self._copy_everywhere(digest, data)
        self._stored.add(digest)
        return digest

    async def book(self, digest: str) -> Rulebook:
        if digest not in self._books:
            self._books[digest] = Rulebook(parse(Edition, await self._read(digest)))
        return self._books[digest]

    async def _copy_everywhere(self, digest: str, data: bytes) -> None:
        store = self._store
        looks = [each.command("HEXISTS", keys.EDITIONS, digest) for each in store.partitions]
        found = await store.send_all(looks)
        written = await store.send_all(
            [
                partition.command("HSET", keys.EDITIONS, digest, data)
                for partition, has_it in zip(store.partitions, found, strict=True)
                if has_it == 0
            ]
        )
        if 1 not in found and all(isinstance(reply, RedisError) for reply in written):
            raise (written or found)[0]

    async def _read(self, digest: str) -> bytes:
        store = self._store
        with suppress(RedisError):
            data: bytes | None = await store.command(digest, "HGET", keys.EDITIONS, digest)
            if data and _digest(data) == digest:
                return data
        calls = [each.command("HGET", keys.EDITIONS, digest) for each in store.partitions]
        copies = await store.send_all(calls)
        for copy in copies:
            if isinstance(copy, bytes) and _digest(copy) == digest:
                return copy
        raise next((copy for copy in copies if isinstance(copy, RedisError)), damaged())
