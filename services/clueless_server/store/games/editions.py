"""Editions, stored by their content, so that a game keeps the one that it began with."""

from hashlib import sha256

from cachetools import LRUCache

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

    async def put(self, edition: Edition) -> str:
        """Stores an edition, if it is not there yet, and returns its digest."""
        data = edition.SerializeToString(deterministic=True)
        digest = _digest(data)
        if not await self._store.redis.hexists(keys.EDITIONS, digest):
            await self._store.redis.hset(keys.EDITIONS, digest, data)
        return digest

    async def book(self, digest: str) -> Rulebook:
        if digest not in self._books:
            data = await self._store.redis.hget(keys.EDITIONS, digest)
            if data is None or _digest(data) != digest:
                raise damaged()
            self._books[digest] = Rulebook(parse(Edition, data))
        return self._books[digest]
