"""Guests and their tokens. A token is "ID.SECRET", and only a hash of the secret is stored."""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from redis.exceptions import RedisError

from clueless.v1.service_pb2 import Player
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script

_AUTHENTICATE = load_script("players", "authenticate")
_SIGN_IN = load_script("players", "sign_in")
_TOKEN = re.compile(r"([0-9a-f]{16})\.([\w-]{43})", re.ASCII)


class Guest(NamedTuple):
    id: str
    name: str


class GuestStore:
    def __init__(self, store: Store, keep_seconds: float) -> None:
        self._store = store
        self._keep_ms = int(keep_seconds * 1000)
        self._cache: TTLCache[str, Guest] = TTLCache(50_000, ttl=min(300, keep_seconds / 2))
        # While a guest's own primary is away, this lets them play their games on the others.
        self._last_known: LRUCache[str, Guest] = LRUCache(50_000)

    async def sign_in(self, name: str) -> tuple[Guest, str]:
        guest, secret = Guest(secrets.token_hex(8), name), secrets.token_urlsafe(32)
        await self._store.run(guest.id, _SIGN_IN, guest.id, name, _hashed(secret), self._keep_ms)
        token = f"{guest.id}.{secret}"
        self._cache[token] = self._last_known[token] = guest
        return guest, token

    def cached(self, token: str) -> Guest | None:
        """The guest, if this gateway has seen their token lately."""
        return self._cache.get(token)

    async def look_up(self, token: str) -> Guest | None:
        parts = _TOKEN.fullmatch(token)
        if parts is None:
            return None
        guest_id, secret = parts[1], _hashed(parts[2])
        try:
            name = await self._store.run(guest_id, _AUTHENTICATE, guest_id, secret, self._keep_ms)
        except RedisError:
            if token in self._last_known:
                return self._last_known[token]
            raise
        if name is None:
            self._last_known.pop(token, None)
            return None
        guest = self._cache[token] = self._last_known[token] = Guest(guest_id, name.decode())
        return guest

    async def player(self, guest: Guest) -> Player:
        key = keys.GUEST + guest.id
        games, wins = await self._store.command(guest.id, "HMGET", key, "games", "wins")
        return Player(id=guest.id, name=guest.name, games=int(games or 0), wins=int(wins or 0))


def _hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
