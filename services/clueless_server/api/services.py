"""Puts the API together, for the transports to serve."""

from dataclasses import dataclass

from clueless.v1.service_pb2 import GetServerInfoResponse
from clueless_server.api.admin_service import AdminService
from clueless_server.api.analyses import Analyse, Analyses
from clueless_server.api.auth import Authenticator
from clueless_server.api.desks import Desks
from clueless_server.api.game_service import GameService
from clueless_server.api.limits import Limits
from clueless_server.api.load_shedding import LoadShedder
from clueless_server.api.lobbies import Lobbies
from clueless_server.api.playing import Actions
from clueless_server.api.queries import Queries
from clueless_server.api.readiness import Readiness
from clueless_server.api.storage_quota import StorageQuota
from clueless_server.api.streams import Streams
from clueless_server.routing.fleet import Fleet
from clueless_server.routing.router import Router
from clueless_server.settings import GatewaySettings
from clueless_server.store.connection import Store
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.players.guests import GuestStore
from clueless_server.streaming.feeds import Feeds


@dataclass(frozen=True)
class Services:
    game: GameService
    streams: Streams
    # This is None unless the operator has set an admin token.
    admin: AdminService | None
    readiness: Readiness
    limits: Limits
    quota: StorageQuota
    shedder: LoadShedder


def make_services(
    settings: GatewaySettings,
    store: Store,
    fleet: Fleet,
    router: Router,
    feeds: Feeds,
    analyse: Analyse,
) -> Services:
    limits, shedder, editions = Limits(settings.rate_limits), LoadShedder(), EditionStore(store)
    guests = GuestStore(store, settings.keep_guests)
    auth = Authenticator(store, guests, limits)
    quota = StorageQuota(settings.address_quota, enforced=settings.rate_limits)
    actions = Actions(router, shedder)
    lobbies = Lobbies(settings, store, router, editions, limits, shedder)
    queries, desks = Queries(store, editions), Desks(store, editions)
    analyses = Analyses(store, editions, queries, limits, analyse)
    info = GetServerInfoResponse(
        needs_password=bool(settings.password),
        tls=settings.tls_cert is not None,
        public_url=settings.public_url,
    )
    token = settings.admin_token
    return Services(
        game=GameService(
            settings,
            auth,
            limits,
            quota,
            guests,
            router,
            actions,
            lobbies,
            queries,
            desks,
            analyses,
            info,
        ),
        streams=Streams(auth, limits, quota, feeds, actions),
        admin=AdminService(token, auth, store, fleet, router) if token else None,
        readiness=Readiness(),
        limits=limits,
        quota=quota,
        shedder=shedder,
    )
