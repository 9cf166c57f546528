"""Puts the API together, for the transports to serve."""

from dataclasses import dataclass

from clueless.v1.service_pb2 import GetServerInfoResponse
from clueless_server.api.admin_service import AdminService
from clueless_server.api.analyses import Analyse, Analyses
from clueless_server.api.auth import Authenticator
from clueless_server.api.club.assembly import Club, make_club
from clueless_server.api.club.service import ClubService
from clueless_server.api.desks import Desks
from clueless_server.api.game_service import GameService
from clueless_server.api.limits import Limits
from clueless_server.api.load_shedding import LoadShedder
from clueless_server.api.lobbies import Lobbies
from clueless_server.api.player_changes import PlayerChanges
from clueless_server.api.playing import Actions
from clueless_server.api.queries import Queries
from clueless_server.api.quick_matches import QuickMatches
from clueless_server.api.readiness import Readiness
from clueless_server.api.storage_quota import StorageQuota
from clueless_server.api.streams import Streams
from clueless_server.routing.fleet import Fleet
from clueless_server.routing.router import Router
from clueless_server.settings import GatewaySettings
from clueless_server.store.connection import Store
from clueless_server.store.games.editions import EditionStore
from clueless_server.store.players.cache import PlayerCache
from clueless_server.streaming.feeds import Feeds

UnaryService = GameService | ClubService | AdminService


@dataclass(frozen=True)
class Services:
    game: GameService
    streams: Streams
    club: Club
    # This is None unless the operator has set an admin token.
    admin: AdminService | None
    readiness: Readiness
    limits: Limits
    quota: StorageQuota
    shedder: LoadShedder

    @property
    def unary(self) -> list[UnaryService]:
        return [self.game, *self.club.services, *filter(None, [self.admin])]


def make_services(
    settings: GatewaySettings,
    store: Store,
    fleet: Fleet,
    router: Router,
    feeds: Feeds,
    analyse: Analyse,
) -> Services:
    limits, shedder, editions = Limits(settings.rate_limits), LoadShedder(), EditionStore(store)
    players = PlayerCache(store, settings.keep_guests)
    auth = Authenticator(store, players, limits)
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
    game = GameService(
        settings,
        auth,
        limits,
        quota,
        store,
        players,
        router,
        actions,
        lobbies,
        QuickMatches(store, lobbies, settings.quick_match_wait),
        queries,
        desks,
        analyses,
        info,
    )
    club, player_changes = make_club(game), PlayerChanges(players, auth, feeds)
    return Services(
        game=game,
        streams=Streams(auth, limits, quota, feeds, actions, player_changes),
        club=club,
        admin=AdminService(token, auth, store, fleet, router, club.moderation) if token else None,
        readiness=Readiness(),
        limits=limits,
        quota=quota,
        shedder=shedder,
    )
