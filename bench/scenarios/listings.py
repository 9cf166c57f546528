"""Measures whether a page of a listing costs more when many games are stored."""

import asyncio
import secrets
import time

from bench.load import Figures
from bench.meter import CpuMeter
from bench.results import Finding, Result, percentiles, ratio
from bench.servers import CluelessServer, RunFailed, clueless_server
from clueless import editions
from clueless.rules import Rulebook
from clueless.table.commands import apply
from clueless.table.schedule import Retention, next_due
from clueless.v1.service_pb2 import LISTING_MINE, LISTING_OPEN, Listing, Player
from clueless.v1.stored_pb2 import Command, GameRecord, Opening
from clueless_client import Client
from clueless_client.commands.loadtest.tally import Durations
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.games import commits, ownership, reservations
from clueless_server.store.games.editions import EditionStore
from clueless_server.timing import now_ms

_FEW = 50
_BATCH = 250
_LISTINGS = {"open": LISTING_OPEN, "mine": LISTING_MINE}


async def listing(seconds: float = 4, games: int = 50_000) -> Result:
    """A page of open lobbies, and of one's own games, with 50 and 50,000 stored."""
    runs = {}
    counts = _FEW, _FEW + max(1, games - _FEW)
    async with clueless_server() as server, Client(server.address) as client:
        host = await client.sign_in("Host")
        for count in counts:
            await _store_lobbies(server, host, count - (await server.status()).stored_games)
            stored = {"games": (await server.status()).stored_games}
            for name, which in _LISTINGS.items():
                runs[f"{name} of {count:,}"] = stored | await _list(server, client, which, seconds)
    findings = [
        Finding(
            f"CPU a page of {name!r}, many games over few",
            ratio(*(runs[f"{name} of {count:,}"]["cpu_us"] for count in reversed(counts))),
        )
        for name in _LISTINGS
    ]
    note = "Every stored game is a public lobby of the caller's, so each is on both lists."
    return Result("The first page of a listing", runs, findings, note)


async def _list(
    server: CluelessServer, client: Client, which: Listing.ValueType, seconds: float
) -> Figures:
    latency = Durations()
    end = time.perf_counter() + seconds
    with CpuMeter(server) as meter:
        while (began := time.perf_counter()) < end:
            if not (await client.list_games(which)).next_page_token:
                raise RunFailed("The listing did not fill a page.")
            latency.add(time.perf_counter() - began)
    return percentiles(latency) | {"cpu_us": meter.microseconds_each(len(latency))}


async def _store_lobbies(server: CluelessServer, host: Player, count: int) -> None:
    """Saves and releases lobbies as an actor would, which is far quicker than using the API."""
    store = Store(server.redis_url)
    edition = editions.builtin()[editions.DEFAULT]
    book, digest = Rulebook(edition), await EditionStore(store).put(edition)

    async def opening(actor: str) -> tuple[str, commits.Commit]:
        code = await reservations.reserve(store, secrets.token_hex())
        await ownership.claim(store, code, actor)
        command = Command(player_id=host.id, name=host.name, edition_digest=digest)
        command.open.CopyFrom(Opening(code=code, seed=secrets.token_bytes(32)))
        _, record, entry = apply(book, GameRecord(), command, now_ms())
        assert entry
        wake_ms = next_due(record, Retention()).at_ms
        return code, commits.change(code, 1, GameRecord(), record, entry, wake_ms)

    for done in range(0, count, _BATCH):
        actor = leases.ActorInfo(secrets.token_hex(8), node="bench", shared=True)
        await leases.grant_lease(store, actor, budget=1)
        opened = await asyncio.gather(
            *(opening(actor.id) for _ in range(min(_BATCH, count - done)))
        )
        saved = await commits.save(store, actor.id, [commit for _, commit in opened])
        if set(saved) != {commits.CommitResult.SAVED}:
            raise RunFailed("The store refused a lobby.")
        await commits.release(store, actor.id, dict.fromkeys(code for code, _ in opened))
        await leases.revoke_lease(store, actor.id)
    await store.aclose()
