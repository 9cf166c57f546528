"""Puts a gateway together, runs its routine work, and takes it apart."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, suppress
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from redis.exceptions import RedisError

from clueless_server.gateway import admin_service, game_service, listener, metrics, strain
from clueless_server.gateway.callers import Door
from clueless_server.gateway.feeds import Feeds
from clueless_server.gateway.fleet import Fleet
from clueless_server.gateway.limits import Limits
from clueless_server.gateway.lobbies import Lobbies
from clueless_server.gateway.ray_cluster import RayCluster
from clueless_server.gateway.readiness import Readiness, serving_probes
from clueless_server.gateway.readings import Readings
from clueless_server.gateway.router import Router
from clueless_server.gateway.streams import Streams
from clueless_server.gateway.submission import Actions
from clueless_server.gateway.sweeper import Sweeper
from clueless_server.logs import log
from clueless_server.settings import GatewaySettings, StartupError
from clueless_server.store import leases
from clueless_server.store.connection import Store
from clueless_server.store.editions import Shelf
from clueless_server.store.guests import Guests
from clueless_server.throughput import favour_throughput
from clueless_server.timing import Background

BEAT_SECONDS = 0.5
SWEEP_SECONDS = 0.25
STOP_GRACE_SECONDS = 2.0


class Gateway:
    def __init__(
        self, settings: GatewaySettings, store: Store, ray: RayCluster, background: Background
    ) -> None:
        self.port = 0
        self.id = secrets.token_hex(8)
        self.readiness = Readiness(game_service.SERVICE.full_name)
        self._settings = settings
        self._store = store
        self._background = background
        self._shelf = Shelf(store)
        self._limits = Limits(settings.rate_limits)
        self._strain = strain.Strain()
        self._fleet = Fleet(settings, store, ray, background)
        self._router = Router(store, self._fleet)
        self._sweeper = Sweeper(store, self._router, background)
        self.feeds = Feeds(self.id, store, self._router, background)

    def add_services(self, server: grpc.aio.Server) -> None:
        settings, store, limits, router = self._settings, self._store, self._limits, self._router
        guests = Guests(store, settings.keep_guests)
        door = Door(store, guests, limits, settings.trusted_proxies)
        actions = Actions(router, self._strain)
        lobbies = Lobbies(settings, store, router, self._shelf, limits, self._strain)
        readings = Readings(store, self._shelf)
        calls = game_service.GameService(
            settings, door, limits, guests, router, actions, lobbies, readings
        )
        streams = Streams(door, limits, self.feeds, actions)
        services: dict[str, dict[str, Any]] = {
            game_service.SERVICE.full_name: calls.handlers() | streams.handlers()
        }
        if settings.admin_token:
            admin = admin_service.AdminService(
                settings.admin_token, door, store, self._fleet, router
            )
            services[admin_service.SERVICE.full_name] = admin.handlers()
        server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*service) for service in services.items()]
        )
        health_pb2_grpc.add_HealthServicer_to_server(self.readiness.health, server)
        reflection.enable_server_reflection(
            [*services, health.SERVICE_NAME, reflection.SERVICE_NAME], server
        )

    async def start(self) -> None:
        for risk in await self._store.risks():
            log.warning(risk)
        if self._settings.sole_user:
            await leases.void_all(self._store)
        await self._beat()
        await self._survey()
        await self._tend()
        # A Redis that is full takes no new edition, but can still expire games to make room.
        with suppress(RedisError):
            for edition in self._settings.editions.values():
                await self._shelf.put(edition)
        await self.readiness.judge()

        repeat = self._background.repeat
        repeat(BEAT_SECONDS, self._beat)
        repeat(BEAT_SECONDS, self._tend)
        repeat(BEAT_SECONDS, self.readiness.judge)
        repeat(1.0, self._survey)
        repeat(SWEEP_SECONDS, self._sweeper.wake_overdue)
        repeat(1.0, self._sweeper.clear_lapsed_gateways)
        repeat(strain.WINDOW_SECONDS, self._strain.close_window)
        repeat(60.0, self._limits.forget_rested)
        if not self._settings.sole_user:
            repeat(5.0, self._fleet.ask_for_capacity)

    async def _beat(self) -> None:
        serving = self.readiness.ready and self._fleet.has_worker()
        struck, self._sweeper.lapsed_gateways = await leases.beat(
            self._store, self.id, serving=serving
        )
        self.readiness.heard_from_redis()
        for actor in struck:
            log.warning("an actor's lease lapsed", actor=actor)
            self._fleet.dismiss(actor)

    async def _survey(self) -> None:
        await self._fleet.survey()
        if self._fleet.has_worker():
            self.readiness.heard_of_a_worker()

    async def _tend(self) -> None:
        await self._fleet.tend()
        if self._strain.busy:
            self._fleet.pack()
        metrics.count(self._fleet.roster)


@asynccontextmanager
async def open_gateway(settings: GatewaySettings) -> AsyncIterator[Gateway]:
    """A gateway that serves until the block ends. Ray must be initialised."""
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(aclosing(Store(settings.actors.redis_url)))
        ray = stack.enter_context(closing(RayCluster(settings)))
        background = await stack.enter_async_context(aclosing(Background()))
        gateway = Gateway(settings, store, ray, background)
        server = listener.make_server(settings)
        gateway.add_services(server)
        gateway.port = listener.listen(server, settings)
        if settings.metrics_port is not None:
            stack.enter_context(
                serving_probes(settings.host, settings.metrics_port, gateway.readiness)
            )
        try:
            await gateway.start()
        except RedisError as error:
            raise StartupError(f"cannot use Redis: {error}") from None
        await server.start()
        favour_throughput()
        try:
            yield gateway
        finally:
            await gateway.readiness.close()
            stopped = asyncio.ensure_future(server.stop(STOP_GRACE_SECONDS))
            gateway.feeds.close()
            await stopped
