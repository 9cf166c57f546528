"""Which actor owns each game, and which games are overdue for an actor's attention."""

from typing import NamedTuple

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import decode_all, load_script

_CLAIM = load_script("games", "claim")
_TAKE_OVERDUE = load_script("games", "take_overdue")


class Claim(NamedTuple):
    owner: str
    # The last owner lost its lease without releasing the game.
    taken_over: bool


async def read_owner(store: Store, code: str) -> str | None:
    """The game's last owner, who may have died; "" if it was released; None if there is no game."""
    owner, version = await store.redis.hmget(keys.GAME + code, "owner", "version")
    return None if version is None else (owner or b"").decode()


async def is_open(store: Store, code: str) -> bool:
    """False for a code that is only reserved."""
    return await store.redis.hget(keys.GAME + code, "version") not in (None, b"0")


async def claim(store: Store, code: str, actor: str) -> Claim | None:
    """Names the game's owner, who may be another live actor. None if this one cannot take it."""
    reply = await store.run(_CLAIM, code, actor)
    return Claim(reply[0].decode(), bool(reply[1])) if reply else None


async def owned_by(store: Store, actor: str) -> list[str]:
    return decode_all(await store.redis.smembers(keys.OWNED + actor))


async def take_overdue(store: Store, *, grace_ms: int, postpone_ms: int, most: int) -> list[str]:
    """The codes of games that should have woken by now. Each is postponed, so others skip it."""
    return decode_all(await store.run(_TAKE_OVERDUE, grace_ms, postpone_ms, most))
