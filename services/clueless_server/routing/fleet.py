"""The cluster's game actors: starting them, keeping one warm, and ending those not needed."""

import asyncio
import secrets
import time
from functools import partial
from typing import Any

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL, REASON_UNAVAILABLE
from clueless_server import metrics
from clueless_server.actors.messages import PING, RELEASE_ALL
from clueless_server.background import Background
from clueless_server.logs import log
from clueless_server.routing.actor_client import ActorClient
from clueless_server.routing.placement import (
    Node,
    Vacancy,
    choose,
    failover_target,
    last_resort,
    standby,
    usable_nodes,
)
from clueless_server.routing.ray_cluster import RayCluster
from clueless_server.routing.scaling import SurplusWorkers, cores_needed, needed_workers
from clueless_server.settings import GatewaySettings, Placement
from clueless_server.store.cluster import draining, leases
from clueless_server.store.cluster.leases import ActorInfo, Membership
from clueless_server.store.connection import Store
from clueless_server.store.games import ownership

RETIRE_AFTER_SECONDS = 30.0
# A starting actor that Ray does not know for this long has lost the gateway that was starting it.
REGISTER_SECONDS = 3.0


class Fleet:
    def __init__(
        self, settings: GatewaySettings, store: Store, ray: RayCluster, background: Background
    ) -> None:
        self.membership = Membership()
        self.nodes: list[Node] = []
        self._settings = settings
        self._store = store
        self._ray = ray
        self._background = background
        self._clients: dict[str, ActorClient] = {}
        self._starting: dict[str, asyncio.Task[Any]] = {}
        # These claims are on their way to Redis, so the membership may not count them yet.
        # Each maps a game's code to an actor's id.
        self._claiming: dict[str, str] = {}
        self._idle_since: dict[str, float] = {}
        self._unknown_since: dict[str, float] = {}
        self._arriving = 0
        self._cores_asked = -1
        self._surplus = SurplusWorkers(settings)
        # Choices are made one at a time, so that each sees the one before.
        self._choosing = asyncio.Lock()

    def client(self, actor_id: str) -> ActorClient:
        if actor_id not in self._clients:
            self._clients[actor_id] = ActorClient(
                self._background,
                partial(self._find, actor_id),
                partial(self._on_actor_died, actor_id),
                lambda: self.membership.gateways,
            )
        return self._clients[actor_id]

    async def place(self, code: str, *, failed_over: bool) -> str | None:
        """Claims a game for an actor and returns its owner, or None if the caller should retry.

        `failed_over` says that the game's last owner died, so that its players are waiting.
        """
        self._arriving += 1
        try:
            async with self._choosing:
                # A game may just have ended, which would spare a refusal or a new process.
                if not isinstance(self._choose(), ActorInfo):
                    await self._read_membership()
                actor = (failed_over and self._failover_target()) or await self._next_actor(code)
        except RedisError:
            # No actor can start while the leases' primary is away, but one may be running.
            actor = failover_target(Placement.SHARED, self.nodes, self.membership)
            if actor is None:
                raise
        finally:
            self._arriving -= 1
        if actor is None:
            return None
        actor.games += 1
        self._claiming[code] = actor.id
        try:
            claim = await ownership.claim(self._store, code, actor.id)
        finally:
            del self._claiming[code]
        if claim is None:
            await self.refresh()
            return None
        if claim.taken_over:
            metrics.TAKEOVERS.inc()
            log.info("game taken over", game=code, actor=actor.id)
        return claim.owner

    async def refresh(self) -> None:
        async with self._choosing:
            await self._read_membership()

    async def refresh_nodes(self) -> None:
        """Learns of nodes that have come and gone, and renews the marks on draining ones."""
        self.nodes, dead = await self._ray.nodes()
        for actor in list(self.membership.actors.values()):
            if actor.node in dead:
                await self._on_actor_died(actor.id)
        for node in self.membership.draining & {node.id for node in self.nodes}:
            await draining.mark(self._store, node)

    async def reconcile(self) -> None:
        """Keeps the next game's actor and a standby warm, and retires the other idle ones."""
        async with self._choosing:
            await self._read_membership()
            choice = self._choose()
            overflowing = choice is not None and choice.shared
            spares = [await self._start_if_vacant(choice) if choice else None]
            if choice := standby(self.needed_workers(), self.membership):
                spares.append(await self._start_if_vacant(choice))
            kept = {spare.id for spare in spares if spare and not spare.games}
            for actor_id in self._retirable(kept, overflowing=overflowing):
                if await leases.revoke_lease(self._store, actor_id, only_if_idle=True):
                    del self.membership.actors[actor_id]
                    self.kill(actor_id)
        for actor_id in kept:
            # A call reveals a dead actor now, before a game depends on it.
            self.client(actor_id).send(PING)

    def consolidate(self) -> None:
        """Moves games from actors of their own to shared ones, if games overflow anyway."""
        choice = self._choose()
        if not (isinstance(choice, ActorInfo) and choice.shared and choice.pid):
            return
        ours = {node.id for node in self.nodes}
        for actor in self.membership.actors.values():
            if actor.games and not actor.shared and actor.node in ours:
                self.client(actor.id).send(RELEASE_ALL)

    async def ask_for_capacity(self) -> None:
        """Tells the autoscaler how many cores the games need, which sharing would hide from it."""
        cores = cores_needed(self._settings, self.membership)
        if cores != self._cores_asked:
            await self._ray.ask_for_cores(cores)
            self._cores_asked = cores

    async def empty_surplus_workers(self) -> None:
        """The autoscaler removes only a worker that has no actor. Each call empties one actor."""
        surplus = set(self.workers()) - set(self.needed_workers())
        due = self._surplus.due({node.id for node in surplus})
        busy = [a.id for a in self.membership.actors.values() if a.games and a.node in due]
        if busy:
            log.info("moving games off a worker that is not needed", actor=min(busy))
            await self.client(min(busy)).send(RELEASE_ALL)

    def update_metrics(self) -> None:
        actors = self.membership.actors.values()
        metrics.GAMES_LOADED.set(sum(actor.games for actor in actors))
        metrics.ACTORS.labels("shared").set(sum(actor.shared for actor in actors))
        metrics.ACTORS.labels("dedicated").set(sum(not actor.shared for actor in actors))

    def workers(self) -> list[Node]:
        return usable_nodes(self.nodes, self.membership)

    def needed_workers(self) -> list[Node]:
        return needed_workers(self._settings, self.nodes, self.membership)

    def has_worker(self) -> bool:
        return bool(self.workers())

    def kill(self, actor_id: str) -> None:
        """Ends an actor whose lease is revoked, in case it is frozen and cannot end itself."""
        self._background.start(self._ray.kill(actor_id))

    def _choose(self) -> ActorInfo | Vacancy | None:
        settings, arriving = self._settings, max(self._arriving, 1)
        for nodes in (self.needed_workers(), self.nodes):
            if choice := choose(
                settings.placement, settings.actors_per_core, nodes, self.membership, arriving
            ):
                return choice
        return None

    def _failover_target(self) -> ActorInfo | None:
        """A running actor for a failed actor's game, if the usual choice would have to start."""
        choice = self._choose()
        if isinstance(choice, ActorInfo) and choice.pid:
            return None
        return failover_target(self._settings.placement, self.nodes, self.membership)

    async def _next_actor(self, code: str) -> ActorInfo | None:
        choice = self._choose()
        if choice is None and await ownership.is_open(self._store, code):
            choice = last_resort(self.nodes, self.membership)
        if choice is None:
            if not self.has_worker():
                raise Refused(REASON_UNAVAILABLE, "The server has no worker. Try again shortly.")
            raise Refused(REASON_SERVER_FULL, "The server has no room for another game just now.")
        return await self._start_if_vacant(choice)

    async def _start_if_vacant(self, choice: ActorInfo | Vacancy) -> ActorInfo | None:
        """None if another gateway has just taken the vacancy."""
        if isinstance(choice, ActorInfo):
            return choice
        actor = ActorInfo(secrets.token_hex(8), choice.node.id, choice.shared)
        # A node that has failed since the membership was read calls for a new choice.
        knowingly = actor.node in self.membership.suspect
        if not await leases.grant_lease(
            self._store, actor, choice.budget, even_if_suspect=knowingly
        ):
            await self._read_membership()
            return None
        self.membership.actors[actor.id] = actor
        self._starting[actor.id] = asyncio.create_task(self._ray.start(actor.id, choice.node))
        self.client(actor.id).send(PING)
        return actor

    def _retirable(self, kept: set[str], *, overflowing: bool) -> list[str]:
        """While games overflow to shared actors, an idle actor for one game will get none."""
        now, ours = time.monotonic(), {node.id for node in self.nodes}
        self._idle_since = {
            actor.id: self._idle_since.get(actor.id, now)
            for actor in self.membership.actors.values()
            if not actor.games and actor.node in ours and actor.id not in kept
        }
        limit = min(RETIRE_AFTER_SECONDS, self._settings.actors.unload_after)
        return [
            actor_id
            for actor_id, since in self._idle_since.items()
            if now - since > limit or (overflowing and not self.membership.actors[actor_id].shared)
        ]

    async def _read_membership(self) -> None:
        known, claiming = set(self._clients), list(self._claiming.values())
        self.membership = await leases.read_membership(self._store)
        for actor_id in claiming:
            if actor := self.membership.actors.get(actor_id):
                actor.games = actor.games + 1 if actor.shared else 1
        for actor_id in known - self.membership.actors.keys():
            self._clients.pop(actor_id).close()
            self._unknown_since.pop(actor_id, None)

    async def _find(self, actor_id: str) -> Any | None:
        if starting := self._starting.pop(actor_id, None):
            return await starting
        actor = self.membership.actors.get(actor_id)
        has_run = actor and actor.pid
        # An unknown actor may also belong to another Ray cluster on this Redis.
        is_ours = actor and any(node.id == actor.node for node in self.nodes)
        handle = await self._ray.find(actor_id)
        if handle is None and is_ours:
            since = self._unknown_since.setdefault(actor_id, now := time.monotonic())
            if has_run or now - since >= REGISTER_SECONDS:
                await self._on_actor_died(actor_id)
        return handle

    async def _on_actor_died(self, actor_id: str) -> None:
        """Ray has reported a death, so there is no need to wait for the lease."""
        if await leases.revoke_lease(self._store, actor_id):
            log.warning("an actor died", actor=actor_id)
        self.membership.actors.pop(actor_id, None)
