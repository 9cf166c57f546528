"""Puts a server under load from another process, and measures the server meanwhile."""

import asyncio
import contextlib
import json
import sys
from collections.abc import Callable, Sequence
from typing import Any

from bench.meter import CpuMeter, heap_mb, heaps_mb, memory_mb
from bench.servers import RunFailed, Server

Figures = dict[str, Any]

# At this game length no game ends, so a run measures actions and not creating or joining games.
ENDLESS = 10**9


def loadtest(server: Server, *urls: str, **options: float) -> list[str]:
    """With `urls` it plays over WebSockets, and otherwise over gRPC."""
    command = [sys.executable, "-m", "clueless_client", "loadtest", "--json", "--no-tls"]
    command += [f"--url={url}" for url in urls] or ["--server", server.address]
    return command + [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


async def under_load(
    server: Server,
    command: Sequence[str],
    on_measuring: Callable[[], object] = lambda: None,
    on_closing: Callable[[], object] = lambda: None,
) -> Figures:
    """Runs the load command. Returns its final figures, and the server's CPU and memory use."""
    idle, idle_heap = memory_mb(server), heap_mb(server)
    memory: dict[str, float] = {}
    empty_actor = max(heaps_mb(server, "actors"), default=0.0)
    dealt_heap = games_heap = 0.0
    figures: Figures = {}
    meter = CpuMeter(server)
    load = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    assert load.stdout
    try:
        with contextlib.ExitStack() as measuring:
            async for line in load.stdout:
                figures = json.loads(line)
                dealt_heap = dealt_heap or heap_mb(server)
                if figures["phase"] == "measuring":
                    measuring.enter_context(meter)
                    on_measuring()
                elif figures["phase"] == "closing":
                    measuring.close()
                    on_closing()
                    memory = memory_mb(server)
                    games_heap = heap_mb(server) - empty_actor * len(heaps_mb(server, "actors"))
    finally:
        if not load.stdout.at_eof():
            load.kill()
        await load.wait()
    if figures.pop("phase", "") != "done" or not figures["actions"]:
        raise RunFailed(f"The load gave no result. The server's log ends:\n{_tail(server)}")
    actions = figures["actions"]
    return figures | {
        "cpu_us": meter.microseconds_each(actions),
        "cpu_us_by_role": {r: round(1e6 * s / actions) for r, s in sorted(meter.seconds().items())},
        "idle_mb": round(sum(idle.values())),
        "memory_mb": round(sum(memory.values())),
        "memory_mb_by_role": memory,
        # A light load keeps more actor processes than a heavy one, so their fixed size is left out.
        "games_heap_mb": round(games_heap),
        "kb_a_game": round(1000 * (dealt_heap - idle_heap) / figures["games"]),
    }


def _tail(server: Server) -> str:
    return server.log.read_text(errors="replace")[-2000:]
