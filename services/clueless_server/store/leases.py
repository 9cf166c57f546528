"""Who is alive, and which actor owns which game."""

from dataclasses import dataclass, field
from typing import NamedTuple

from clueless_server.store import keys
from clueless_server.store.connection import Store

# An actor's first lease covers the start of its process on a busy machine.
STARTING_LEASE_MS = 20_000


@dataclass
class Actor:
    id: str
    node: str
    shared: bool
    pid: int = 0
    games: int = 0


@dataclass
class Roster:
    actors: dict[str, Actor] = field(default_factory=dict)
    draining: set[str] = field(default_factory=set)
    suspect: set[str] = field(default_factory=set)
    gateways: int = 0
    stored_games: int = 0


class Beat(NamedTuple):
    struck_actors: list[str]
    lapsed_gateways: list[str]


class Claim(NamedTuple):
    owner: str
    taken_over: bool


async def beat(store: Store, gateway: str, *, serving: bool) -> Beat:
    return Beat(*map(_decoded, await store.run("beat", gateway, serving)))


async def read_roster(store: Store) -> Roster:
    rows, draining, suspect, gateways, games = await store.run("roster")
    actors = [
        Actor(actor.decode(), node.decode(), shared == b"1", int(pid), count)
        for actor, node, shared, pid, count in rows
    ]
    return Roster(
        {actor.id: actor for actor in actors},
        set(_decoded(draining)),
        set(_decoded(suspect)),
        gateways,
        games,
    )


async def enlist(store: Store, actor: Actor, budget: int) -> bool:
    place = actor.node, int(actor.shared)
    return bool(await store.run("enlist", actor.id, *place, budget, STARTING_LEASE_MS))


async def strike(store: Store, actor: str, *, only_if_idle: bool = False) -> bool:
    return bool(await store.run("strike", actor, only_if_idle))


async def read_owner(store: Store, code: str) -> str | None:
    """The game's last owner, who may have died; "" if it was released; None if there is no game."""
    owner, version = await store.redis.hmget(keys.GAME + code, "owner", "version")
    return None if version is None else (owner or b"").decode()


async def holds_lease(store: Store, actor: str) -> bool:
    return await store.redis.zscore(keys.LEASES, actor) is not None


async def claim(store: Store, code: str, actor: str) -> Claim | None:
    reply = await store.run("claim", code, actor)
    return Claim(reply[0].decode(), bool(reply[1])) if reply else None


async def owned_by(store: Store, actor: str) -> list[str]:
    return _decoded(await store.redis.smembers(keys.OWNED + actor))


async def take_overdue(store: Store, *, grace_ms: int, postpone_ms: int, most: int) -> list[str]:
    return _decoded(await store.run("overdue", grace_ms, postpone_ms, most))


async def last_outage_ms(store: Store) -> int:
    ended: int = await store.run("outage")
    return ended


async def forget_gateway(store: Store, gateway: str) -> None:
    await store.redis.zrem(keys.GATEWAYS, gateway)


async def void_all(store: Store) -> None:
    """Ends every lease at once, for a server that knows that it alone uses this Redis."""
    for actor in (await read_roster(store)).actors:
        await strike(store, actor)
    await store.redis.delete(keys.DRAINING, keys.SUSPECT)


def _decoded(items: list[bytes]) -> list[str]:
    return [item.decode() for item in items]
