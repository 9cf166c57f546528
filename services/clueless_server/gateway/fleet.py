"""The cluster's game actors: starting them, keeping one warm, and ending those not needed."""

import asyncio
import math
import secrets
import time
from functools import partial
from typing import Any

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_SERVER_FULL, REASON_UNAVAILABLE
from clueless_server.actors.orders import GIVE_BACK, PING
from clueless_server.gateway import metrics
from clueless_server.gateway.link import Link
from clueless_server.gateway.placement import Node, Vacancy, choose, refuge
from clueless_server.gateway.ray_cluster import RayCluster
from clueless_server.logs import log
from clueless_server.settings import GatewaySettings, Placement
from clueless_server.store import draining, leases
from clueless_server.store.connection import Store
from clueless_server.store.leases import Actor, Roster
from clueless_server.timing import Background

RETIRE_AFTER_SECONDS = 30.0
# What the autoscaler is asked to provide for.
GAMES_A_CORE = 1000


class Fleet:
    def __init__(
        self, settings: GatewaySettings, store: Store, ray: RayCluster, background: Background
    ) -> None:
        self.roster = Roster()
        self.nodes: list[Node] = []
        self._settings = settings
        self._store = store
        self._ray = ray
        self._background = background
        self._links: dict[str, Link] = {}
        self._starting: dict[str, asyncio.Task[Any]] = {}
        # Claims on their way to Redis, which a roster may not show yet: actor id by game.
        self._claiming: dict[str, str] = {}
        self._idle_since: dict[str, float] = {}
        self._arriving = 0
        self._cores_asked = -1
        # Choices are made one at a time, so that each sees the one before.
        self._choosing = asyncio.Lock()

    def link(self, actor_id: str) -> Link:
        if actor_id not in self._links:
            self._links[actor_id] = Link(
                self._background, partial(self._find, actor_id), partial(self._bury, actor_id)
            )
        return self._links[actor_id]

    async def place(self, code: str, *, stranded: bool) -> str | None:
        """Claims a game for an actor, and returns its owner; None if that should be retried."""
        self._arriving += 1
        try:
            async with self._choosing:
                # Before a refusal or a new process, see whether some game has just ended.
                if not isinstance(self._choose(), Actor):
                    await self._read_roster()
                actor = (stranded and self._refuge()) or await self._next_actor()
        finally:
            self._arriving -= 1
        if actor is None:
            return None
        actor.games += 1
        self._claiming[code] = actor.id
        try:
            claim = await leases.claim(self._store, code, actor.id)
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
            await self._read_roster()

    async def survey(self) -> None:
        """Learns of nodes that have come and gone."""
        self.nodes, dead = await self._ray.nodes()
        for actor in list(self.roster.actors.values()):
            if actor.node in dead:
                await self._bury(actor.id)
        for node in self.roster.draining & {node.id for node in self.nodes}:
            await draining.mark(self._store, node)

    async def tend(self) -> None:
        """Keeps the next game's actor warm, and retires the other idle ones."""
        async with self._choosing:
            await self._read_roster()
            spare = await self._next_actor() if self._choose() else None
            for actor_id in self._long_idle(spare):
                if await leases.strike(self._store, actor_id, only_if_idle=True):
                    del self.roster.actors[actor_id]
                    self.dismiss(actor_id)
        if spare and not spare.games:
            # Any call shows whether it still lives, before a game depends on it.
            self.link(spare.id).send(PING)

    def pack(self) -> None:
        """Moves games from actors of their own to shared ones, if games overflow anyway."""
        choice = self._choose()
        if not (isinstance(choice, Actor) and choice.shared and choice.pid):
            return
        ours = {node.id for node in self.nodes}
        for actor in self.roster.actors.values():
            if actor.games and not actor.shared and actor.node in ours:
                self.link(actor.id).send(GIVE_BACK)

    async def ask_for_capacity(self) -> None:
        """Sharing hides demand from the autoscaler, so it is told in cores."""
        dedicated = self._settings.placement is Placement.DEDICATED
        games = sum(actor.games for actor in self.roster.actors.values()) + 1
        cores = math.ceil(games / (self._settings.actors_per_core if dedicated else GAMES_A_CORE))
        if cores != self._cores_asked:
            await self._ray.ask_for_cores(cores)
            self._cores_asked = cores

    def has_worker(self) -> bool:
        return any(node.cores and node.id not in self.roster.draining for node in self.nodes)

    def dismiss(self, actor_id: str) -> None:
        """Ends an actor that has been struck off, in case it is frozen and cannot end itself."""
        self._background.start(self._ray.kill(actor_id))

    def _choose(self) -> Actor | Vacancy | None:
        settings = self._settings
        return choose(
            settings.placement,
            settings.actors_per_core,
            self.nodes,
            self.roster,
            max(self._arriving, 1),
        )

    def _refuge(self) -> Actor | None:
        """Where a failed actor's game can go on at once, if the usual choice must start first."""
        choice = self._choose()
        if isinstance(choice, Actor) and choice.pid:
            return None
        return refuge(self._settings.placement, self.nodes, self.roster)

    async def _next_actor(self) -> Actor | None:
        choice = self._choose()
        if choice is None:
            if not self.has_worker():
                raise Refused(REASON_UNAVAILABLE, "The server has no worker. Try again shortly.")
            raise Refused(REASON_SERVER_FULL, "The server has no room for another game just now.")
        if isinstance(choice, Actor):
            return choice
        actor = Actor(secrets.token_hex(8), choice.node.id, choice.shared)
        if not await leases.enlist(self._store, actor, choice.budget):
            await self._read_roster()
            return None
        self.roster.actors[actor.id] = actor
        self._starting[actor.id] = asyncio.create_task(self._ray.start(actor.id, choice.node))
        self.link(actor.id).send(PING)
        return actor

    def _long_idle(self, spare: Actor | None) -> list[str]:
        now, ours = time.monotonic(), {node.id for node in self.nodes}
        self._idle_since = {
            actor.id: self._idle_since.get(actor.id, now)
            for actor in self.roster.actors.values()
            if not actor.games and actor.node in ours and actor is not spare
        }
        patience = min(RETIRE_AFTER_SECONDS, self._settings.actors.unload_after)
        return [actor_id for actor_id, since in self._idle_since.items() if now - since > patience]

    async def _read_roster(self) -> None:
        linked, claiming = set(self._links), list(self._claiming.values())
        self.roster = await leases.read_roster(self._store)
        for actor_id in claiming:
            if actor := self.roster.actors.get(actor_id):
                actor.games = actor.games + 1 if actor.shared else 1
        for actor_id in linked - self.roster.actors.keys():
            self._links.pop(actor_id).close()

    async def _find(self, actor_id: str) -> Any | None:
        if starting := self._starting.pop(actor_id, None):
            return await starting
        actor = self.roster.actors.get(actor_id)
        has_run_here = actor and actor.pid and any(node.id == actor.node for node in self.nodes)
        handle = await self._ray.find(actor_id)
        # Otherwise it may be starting, or belong to another Ray cluster on this Redis.
        if handle is None and has_run_here:
            await self._bury(actor_id)
        return handle

    async def _bury(self, actor_id: str) -> None:
        """Ray has reported a death, so there is no need to wait for the lease."""
        if await leases.strike(self._store, actor_id):
            log.warning("an actor died", actor=actor_id)
        self.roster.actors.pop(actor_id, None)
