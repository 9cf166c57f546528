"""Which actors and gateways are alive. Each holds a lease, and is taken for dead without one.

No game's safety depends on any of this, so none of it waits for Redis's replicas.
"""

from collections.abc import Set
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from redis.exceptions import RedisError

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import decode_all, load_script
from clueless_server.store.topology.partitions import Script

# An actor's first lease covers the start of its process on a busy machine.
STARTING_LEASE_MS = 20_000

_GRANT_LEASE = load_script("cluster", "grant_lease")
_HEARTBEAT = load_script("cluster", "heartbeat")
_LAST_OUTAGE = load_script("cluster", "last_outage")
_MEMBERSHIP = load_script("cluster", "membership")
_RENEW_LEASE = load_script("cluster", "renew_lease")
_REVOKE_LEASE = load_script("cluster", "revoke_lease")


@dataclass
class ActorInfo:
    id: str
    node: str
    shared: bool
    # This is 0 until the actor's process has started and renewed its lease.
    pid: int = 0
    games: int = 0


@dataclass
class Membership:
    """The cluster as Redis knows it."""

    actors: dict[str, ActorInfo] = field(default_factory=dict)
    # The ids of nodes that take no games.
    draining: set[str] = field(default_factory=set)
    # The ids of nodes on which a lease has lately lapsed, and none has been renewed since.
    # They are in order, with the latest to fail last.
    suspect: Set[str] = field(default_factory=set)
    gateways: int = 0


class Lapsed(NamedTuple):
    actors: list[str]
    gateways: list[str]


class Renewal(StrEnum):
    """What an actor learns when it renews its lease."""

    HELD = "held"
    # The lease had run out, but no gateway had revoked it yet.
    LATE = "late"
    REVOKED = "revoked"
    # The actor's node is being emptied.
    DRAINING = "draining"
    # The actor owns no game, and every gateway has been gone for a minute.
    ORPHANED = "orphaned"


async def heartbeat(store: Store, gateway: str, *, serving: bool) -> Lapsed:
    """Renews a gateway's lease, and revokes the actors' leases that have run out."""
    return Lapsed(*map(decode_all, await _run(store, _HEARTBEAT, gateway, serving)))


async def read_membership(store: Store) -> Membership:
    rows, draining, suspect, gateways = await _run(store, _MEMBERSHIP)
    actors = [
        ActorInfo(actor.decode(), node.decode(), shared == b"1", int(pid), count)
        for actor, node, shared, pid, count in rows
    ]
    return Membership(
        {actor.id: actor for actor in actors},
        set(decode_all(draining)),
        dict.fromkeys(decode_all(suspect)).keys(),
        gateways,
    )


async def grant_lease(
    store: Store, actor: ActorInfo, budget: int, *, even_if_suspect: bool = True
) -> bool:
    """False if the actor's node already has `budget` actors of its kind."""
    terms = int(actor.shared), budget, STARTING_LEASE_MS, even_if_suspect
    return bool(await _run(store, _GRANT_LEASE, actor.id, actor.node, *terms))


async def renew_lease(store: Store, actor: str, pid: int) -> Renewal:
    return Renewal((await _run(store, _RENEW_LEASE, actor, pid)).decode())


async def revoke_lease(store: Store, actor: str, *, only_if_idle: bool = False) -> bool:
    return bool(await _run(store, _REVOKE_LEASE, actor, only_if_idle))


async def holds_lease(store: Store, actor: str) -> bool:
    return await _command(store, "ZSCORE", keys.LEASES, actor) is not None


async def last_outage_ms(store: Store, code: str = "") -> int:
    """When a game's players were last unable to move."""
    barred = int(await store.command(code, "HGET", keys.OUTAGE, "barred") or 0)
    try:
        return max(barred, int(await _run(store, _LAST_OUTAGE)))
    except RedisError:
        # Clocks go on running while only the primary that holds the leases is away.
        if store.partition_of(code) == store.partition_of(keys.PROCESSES):
            raise
        return barred


async def forget_gateway(store: Store, gateway: str) -> None:
    await _command(store, "ZREM", keys.GATEWAYS, gateway)


async def revoke_all(store: Store) -> None:
    """Ends every lease at once, for a server that knows that it alone uses this Redis."""
    for actor in (await read_membership(store)).actors:
        await revoke_lease(store, actor)
    for key in (keys.DRAINING, keys.SUSPECT):
        await _command(store, "DEL", key)


async def _run(store: Store, script: Script, *arguments: object) -> Any:
    return await store.run(keys.PROCESSES, script, *arguments, durable=False)


async def _command(store: Store, name: str, key: str, *arguments: str) -> Any:
    call = store.partition_of(keys.PROCESSES).command(name, key, *arguments)
    return await store.send(call, durable=False)
