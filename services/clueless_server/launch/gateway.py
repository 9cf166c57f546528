"""Puts a gateway together, runs its periodic work, and shuts it down."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, closing, suppress

from redis.exceptions import RedisError

from clueless_server import garbage
from clueless_server.api import load_shedding, player_changes
from clueless_server.api.club import result_worker
from clueless_server.api.services import make_services
from clueless_server.background import Background
from clueless_server.launch.open_files import OpenFilesMonitor
from clueless_server.launch.redis.monitors import RedisMonitor
from clueless_server.launch.redis.risks import find_risks
from clueless_server.logs import log
from clueless_server.routing.analysis_pool import AnalysisPool
from clueless_server.routing.fleet import Fleet
from clueless_server.routing.ray_cluster import RayCluster
from clueless_server.routing.router import Router
from clueless_server.routing.sweeper import Sweeper
from clueless_server.settings import GatewaySettings, Ports, StartupError
from clueless_server.store.backup.restore import is_restoring
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.games.editions import EditionStore
from clueless_server.streaming.feeds import Feeds
from clueless_server.throughput import tune_for_throughput
from clueless_server.transport import tls
from clueless_server.transport.grpc.listener import GrpcListener
from clueless_server.transport.probes import serving_probes
from clueless_server.transport.web import bundle
from clueless_server.transport.web.listener import WebListener

HEARTBEAT_SECONDS = 0.5
SWEEP_SECONDS = 0.25


class Gateway:
    """All of a gateway but its listeners."""

    def __init__(
        self, settings: GatewaySettings, store: Store, ray: RayCluster, background: Background
    ) -> None:
        self.id = secrets.token_hex(8)
        self._settings = settings
        self._store = store
        self._background = background
        self._fleet = Fleet(settings, store, ray, background)
        router = Router(store, self._fleet)
        self._sweeper = Sweeper(store, router, background)
        self.feeds = Feeds(self.id, store, router, background)
        analyse = AnalysisPool(self._fleet, settings.actors, background).run
        self.services = make_services(settings, store, self._fleet, router, self.feeds, analyse)
        self._readiness = self.services.readiness
        self._redis = RedisMonitor(store)
        self._actors: set[str] = set()

    async def start(self) -> None:
        with suppress(RedisError):
            if await is_restoring(self._store):
                raise StartupError("a restore has begun and not ended; let it end, or run it again")
        for risk in await find_risks(self._store):
            log.warning(risk)
        if self._settings.exclusive_redis:
            await leases.revoke_all(self._store)
        # A gateway may start during a failover. Each step is repeated below until it succeeds.
        for step in (self._heartbeat, self._refresh_nodes, self._reconcile, self._take_census):
            with suppress(RedisError):
                await step()
        # A Redis that is full takes no new edition, but can still expire games to make room.
        with suppress(RedisError):
            for edition in self._settings.editions.values():
                await EditionStore(self._store).put(edition)
        await self._readiness.update()

        repeat = self._background.repeat
        repeat(HEARTBEAT_SECONDS, self._heartbeat)
        repeat(HEARTBEAT_SECONDS, self._reconcile)
        repeat(HEARTBEAT_SECONDS, self._readiness.update)
        repeat(1.0, self._refresh_nodes)
        repeat(SWEEP_SECONDS, self._sweeper.wake_overdue)
        repeat(1.0, self._sweeper.clear_lapsed_gateways)
        repeat(load_shedding.WINDOW_SECONDS, self.services.shedder.close_window)
        repeat(1.0, self._sweeper.deliver_overdue)
        repeat(player_changes.POLL_SECONDS, self.services.streams.player_changes.poll)
        repeat(result_worker.POLL_SECONDS, self.services.club.results.count_pending)
        repeat(1.0, self._take_census)
        repeat(1.0, self._redis.check_primaries)
        repeat(HEARTBEAT_SECONDS, OpenFilesMonitor().check)
        repeat(60.0, self.services.limits.prune)
        repeat(60.0, self.services.quota.prune)
        if not self._settings.exclusive_redis:
            repeat(5.0, self._fleet.ask_for_capacity)
            repeat(1.0, self._fleet.empty_surplus_workers)

    async def _heartbeat(self) -> None:
        serving = self._readiness.ready and self._fleet.has_worker()
        lapsed = await leases.heartbeat(self._store, self.id, serving=serving)
        self._readiness.saw_redis()
        self._sweeper.lapsed_gateways = lapsed.gateways
        for actor in lapsed.actors:
            log.warning("an actor's lease lapsed", actor=actor)
            self._fleet.kill(actor)

    async def _take_census(self) -> None:
        await self._redis.take_census()
        # One primary is enough, as its games play on while the others are away.
        self._readiness.saw_redis()

    async def _refresh_nodes(self) -> None:
        await self._fleet.refresh_nodes()
        if self._fleet.has_worker():
            self._readiness.saw_worker()

    async def _reconcile(self) -> None:
        await self._fleet.reconcile()
        actors, self._actors = self._actors, set(self._fleet.membership.actors)
        if actors - self._actors:
            self.feeds.check_all_soon()
        if self.services.shedder.busy:
            self._fleet.consolidate()
        self._fleet.update_metrics()
        self._sweeper.gateways = self._fleet.membership.gateways


@asynccontextmanager
async def open_gateway(settings: GatewaySettings) -> AsyncIterator[Ports]:
    """Serves until the block ends, and yields the ports. Ray must be initialised."""
    async with AsyncExitStack() as stack:
        store = Store(settings.actors.redis_url, settings.actors.min_replicas)
        stack.push_async_callback(store.aclose)
        ray = stack.enter_context(closing(RayCluster(settings)))
        background = await stack.enter_async_context(aclosing(Background()))
        gateway = Gateway(settings, store, ray, background)
        readiness = gateway.services.readiness
        certificate = None
        if settings.tls_cert and settings.tls_key:
            certificate = tls.Certificate(settings.tls_cert, settings.tls_key)
            background.repeat(tls.CHECK_SECONDS, certificate.reload)
        listeners: list[GrpcListener | WebListener] = [
            GrpcListener(settings, gateway.services, certificate)
        ]
        if settings.metrics_port is not None:
            stack.enter_context(serving_probes(settings.host, settings.metrics_port, readiness))
        # The web port is bound last, since it alone may give way to the others.
        if settings.web_port is not None:
            listeners.append(WebListener(settings, gateway.services, certificate))
        ports = Ports(listeners[0].port, listeners[1].port if listeners[1:] else None)
        gateway.services.game.info.grpc_port = ports.grpc
        gateway.services.game.info.web_port = ports.web if ports.web and bundle.is_built() else 0
        try:
            await store.connect_all()
            await gateway.start()
        except RedisError as error:
            raise StartupError(f"cannot use Redis: {error}") from None
        for listener in listeners:
            await listener.start()
        tune_for_throughput()
        collector = garbage.GarbageCollector(lambda: gateway.feeds.streams)
        background.repeat(garbage.YOUNG_SECONDS, collector.collect_young)
        background.repeat(garbage.FULL_SECONDS, collector.collect_all_if_grown)
        try:
            yield ports
        finally:
            await readiness.close()
            # The listeners wait for open streams, so those are ended meanwhile.
            stopped = asyncio.gather(*(listener.stop() for listener in listeners))
            gateway.feeds.close()
            await stopped
