"""Measures how much a crowd of spectators slows a game's players."""

import asyncio
import sys
from functools import partial

from bench.load import Figures
from bench.results import Finding, Result, percentiles
from bench.rounds import ROUNDS, in_turn, medians, ratios
from bench.servers import RunFailed, clueless_server
from bench.tables import Players
from clueless_client import Client
from clueless_client.commands.loadtest.table import Table
from clueless_client.commands.loadtest.tally import Durations

_SPECTATORS = 2000
_THINK_SECONDS = 0.5
_CROWD_SECONDS = 120


async def spectators(seconds: float = 8, rounds: int = ROUNDS) -> Result:
    """One game's moves with 2,000 spectators, and with none."""
    async with clueless_server() as server:
        addresses = {"WebSockets": server.web_url, "gRPC": server.address}
        plan = {
            f"{transport}, {count:,}": partial(_play_before, count, address, seconds)
            for transport, address in addresses.items()
            for count in (0, _SPECTATORS)
        }
        found = await in_turn(plan, rounds)
    findings = [
        Finding.of(
            f"Median move over {transport}, times that without spectators",
            ratios(found[f"{transport}, {_SPECTATORS:,}"], found[f"{transport}, 0"], "p50_ms"),
            2,
        )
        for transport in addresses
    ]
    note = "A move lasts until all four seats have it. Every spectator got every move."
    title = f"A move every {_THINK_SECONDS} s, by transport and number of spectators"
    return Result(title, medians(found), findings, note)


async def _play_before(count: int, address: str, seconds: float) -> Figures:
    async with Client(address) as client:
        players = await Players.sign_in(client)
        table = await players.open_table()
        try:
            if count:
                return await _play_before_crowd(players, table, address, count, seconds)
            return await _play(players, table, seconds)
        finally:
            await table.close()


async def _play_before_crowd(
    players: Players, table: Table, address: str, count: int, seconds: float
) -> Figures:
    pipe, arguments = asyncio.subprocess.PIPE, (address, table.code, str(count))
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bench.crowd", *arguments, stdin=pipe, stdout=pipe
    )
    assert crowd.stdout
    try:
        async with asyncio.timeout(seconds + _CROWD_SECONDS):
            if not await crowd.stdout.readline():
                raise RunFailed("The spectators could not watch.")
            figures = await _play(players, table, seconds)
            await crowd.communicate(f"{table.seq}\n".encode())
    except TimeoutError:
        raise RunFailed("The spectators did not all get every move.") from None
    finally:
        if crowd.returncode is None:
            crowd.kill()
    if await crowd.wait():
        raise RunFailed("A spectator's stream failed.")
    return figures


async def _play(players: Players, table: Table, seconds: float) -> Figures:
    latency = Durations()
    for _ in range(round(seconds / _THINK_SECONDS)):
        await asyncio.sleep(_THINK_SECONDS)
        latency.add(await players.act(table))
    return percentiles(latency)
