"""Measures what one game costs when it is alone, and when it is long."""

import asyncio
import time

from bench.load import ENDLESS, loadtest, under_load
from bench.meter import CpuMeter
from bench.results import Finding, Result, failures_in, percentiles, ratio
from bench.servers import clueless_server
from bench.tables import Players
from clueless_client import Client
from clueless_client.commands.loadtest.table import Table
from clueless_client.commands.loadtest.tally import Durations

_CREATIONS = 40
# A game is called a draw at its 2,000th turn, after some 6,000 of these actions.
_LONG_GAME = 4500
_WINDOW = 500
_ROUNDS = 5


async def alone(seconds: float = 10) -> Result:
    """An action, and creating a game, on an otherwise idle server."""
    creating = Durations()
    async with clueless_server() as server:
        load = loadtest(server, games=1, think=0.05, duration=seconds, game_length=ENDLESS)
        acting = await under_load(server, load)
        async with Client(server.address) as host:
            await host.sign_in("Host")
            for _ in range(_CREATIONS):
                await server.wait_for_warm_actor()
                began = time.perf_counter()
                code = await host.create_game()
                creating.add(time.perf_counter() - began)
                await host.end_game(code)
                await asyncio.sleep(0.1)
    runs = {"an action": acting, "creating a game": percentiles(creating)}
    findings = [
        Finding("Median action, ms", acting["p50_ms"], 10),
        Finding("Median creation on a warm actor, ms", runs["creating a game"]["p50_ms"], 50),
        failures_in(runs),
    ]
    return Result("One game alone", runs, findings)


async def long_game(games: int = 10) -> Result:
    """The cost of an action early and late in a very long game."""
    async with clueless_server("--placement=shared") as server, Client(server.address) as client:
        players = await Players.sign_in(client)
        young = [await players.open_table() for _ in range(games)]
        old = [await players.open_table() for _ in range(games)]
        await server.wait_until("the actors", lambda status: all(a.pid for a in status.actors))

        async def play(table: Table, actions: int, latency: Durations) -> None:
            for _ in range(actions):
                latency.add(await players.act(table))

        async def cpu_seconds_for(tables: list[Table], actions: int, latency: Durations) -> float:
            with CpuMeter(server) as meter:
                await asyncio.gather(*(play(table, actions, latency) for table in tables))
            return sum(meter.seconds().values())

        await cpu_seconds_for(old, _LONG_GAME - _WINDOW, Durations())
        # Young and old games alternate, so that a drift in the machine's speed affects both alike.
        latencies, seconds = (Durations(), Durations()), [0.0, 0.0]
        for _ in range(_ROUNDS):
            for index, tables in enumerate((young, old)):
                seconds[index] += await cpu_seconds_for(
                    tables, _WINDOW // _ROUNDS, latencies[index]
                )
        early, late = (
            percentiles(latency) | {"cpu_us": round(1e6 * cpu / len(latency))}
            for latency, cpu in zip(latencies, seconds, strict=True)
        )
        for table in young + old:
            await table.close()
    runs = {
        f"actions 1 to {_WINDOW}": early,
        f"actions {_LONG_GAME - _WINDOW + 1:,} to {_LONG_GAME:,}": late,
    }
    finding = Finding("CPU an action, late over early", ratio(late["cpu_us"], early["cpu_us"]))
    return Result(f"{games} long games, flat out", runs, [finding])
