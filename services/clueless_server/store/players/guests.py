"""Guests and their tokens. A token is "ID.SECRET", and only a hash of the secret is stored."""

import re
import secrets
from hashlib import sha256
from typing import NamedTuple

from cachetools import TTLCache

from clueless.v1.service_pb2 import Player
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script

_AUTHENTICATE = load_script("players", "authenticate")
_TOKEN = re.compile(r"([0-9a-f]{16})\.([\w-]{43})", re.ASCII)


class Guest(NamedTuple):
    id: str
    name: str


class GuestStore:
    def __init__(self, store: Store, keep_seconds: float) -> None:
        self._store = store
        self._keep_ms = int(keep_seconds * 1000)
        self._cache: TTLCache[str, Guest] = TTLCache(50_000, ttl=min(300, keep_seconds / 2))

    async def sign_in(self, name: str) -> tuple[Guest, str]:
        guest, secret = Guest(secrets.token_hex(8), name), secrets.token_urlsafe(32)
        key = keys.GUEST + guest.id
        transaction = self._store.redis.pipeline()
        transaction.hset(key, mapping={"name": name, "secret": _hashed(secret)})
        await transaction.pexpire(key, self._keep_ms).execute()
        token = f"{guest.id}.{secret}"
        self._cache[token] = guest
        return guest, token

    def cached(self, token: str) -> Guest | None:
        """The guest, if this gateway has seen their token lately."""
        return self._cache.get(token)

    async def look_up(self, token: str) -> Guest | None:
        if parts := _TOKEN.fullmatch(token):
            name = await self._store.run(_AUTHENTICATE, parts[1], _hashed(parts[2]), self._keep_ms)
            if name is not None:
                guest = self._cache[token] = Guest(parts[1], name.decode())
                return guest
        return None

    async def player(self, guest: Guest) -> Player:
        games, wins = await self._store.redis.hmget(keys.GUEST + guest.id, "games", "wins")
        return Player(id=guest.id, name=guest.name, games=int(games or 0), wins=int(wins or 0))


def _hashed(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
