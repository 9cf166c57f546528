"""Measures whether thinking bots slow other people's games."""

import asyncio
import time

from bench.load import loadtest, under_load
from bench.results import Finding, Result, failures_in, ratio
from bench.servers import clueless_server
from bench.tables import start_bots
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT, STAGE_PLAYING
from clueless_client import Client

_LOAD_GAMES = 200


async def bots(seconds: float = 20, games: int = 100) -> Result:
    """A load test's p99 with and without 100 games of expert bots."""
    async with clueless_server() as server, Client(server.address) as host:
        load = loadtest(server, games=_LOAD_GAMES, think=1, duration=seconds)
        # This starts the actors, so that both measured runs find the server in the same state.
        await under_load(server, loadtest(server, games=_LOAD_GAMES, think=1, duration=2))
        without = await under_load(server, load)

        await host.sign_in("Host")
        codes = [await start_bots(host, BOT_LEVEL_EXPERT) for _ in range(games)]
        # Bots have little to think about until some suggestions have been made.
        await asyncio.sleep(seconds / 2)
        began, (commands_before, _) = time.monotonic(), await _progress(host, codes)
        beside = await under_load(server, load)
        commands, playing = await _progress(host, codes)
        pace = (commands - commands_before) / (time.monotonic() - began)
    runs = {"without bots": without, "with bots": beside | {"bot_actions_per_second": round(pace)}}
    findings = [
        Finding("p99 with bots over p99 without", ratio(beside["p99_ms"], without["p99_ms"]), 2),
        Finding("Bots' games still in play at the end", playing),
        failures_in(runs),
    ]
    title = f"{_LOAD_GAMES} games at an action a second, beside {games} games of expert bots"
    note = "At their usual pace, bots make about an action a second in each game."
    return Result(title, runs, findings, note)


async def _progress(host: Client, codes: list[str]) -> tuple[int, int]:
    """How many commands the games have taken, and how many of them are being played."""
    views = [(await host.get_view(code)).view for code in codes]
    return sum(v.seq for v in views), sum(v.table.stage == STAGE_PLAYING for v in views)
