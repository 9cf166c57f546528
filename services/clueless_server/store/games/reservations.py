"""Codes reserved for new games. Everyone who asks under the same key gets the same game."""

from hashlib import sha256

from clueless.table.codes import new_code
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script

# An assigned key is kept for longer than any client retries.
_ASSIGNED_SECONDS = 600

_ASSIGN = load_script("games", "assign")
_RESERVE = load_script("games", "reserve")


def for_request(call: str, player_id: str, request_id: str) -> str:
    # The id is hashed, so that no key is made of what a user wrote.
    return f"{call}:{player_id}:{sha256(request_id.encode()).hexdigest()[:32]}"


def for_rematch(code: str, created_ms: int) -> str:
    return f"rematch:{code}:{created_ms}"


def for_queue(edition_digest: str) -> str:
    return f"queue:{edition_digest}"


async def reserve(store: Store, key: str, replacing: str = "") -> str:
    """The key's code. A new one is reserved if the key has none, or has the one being replaced."""
    while True:
        code: bytes | None = await store.run(_RESERVE, key, new_code(), replacing)
        if code:
            return code.decode()


async def look_up(store: Store, key: str) -> str:
    code: bytes = await store.redis.get(keys.RESERVATION + key) or b""
    return code.decode()


async def assign(store: Store, key: str, code: str, replacing: str) -> str:
    """Points a key, for a short while, to a game that was reserved under another key.

    A concurrent retry of the same request may have pointed it elsewhere first. Whichever code the
    key ends up with is returned.
    """
    assigned: bytes = await store.run(_ASSIGN, key, code, replacing, _ASSIGNED_SECONDS)
    return assigned.decode()
