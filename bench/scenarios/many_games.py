"""Measures how the server's cost changes with its options, and with time."""

import asyncio
import math
import os
import statistics

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.meter import memory_mb
from bench.results import Finding, Result, failures_in, ratio
from bench.servers import Server, clueless_server

_CHURN_SAMPLES = 60


async def _on_new_server(*options: str, **load: float) -> Figures:
    async with clueless_server(*options) as server:
        return await under_load(server, loadtest(server, **load))


async def placements(seconds: float = 15, games: int = 24) -> Result:
    """The same games under --placement dedicated, auto and shared."""
    budget = math.ceil(games / len(os.sched_getaffinity(0)))
    load = {"games": games, "think": 0, "duration": seconds, "game_length": ENDLESS}
    runs = {
        "dedicated": await _on_new_server(
            "--placement=dedicated", f"--actors-per-core={budget}", **load
        ),
        "auto": await _on_new_server("--placement=auto", **load),
        "shared": await _on_new_server("--placement=shared", **load),
    }
    note = f"To fit the games in, dedicated runs with --actors-per-core {budget}."
    return Result(f"{games:,} games flat out, by placement", runs, [failures_in(runs)], note)


async def gateways(seconds: float = 15, games: int = 200) -> Result:
    """One gateway process, and two."""
    load = {"games": games, "think": 0, "duration": seconds, "game_length": ENDLESS}
    runs = {f"--gateways {n}": await _on_new_server(f"--gateways={n}", **load) for n in (1, 2)}
    note = "A second gateway helps only if a core is free for it, and the load tool needs one too."
    return Result(f"{games:,} games flat out, by gateways", runs, [failures_in(runs)], note)


async def churn(seconds: float = 600, games: int = 300) -> Result:
    """Memory over ten minutes, while games end and start."""
    samples: list[Figures] = []
    kept = math.ceil(seconds / 20)
    async with clueless_server(f"--keep-finished={kept}s") as server:
        sampling: list[asyncio.Task[None]] = []
        load = loadtest(server, games=games, think=0.5, duration=seconds, game_length=60)
        run = await under_load(
            server,
            load,
            lambda: sampling.append(asyncio.create_task(_sample(server, seconds, samples))),
        )
        await sampling[0]
    fifth = _CHURN_SAMPLES // 5
    fifths = [samples[start : start + fifth] for start in range(0, _CHURN_SAMPLES, fifth)]
    runs = {f"to {part[-1]['second']:.0f} s": _mean_memory(part) for part in fifths}
    middle, last = (_mean_memory(part)["memory_mb"] for part in (fifths[2], fifths[4]))
    runs["whole run"] = run | {"samples": samples}
    findings = [failures_in(runs), Finding("Memory, last fifth over middle", ratio(last, middle))]
    note = f"Redis holds finished games until they expire, here after {kept} s."
    return Result(f"{games:,} games that end and are replaced", runs, findings, note)


async def _sample(server: Server, seconds: float, samples: list[Figures]) -> None:
    clock = asyncio.get_running_loop().time
    start = clock()
    for number in range(_CHURN_SAMPLES):
        await asyncio.sleep(start + (number + 0.5) * seconds / _CHURN_SAMPLES - clock())
        samples.append({"second": round(clock() - start, 1), "mb_by_role": memory_mb(server)})


def _mean_memory(samples: list[Figures]) -> Figures:
    readings = [sample["mb_by_role"] for sample in samples]
    means = {
        role: round(statistics.mean(reading.get(role, 0) for reading in readings), 1)
        for role in readings[-1]
    }
    return {"memory_mb": round(sum(means.values())), "memory_mb_by_role": means}
