"""Compares the checkout's server with the last release's, under the same load."""

import sys
from functools import partial
from pathlib import Path

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.results import Finding, Result, failures_in
from bench.rounds import in_turn, medians, ratios
from bench.servers import RunFailed, clueless_server

_ROOT = Path(__file__).parents[2]
_ROUNDS = 5


async def release(seconds: float = 10, games: int = 200, rounds: int = _ROUNDS) -> Result:
    """CPU an action over gRPC, beside the last release's."""

    async def run(python: str) -> Figures:
        async with clueless_server(python=python) as server:
            shape = {"games": games, "connections": 4 * games, "game_length": ENDLESS}
            return await under_load(server, loadtest(server, think=0, duration=seconds, **shape))

    plan = {"release": partial(run, _release_python()), "checkout": partial(run, sys.executable)}
    found = await in_turn(plan, rounds)
    runs, cost = medians(found), ratios(found["checkout"], found["release"], "cpu_us")
    findings = [Finding.of("CPU an action, times the release's", cost), failures_in(runs)]
    return Result(f"{games:,} four-seat games, flat out", runs, findings)


def _release_python() -> str:
    commit = (_ROOT / "tests/compat/releases.txt").read_text().split()[-1]
    python = _ROOT / ".venv/releases" / commit / "venv/bin/python"
    if not python.exists():
        raise RunFailed("The release is not installed. Run `make compat` first.")
    return str(python)
