"""Codes reserved for new games. Everyone who asks under the same key gets the same game."""

from hashlib import sha256

from clueless.table.codes import new_code
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script

# An assigned key is kept for longer than any client retries.
_ASSIGNED_SECONDS = 600
# A reservation lapses after this long, unless its game is opened.
_RESERVED_SECONDS = 120

_ASSIGN = load_script("games", "assign")
_RESERVE = load_script("games", "reserve")


def for_request(call: str, player_id: str, request_id: str) -> str:
    # The id is hashed, so that no key is made of what a user wrote.
    return f"{call}:{player_id}:{sha256(request_id.encode()).hexdigest()[:32]}"


def for_rematch(code: str, created_ms: int) -> str:
    return f"rematch:{code}:{created_ms}"


def for_queue(edition_digest: str, lane: int = 0) -> str:
    """The later lanes are for those who may not sit with someone in an earlier one."""
    return f"queue:{edition_digest}:{lane}" if lane else f"queue:{edition_digest}"


def for_arranged(description: str) -> str:
    return f"arranged:{sha256(description.encode()).hexdigest()[:32]}"


async def reserve(store: Store, key: str, replacing: str = "") -> str:
    """The key's code. A new one is reserved if the key has none, or has the one being replaced."""
    while True:
        code = await look_up(store, key)
        if code and code != replacing and await store.command(code, "EXISTS", keys.GAME + code):
            return code
        # The key and the code are in different partitions, so the code is taken first.
        fresh = new_code()
        if await store.run(
            fresh, _RESERVE, fresh, keys.RESERVATION + key, _RESERVED_SECONDS * 1000
        ):
            if await store.run(key, _ASSIGN, key, fresh, code, _RESERVED_SECONDS) == fresh.encode():
                return fresh
            await store.command(fresh, "DEL", keys.GAME + fresh)


async def look_up(store: Store, key: str) -> str:
    code: bytes = await store.command(key, "GET", keys.RESERVATION + key) or b""
    return code.decode()


async def assign(store: Store, key: str, code: str, replacing: str) -> str:
    """Points a key, for a short while, to a game that was reserved under another key.

    A concurrent retry of the same request may have pointed it elsewhere first. Whichever code the
    key ends up with is returned.
    """
    assigned: bytes = await store.run(key, _ASSIGN, key, code, replacing, _ASSIGNED_SECONDS)
    return assigned.decode()
