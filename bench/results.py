"""A scenario's results, and how they are printed and saved."""

import json
import os
import platform
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any, Self

import psutil
from rich import box
from rich.console import Console
from rich.table import Table

from bench.load import Figures
from clueless_client.commands.loadtest.tally import Durations

# Tables show these figures, in this order. An empty label gives one row for each role.
_LABELS = {
    "games": "games",
    "actions_per_second": "actions a second",
    "errors": "errors",
    "lost": "lost",
    "refused": "new games refused",
    "finished": "games finished",
    "p50_ms": "median, ms",
    "p99_ms": "p99, ms",
    "cpu_us": "server CPU each, µs",
    "cpu_us_by_role": "",
    "memory_mb": "server memory (PSS), MB",
    "memory_mb_by_role": "",
    "idle_mb": "before any game, MB",
    "kb_a_game": "heap a game when dealt, KB",
    "bot_actions_per_second": "bots' actions a second",
    "own_cpu_percent": "load tool's CPU, %",
    "own_lag_p99_ms": "load tool's lag p99, ms",
}


@dataclass
class Finding:
    """One figure that answers the scenario's question, with its upper target if it has one."""

    name: str
    value: float
    at_most: float | None = None
    # These are the figures of which `value` is the median, if there were several runs.
    runs: Sequence[float] = ()

    @classmethod
    def of(cls, name: str, runs: Sequence[float], at_most: float | None = None) -> Self:
        return cls(name, round(median(runs), 3), at_most, runs)

    def __str__(self) -> str:
        words = f"{self.name}: {self.value:,g}"
        if len(self.runs) > 1:
            words += f", from {min(self.runs):,g} to {max(self.runs):,g} in {len(self.runs)} runs"
        if self.at_most is None:
            return words
        verdict = "met" if self.value <= self.at_most else "MISSED"
        return f"{words} (target at most {self.at_most:,g}: {verdict})"


@dataclass
class Result:
    title: str
    runs: dict[str, Figures]
    findings: list[Finding] = field(default_factory=list)
    note: str = ""


def failures_in(runs: dict[str, Figures]) -> Finding:
    count = sum(run.get("errors", 0) + run.get("lost", 0) for run in runs.values())
    return Finding("Errors and lost actions", count, 0)


def percentiles(durations: Durations) -> Figures:
    return {"p50_ms": durations.percentile_ms(50), "p99_ms": durations.percentile_ms(99)}


def ratio(this: float, that: float) -> float:
    return round(this / that, 2)


def show(result: Result, console: Console) -> None:
    table = Table("", box=box.SIMPLE_HEAD)
    for name in result.runs:
        table.add_column(name, justify="right")
    runs = list(result.runs.values())
    for key, label in _LABELS.items():
        if label:
            rows = {label: [run.get(key) for run in runs]}
        else:
            parts = [run.get(key, {}) for run in runs]
            roles = sorted({role for part in parts if len(part) > 1 for role in part})
            rows = {f"  {role}": [part.get(role) for part in parts] for role in roles}
        for heading, values in rows.items():
            if any(value is not None for value in values):
                table.add_row(heading, *("" if v is None else f"{v:,}" for v in values))
    console.print(f"\n{result.title}", style="bold")
    if result.runs:
        console.print(table)
    for line in filter(None, [*map(str, result.findings), result.note]):
        console.print(line, markup=False, highlight=False)


def save(path: Path, scenario: str, result: Result) -> dict[str, Any]:
    """Replaces one scenario's part of a results file, and returns that part."""
    saved = json.loads(path.read_text()) if path.exists() else {}
    part = saved[scenario] = asdict(result) | {"machine": _machine()}
    path.write_text(json.dumps(saved, indent=1) + "\n")
    return part


def _machine() -> dict[str, Any]:
    folder = Path(tempfile.gettempdir()).resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    return {
        "cores": len(os.sched_getaffinity(0)),
        "memory_gb": round(psutil.virtual_memory().total / 1e9),
        "architecture": platform.machine(),
        # On tmpfs an fsync costs nothing.
        "file_system": max(reversed(mounts), key=lambda m: len(m.mountpoint)).fstype,
        "python": platform.python_version(),
        "ray": version("ray"),
    }
