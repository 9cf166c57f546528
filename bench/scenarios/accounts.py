"""Measures whether a page of the leaderboard or of a history costs more with many accounts."""

import asyncio
import contextlib
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

from bench.load import Figures
from bench.meter import CpuMeter
from bench.results import Finding, Result, percentiles
from bench.rounds import ROUNDS, Run, each, in_turn, medians
from bench.servers import CluelessServer, RunFailed, clueless_server
from clueless.editions import DEFAULT
from clueless.v1 import record_pb2 as pb
from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_client import Client
from clueless_client.commands.loadtest.tally import Durations
from clueless_server.store import keys
from clueless_server.store.club.ratings import count_result
from clueless_server.store.connection import Store
from clueless_server.store.games.listings import item_at
from clueless_server.store.outbox import messages
from clueless_server.store.outbox.delivery import applying
from clueless_server.store.players.names import claims_of
from clueless_server.store.scripts import pack
from clueless_server.store.topology.node import checked
from clueless_server.store.topology.partitions import Call

_FEW = 100
_PAGE = 20
_SEATS = 4
_BATCH = 400


async def accounts(seconds: float = 4, games: int = 100_000, rounds: int = ROUNDS) -> Result:
    """A page of the leaderboard, and of a history, with 100 and 100,000 accounts."""
    counts, pages = (_FEW, max(games, 2 * _FEW)), {"leaders": _leaders, "history": _history}
    runs: dict[str, Run] = {}
    async with contextlib.AsyncExitStack() as stack:
        for count in counts:
            server, client = await stack.enter_async_context(_club_of(count))
            for name, page in pages.items():
                runs[f"{name} of {count:,}"] = partial(
                    _measure, server, partial(page, client, count), seconds
                )
        found = await in_turn(runs, rounds)
    findings = []
    for name in pages:
        few, many = (each(found[f"{name} of {count:,}"], "cpu_us") for count in counts)
        ratios = [round(more / less, 2) for less, more in zip(few, many, strict=True)]
        findings.append(Finding.of(f"CPU a page of {name}, many accounts over few", ratios))
    note = "Every account has a rating. Each page of the leaderboard is one chosen at random."
    return Result(f"A page of {_PAGE}", medians(found), findings, note)


async def _leaders(client: Client, count: int) -> int:
    request = pb.GetLeaderboardRequest(page=random.randint(1, count // _PAGE), page_size=_PAGE)
    return len((await client.call(request, pb.GetLeaderboardResponse)).leaders)


async def _history(client: Client, _: int) -> int:
    request = pb.GetHistoryRequest(player=_name_of(0), page_size=_PAGE)
    return len((await client.call(request, pb.GetHistoryResponse)).results)


async def _measure(
    server: CluelessServer, read_page: Callable[[], Awaitable[int]], seconds: float
) -> Figures:
    latency = Durations()
    end = time.perf_counter() + seconds
    with CpuMeter(server) as meter:
        while (began := time.perf_counter()) < end:
            if await read_page() != _PAGE:
                raise RunFailed("A page was not full.")
            latency.add(time.perf_counter() - began)
    return percentiles(latency) | {"cpu_us": meter.microseconds_each(len(latency))}


@contextlib.asynccontextmanager
async def _club_of(count: int) -> AsyncIterator[tuple[CluelessServer, Client]]:
    """Writes straight to the store, since hashing so many passwords would take an hour."""
    async with (
        clueless_server() as server,
        Client(server.address) as client,
        contextlib.aclosing(Store(server.redis_url)) as store,
    ):
        await client.sign_in("Reader")
        for start in range(0, count, _BATCH):
            numbers = range(start, min(start + _BATCH, count))
            await _send(store, [call for number in numbers for call in _account(store, number)])
            tables = (numbers[at : at + _SEATS] for at in range(0, len(numbers), _SEATS))
            await asyncio.gather(*(_play(store, list(table), table[0]) for table in tables))
        for game in range(_PAGE):
            await _play(store, [0, *range(3 * game + 1, 3 * game + _SEATS)], count + game)
        yield server, client


def _account(store: Store, number: int) -> list[Call]:
    record = PlayerRecord(id=_id_of(number), name=_name_of(number), password="unusable")
    fields = "name", record.name, "player", record.SerializeToString()
    claims = claims_of(record.name, record.id, 0)
    return [
        store.partition_of(record.id).command("HSET", keys.GUEST + record.id, *fields),
        store.partition_of(keys.CLUB).command("HSET", keys.NAMES, *claims),
    ]


async def _play(store: Store, numbers: list[int], at_ms: int) -> None:
    result = pb.GameResult(code="CCCCCC", created_ms=at_ms, edition=DEFAULT, rated=True)
    for number in numbers:
        finish = pb.FINISH_WON if number == numbers[0] else pb.FINISH_LOST
        result.placings.add(person=pb.Person(id=_id_of(number)), finish=finish)
    item = item_at(at_ms, result.code)
    rows = (messages.result(_id_of(n), item, result, won=n == numbers[0]) for n in numbers)
    await _send(store, [applying(store, pack(row)) for row in rows])
    await count_result(store, result)


async def _send(store: Store, calls: list[Call]) -> None:
    for reply in await store.send_all(calls):
        checked(reply)


def _id_of(number: int) -> str:
    return f"{number:016x}"


def _name_of(number: int) -> str:
    return f"Player {number:06}"
