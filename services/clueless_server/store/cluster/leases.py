"""Which actors and gateways are alive. Each holds a lease, and is taken for dead without one."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import redis

from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.scripts import decode_all, encode_arguments, load_script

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
    # The ids of nodes on which a lease has lately lapsed.
    suspect: set[str] = field(default_factory=set)
    gateways: int = 0
    stored_games: int = 0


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
    return Lapsed(*map(decode_all, await store.run(_HEARTBEAT, gateway, serving)))


async def read_membership(store: Store) -> Membership:
    rows, draining, suspect, gateways, games = await store.run(_MEMBERSHIP)
    actors = [
        ActorInfo(actor.decode(), node.decode(), shared == b"1", int(pid), count)
        for actor, node, shared, pid, count in rows
    ]
    return Membership(
        {actor.id: actor for actor in actors},
        set(decode_all(draining)),
        set(decode_all(suspect)),
        gateways,
        games,
    )


async def grant_lease(store: Store, actor: ActorInfo, budget: int) -> bool:
    """False if the actor's node already has `budget` actors of its kind."""
    place = actor.node, int(actor.shared)
    return bool(await store.run(_GRANT_LEASE, actor.id, *place, budget, STARTING_LEASE_MS))


def renew_lease(connection: redis.Redis, actor: str, pid: int) -> Renewal:
    """This blocks, because an actor renews its lease from a thread."""
    reply = connection.register_script(_RENEW_LEASE)(args=[encode_arguments((actor, pid))])
    return Renewal(reply.decode())


async def revoke_lease(store: Store, actor: str, *, only_if_idle: bool = False) -> bool:
    return bool(await store.run(_REVOKE_LEASE, actor, only_if_idle))


async def holds_lease(store: Store, actor: str) -> bool:
    return await store.redis.zscore(keys.LEASES, actor) is not None


async def last_outage_ms(store: Store) -> int:
    ended: int = await store.run(_LAST_OUTAGE)
    return ended


async def forget_gateway(store: Store, gateway: str) -> None:
    await store.redis.zrem(keys.GATEWAYS, gateway)


async def revoke_all(store: Store) -> None:
    """Ends every lease at once, for a server that knows that it alone uses this Redis."""
    for actor in (await read_membership(store)).actors:
        await revoke_lease(store, actor)
    await store.redis.delete(keys.DRAINING, keys.SUSPECT)
