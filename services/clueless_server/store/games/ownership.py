"""Which actor owns each game, and which games are overdue for an actor's attention.

The owner and the epoch, in the game's own partition, are what make a game safe. The set of each
actor's games is kept with the leases, and only guides placement, so it may lag behind.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import ceil
from typing import NamedTuple

from redis.exceptions import RedisError

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import decode_all, load_script, script_call
from clueless_server.store.topology.partitions import Partition

_ADMIT = load_script("games", "admit")
_CLAIM = load_script("games", "claim")
_RECOUNT = load_script("games", "recount")
_TAKE_OVERDUE = load_script("games", "take_overdue")


class Claim(NamedTuple):
    owner: str
    # The last owner lost its lease without releasing the game.
    taken_over: bool


async def read_owner(store: Store, code: str) -> str | None:
    """The game's last owner, who may have died; "" if it was released; None if there is no game."""
    owner, version = await store.command(code, "HMGET", keys.GAME + code, "owner", "version")
    return None if version is None else (owner or b"").decode()


async def is_open(store: Store, code: str) -> bool:
    """False for a code that is only reserved."""
    return await store.command(code, "HGET", keys.GAME + code, "version") not in (None, b"0")


async def claim(store: Store, code: str, actor: str) -> Claim | None:
    """Names the game's owner, who may be another live actor. None if this one cannot take it."""
    owner = await read_owner(store, code)
    if owner is None:
        return None
    try:
        verdict = await store.run(
            keys.PROCESSES, _ADMIT, code, actor, owner or False, durable=False
        )
    except RedisError:
        # A released game need not wait for the primary that holds the leases.
        if owner:
            raise
        verdict = b"admitted"
    if verdict != b"admitted":
        return Claim(owner, False) if verdict == b"owned" else None
    reply = await store.run(code, _CLAIM, code, actor, owner)
    claimed = Claim(reply[0].decode(), bool(reply[1])) if reply else None
    if claimed is None or claimed.owner != actor:
        await recount(store, actor, lost=[code])
    return claimed


async def owned_by(store: Store, actor: str) -> list[str]:
    call = store.partition_of(keys.PROCESSES).command("SMEMBERS", keys.OWNED + actor)
    return decode_all(await store.send(call, durable=False))


async def recount(
    store: Store, actor: str, *, gained: Iterable[str] = (), lost: Iterable[str] = ()
) -> None:
    """Changes an actor's set of games. If that fails, the actor mends it within seconds."""
    with suppress(RedisError):
        await store.run(keys.PROCESSES, _RECOUNT, actor, list(gained), list(lost), durable=False)


async def take_overdue(
    store: Store,
    *,
    grace_ms: int,
    postpone_ms: int,
    most: int,
    partitions: Sequence[Partition] = (),
) -> list[str]:
    """The codes of games that should have woken by now. Each is postponed, so others skip it."""
    partitions = partitions or store.partitions
    arguments = grace_ms, postpone_ms, ceil(most / len(partitions))
    calls = [script_call(partition, _TAKE_OVERDUE, *arguments) for partition in partitions]
    replies = await store.send_all(calls, durable=False)
    return [code for codes in replies if isinstance(codes, list) for code in decode_all(codes)]
