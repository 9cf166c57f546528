"""Measures latency and memory with thousands of games at a person's pace."""

import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from bench.cluster_server import require_loopback_namespace
from bench.load import Figures, loadtest, under_load
from bench.results import Finding, Result, failures_in
from bench.rounds import ROUNDS, Run, each, in_turn, medians
from bench.servers import clueless_server

_FEW_GAMES = 500
_MANY_WEB_GAMES = 15_000
_THINK_SECONDS = 10
_HEAP = "games_heap_mb"
# A process may have as few as 20,000 open files, and each game takes four.
_GAMES_A_PROCESS = 4000


async def scale(seconds: float = 120, games: int = 5000, rounds: int = ROUNDS) -> Result:
    """500 and 5,000 games at a person's pace, over gRPC."""

    async def run(count: int, duration: float) -> Figures:
        async with clueless_server() as server:
            load = loadtest(server, games=count, think=_THINK_SECONDS, duration=duration)
            return await under_load(server, load)

    found = await in_turn(_few_and_many(run, games, seconds), rounds)
    return _result("gRPC", found, kb_at_most=200)


async def scale_web(
    seconds: float = 120, games: int = _MANY_WEB_GAMES, rounds: int = ROUNDS
) -> Result:
    """500 and 15,000 games at a person's pace, over WebSockets."""
    # Both runs have as many gateways, so that the memory for each further game leaves them out.
    run = partial(_run_web, math.ceil(games / _GAMES_A_PROCESS), _THINK_SECONDS)
    found = await in_turn(_few_and_many(run, games, seconds), rounds)
    return _result("WebSockets", found, kb_at_most=100)


async def rate_web(
    seconds: float = 15, games: int = _MANY_WEB_GAMES, rounds: int = ROUNDS
) -> Result:
    """The cores that scale-web's actions need, when a tenth as many games make them."""
    few, name = max(games // _THINK_SECONDS, 1), "An action in each game every second"
    run = partial(_run_web, math.ceil(games / _GAMES_A_PROCESS), 1, few, seconds)
    found = await in_turn({name: run}, rounds)
    server = [round(f["cpu_us"] * f["actions_per_second"] / 1e6, 2) for f in found[name]]
    tool = [figures["own_cpu_percent"] / 100 for figures in found[name]]
    findings = [Finding.of("The server's cores", server), Finding.of("The load tool's cores", tool)]
    runs = medians(found)
    return Result(f"{few:,} games, over WebSockets", runs, [*findings, failures_in(runs)])


async def _run_web(processes: int, think: float, games: int, seconds: float) -> Figures:
    require_loopback_namespace()
    # Opening the games takes minutes. The first would be unloaded, as no game in play ever is.
    options = "--host=0.0.0.0", f"--gateways={processes}", "--unload-after=3600"
    async with _more_ports(), clueless_server(*options) as server:
        # One pair of addresses has too few ports for all the sockets.
        port = urlsplit(server.web_url).port
        urls = [f"http://127.0.0.{number + 1}:{port}" for number in range(processes)]
        load = loadtest(server, *urls, games=games, think=think, duration=seconds)
        return await under_load(server, load)


@asynccontextmanager
async def _more_ports() -> AsyncIterator[None]:
    """Linux looks slowly for a free port once half of a network namespace's range is taken."""
    ports = Path("/proc/sys/net/ipv4/ip_local_port_range")
    with ExitStack() as stack:
        with suppress(OSError):
            usual = ports.read_text()
            ports.write_text("10000 65000")
            stack.callback(ports.write_text, usual)
        yield


def _few_and_many(
    run: Callable[[int, float], Awaitable[Figures]], games: int, seconds: float
) -> dict[str, Run]:
    """The few games are only the yardstick, and get a quarter of the time."""
    few = min(_FEW_GAMES, games // 2)
    return {
        f"{few:,} games": partial(run, few, seconds / 4),
        f"{games:,} games": partial(run, games, seconds),
    }


def _result(transport: str, found: dict[str, list[Figures]], kb_at_most: float) -> Result:
    runs = medians(found)
    (few_name, few), (many_name, many) = found.items()
    further_kb = [
        round(1000 * (more[_HEAP] - less[_HEAP]) / (more["games"] - less["games"]))
        for less, more in zip(few, many, strict=True)
    ]
    limit = round(max(100, 10 * runs[few_name]["p99_ms"]))
    findings = [
        failures_in(runs),
        Finding.of(f"p99 with {few_name}, ms", each(few, "p99_ms")),
        Finding.of(f"p99 with {many_name}, ms", each(many, "p99_ms"), limit),
        Finding.of("Memory for each further game, KB", further_kb, kb_at_most),
    ]
    title = f"An action in each game every {_THINK_SECONDS} s, over {transport}"
    return Result(title, runs, findings, "The p99 may be ten times the few games', or 100 ms.")
