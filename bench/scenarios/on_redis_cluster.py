"""Measures how evenly a Redis Cluster's primaries share the work."""

import tempfile
from pathlib import Path

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.redis_deployments import ClusterRedis
from bench.redis_nodes import RedisNode
from bench.results import Finding, Result, failures_in
from bench.servers import clueless_server


async def primaries(seconds: float = 30, games: int = 1000) -> Result:
    """Three Redis primaries with a replica each, and an action in each game every 2 s."""
    with (
        tempfile.TemporaryDirectory(prefix="bench-") as folder,
        ClusterRedis(Path(folder), replicas=1) as redis,
    ):
        nodes = redis.primaries()
        readings: list[list[Figures]] = []

        def read() -> None:
            readings.append([_work_so_far(node) for node in nodes])

        async with clueless_server("--redis-url", redis.url) as server:
            load = loadtest(server, games=games, think=2, duration=seconds, game_length=ENDLESS)
            run = await under_load(server, load, on_measuring=read, on_closing=read)

    findings = [failures_in({"run": run})]
    for measure in ("CPU", "commands"):
        work = [after[measure] - before[measure] for before, after in zip(*readings, strict=True)]
        run[f"{measure.lower()}_by_primary"] = work
        worst = max(abs(3 * each / sum(work) - 1) for each in work)
        name = f"Furthest primary from a third of the {measure}, %"
        findings.append(Finding(name, round(100 * worst, 1), at_most=25))
    cost = round(1e6 * sum(run["cpu_by_primary"]) / run["actions"])
    findings.append(Finding("The primaries' CPU an action, µs", cost))
    note = "The server's own figures leave Redis out."
    return Result(f"{games:,} games on three primaries", {"cluster": run}, findings, note)


def _work_so_far(node: RedisNode) -> Figures:
    cpu = node.info("cpu")
    return {
        "CPU": cpu["used_cpu_user"] + cpu["used_cpu_sys"],
        "commands": node.info("stats")["total_commands_processed"],
    }
