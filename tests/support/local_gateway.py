"""A gateway's parts and its actors in the test's own process, on a real Redis.

Only Ray is left out, so that a test can make it fail in one exact way. Nothing periodic runs: the
test calls that itself.
"""

import asyncio
import os
import secrets
from contextlib import aclosing, asynccontextmanager
from types import SimpleNamespace

from google.protobuf.message_factory import GetMessageClass
from ray.exceptions import ActorDiedError
from redis.exceptions import RedisError

from clueless import editions
from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless.v1.stored_pb2 import Command
from clueless_server.actors import messages
from clueless_server.actors.bot_worker import run_analysis
from clueless_server.actors.runner import GameRunner
from clueless_server.api.services import make_services
from clueless_server.background import Background
from clueless_server.routing.fleet import Fleet
from clueless_server.routing.placement import Node
from clueless_server.routing.ray_cluster import Nodes
from clueless_server.routing.router import Router
from clueless_server.routing.sweeper import Sweeper
from clueless_server.settings import ActorSettings, GatewaySettings, Placement
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.games import ownership
from clueless_server.store.games.records import read_record
from clueless_server.streaming.feeds import Feeds
from support.waiting import until


async def no_bot_worker(_):
    return None


async def analyse(_code, request):
    result = run_analysis(request)
    if isinstance(result, Exception):
        raise result
    return result


class LocalActor:
    """A real GameRunner behind the shape of a Ray handle."""

    def __init__(self, actor_id, settings):
        self.runner = GameRunner(actor_id, settings, no_bot_worker)
        self.submit = SimpleNamespace(remote=self._submit)
        self.dead = False
        # Calls wait while this is clear.
        self.running = asyncio.Event()
        self.running.set()

    def kill(self):
        self.dead = True
        self.runner.drop_all()

    async def _submit(self, encoded):
        await self.running.wait()
        if self.dead:
            raise ActorDiedError
        return messages.encode(await self.runner.submit(messages.decode_requests(encoded)))


class LocalRay:
    """This stands in for RayCluster."""

    def __init__(self, redis_url, **settings):
        self.alive = [Node("node-a", "127.0.0.2", 1)]
        self.dead = set()
        self.actors = {}
        self.cores_asked = []
        self._settings = ActorSettings(redis_url=redis_url, **settings)

    async def nodes(self):
        return Nodes(self.alive[:], set(self.dead))

    async def start(self, actor_id, node):
        actor = self.actors[actor_id] = LocalActor(actor_id, self._settings)
        # A real actor's first renewal is how gateways learn that it has started.
        await leases.renew_lease(actor.runner._store, actor_id, os.getpid())
        return actor

    async def find(self, actor_id):
        actor = self.actors.get(actor_id)
        return None if actor is None or actor.dead else actor

    async def kill(self, actor_id):
        self.actors[actor_id].kill()

    async def ask_for_cores(self, cores):
        self.cores_asked.append(cores)

    async def aclose(self):
        for actor in self.actors.values():
            await actor.runner.aclose()


def idle_action(legal):
    if legal.end_turn:
        return {"end_turn": {}}
    if legal.move:
        return {"move": legal.move[0]}
    raise AssertionError(legal)


class LocalGateway:
    def __init__(self, store, redis_url, ray, **chosen):
        chosen = {"rate_limits": False, "editions": editions.builtin()} | chosen
        settings = GatewaySettings(actors=ActorSettings(redis_url=redis_url), **chosen)
        self.id = secrets.token_hex(8)
        self.settings = settings
        self.store = store
        self.background = Background()
        self.fleet = Fleet(settings, store, ray, self.background)
        self.router = Router(store, self.fleet)
        self.sweeper = Sweeper(store, self.router, self.background)
        self.feeds = Feeds(self.id, store, self.router, self.background)
        self.services = make_services(settings, store, self.fleet, self.router, self.feeds, analyse)

    async def aclose(self):
        self.feeds.close()
        await self.background.aclose()

    async def call(self, method, guest=None, *, address="192.0.2.1", **fields):
        [service] = (s for s in self.services.unary if method in s.descriptor.methods_by_name)
        request = GetMessageClass(service.descriptor.methods_by_name[method].input_type)(**fields)
        return await service.call(method, guest.token if guest else "", address, request)

    async def sign_in(self, name):
        welcome = await self.call("SignIn", name=name)
        return SimpleNamespace(token=welcome.token, id=welcome.player.id, name=name)

    async def new_lobby(self, host=None, *others, **settings):
        host = host or await self.sign_in("Ann")
        code = (await self.call("CreateGame", host, settings=settings)).code
        for guest in others:
            await self.call("JoinGame", guest, code=code)
        return code

    async def new_game(self, host, *others):
        code = await self.new_lobby(host, *others, clock_seconds=0)
        await self.call("StartGame", host, code=code)
        return code

    async def win(self, code, winner, other):
        """Ends a game of two, with a look into the envelope."""
        while not (state := (await self.record(code)).state).position.HasField("ending"):
            if (await self.call("GetView", winner, code=code)).view.HasField("legal"):
                mover, action = winner, {"accuse": state.deal.envelope}
            else:
                mover, action = other, idle_action(state.legal)
            await self.call("Act", mover, code=code, prompt=state.position.prompt.id, action=action)

    async def lobby_where(self, wanted, host=None):
        """Makes lobbies until one's partition is as wanted."""
        while True:
            code = await self.new_lobby(host)
            if wanted(self.store.partition_of(code)):
                return code

    async def guest_where(self, wanted):
        while True:
            guest = await self.sign_in("Ann")
            if wanted(self.store.partition_of(guest.id)):
                return guest

    async def listed(self, guest, listing):
        page = await self.call("ListGames", guest, listing=listing, page_size=100)
        return [game.table.code for game in page.games]

    async def games_and_wins(self, guest):
        player = (await self.call("GetPlayer", guest)).player
        return player.games, player.wins

    async def record(self, code):
        return await read_record(self.store, code)

    async def owner(self, code):
        return await ownership.read_owner(self.store, code)

    async def chat(self, code, request_id=""):
        """Sends the host's chat message straight to the router."""
        record = await self.record(code)
        return await self.router.submit(code, self.chat_command(record, request_id))

    @staticmethod
    def chat_command(record, request_id):
        host = record.table.host
        return Command(player_id=host, request_id=request_id, send_chat={"text": "hello"})

    async def chat_until_answered(self, code):
        """Repeats one request, as a client does while Redis is away."""
        request_id = secrets.token_hex(8)

        async def attempt():
            try:
                return await self.chat(code, request_id)
            except RedisError:
                return None
            except Refused as refused:
                assert refused.reason == REASON_UNAVAILABLE, refused
                return None

        return await until(attempt)


@asynccontextmanager
async def local_gateway(redis_url, min_replicas=0):
    """A gateway with a store and actors of its own, on any kind of Redis."""
    async with (
        aclosing(Store(redis_url, min_replicas)) as store,
        aclosing(LocalRay(redis_url, min_replicas=min_replicas)) as ray,
        aclosing(LocalGateway(store, redis_url, ray, placement=Placement.SHARED)) as gateway,
    ):
        await gateway.fleet.refresh_nodes()
        yield gateway


@asynccontextmanager
async def watching(feeds, code, player_id, after_seq):
    feed, watcher = await feeds.watch(code, player_id, after_seq)
    try:
        yield feed, watcher
    finally:
        feeds.unwatch(feed, watcher)
