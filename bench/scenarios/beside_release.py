"""Compares the checkout's server with the last release's, under the same load."""

import sys
from pathlib import Path
from statistics import median

from bench.load import ENDLESS, Figures, loadtest, under_load
from bench.results import Finding, Result, failures_in, ratio
from bench.servers import RunFailed, clueless_server

_ROOT = Path(__file__).parents[2]
_ROUNDS = 5


async def release(seconds: float = 10, games: int = 200) -> Result:
    """CPU an action, beside the last release's."""
    pythons = {"release": _release_python(), "checkout": sys.executable}
    runs: dict[str, Figures] = {}
    for number in range(1, _ROUNDS + 1):
        # The two take turns to go first, so that the machine's drift favours neither.
        for name in sorted(pythons, reverse=number % 2 == 0):
            async with clueless_server(python=pythons[name]) as server:
                shape = {"games": games, "connections": 4 * games, "game_length": ENDLESS}
                load = loadtest(server, think=0, duration=seconds, **shape)
                runs[f"{name} {number}"] = await under_load(server, load)
    findings, medians = [], {}
    for name in pythons:
        cpu = [runs[f"{name} {number}"]["cpu_us"] for number in range(1, _ROUNDS + 1)]
        medians[name] = median(cpu)
        label = f"The {name}'s median CPU an action (from {min(cpu)} to {max(cpu)}), µs"
        findings.append(Finding(label, medians[name]))
    findings.append(
        Finding("The checkout's over the release's", ratio(medians["checkout"], medians["release"]))
    )
    return Result(f"{games:,} four-seat games, flat out", runs, [*findings, failures_in(runs)])


def _release_python() -> str:
    commit = (_ROOT / "tests/compat/releases.txt").read_text().split()[-1]
    python = _ROOT / ".venv/releases" / commit / "venv/bin/python"
    if not python.exists():
        raise RunFailed("The release is not installed. Run `make compat` first.")
    return str(python)
