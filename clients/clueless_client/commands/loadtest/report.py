"""A load test's results, for programs and for people."""

import itertools
import math
from typing import Any

from rich.bar import Bar
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clueless_client.commands.loadtest.plan import SEATS
from clueless_client.commands.loadtest.tally import Durations, Tally
from clueless_client.presenter.text import clean

_EDGES_MS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, math.inf)
_BUSY_PERCENT = 85


def figures(tally: Tally) -> dict[str, Any]:
    return {
        "phase": "done",
        "games": tally.opened,
        "streams": tally.opened * SEATS,
        "seconds": round(tally.seconds, 2),
        "actions": len(tally.latency),
        "actions_per_second": round(len(tally.latency) / tally.seconds, 1),
        "finished": tally.finished,
        "errors": tally.failures.total(),
        "error_messages": dict(tally.failures.most_common()),
        "lost": tally.lost,
        "refused": tally.refused,
        "p50_ms": tally.latency.percentile_ms(50),
        "p90_ms": tally.latency.percentile_ms(90),
        "p99_ms": tally.latency.percentile_ms(99),
        "max_ms": tally.latency.percentile_ms(100),
        "own_cpu_percent": round(100 * tally.cpu_seconds / tally.seconds),
        "own_lag_p99_ms": tally.lag.percentile_ms(99),
    }


def summary(tally: Tally) -> RenderableType:
    found = figures(tally)
    table = Table.grid(padding=(0, 2))
    rate = f"{found['actions_per_second']:,.0f} a second"
    for label, value in (
        ("Games", f"{found['games']:,} at once, on {found['streams']:,} streams"),
        ("Actions", f"{found['actions']:,} in {found['seconds']:.1f} s, {rate}"),
        ("Games finished", f"{found['finished']:,}"),
        ("New games refused", f"{found['refused']:,}"),
        ("Errors", f"{found['errors']:,}"),
        ("Actions lost", f"{found['lost']:,}"),
        ("Latency", ", ".join(_named(found, each) for each in ("p50", "p90", "p99", "max"))),
        ("This tool's CPU", f"{found['own_cpu_percent']}% of a core"),
        ("This tool's lag", f"p99 {_ms(found['own_lag_p99_ms'])}"),
    ):
        table.add_row(Text(label, "bold"), value)
    parts: list[RenderableType] = [table]
    if tally.latency:
        heading = "\nFrom when an action was due until the last seat had it:"
        parts += [Text(heading), _histogram(tally.latency)]
    parts += [Text(f"{n:,} × {clean(what)}", "red") for what, n in tally.failures.most_common(5)]
    if _tool_is_slow(found, tally.processes):
        warning = "\nThis tool was short of CPU, so the server may be faster than these figures."
        parts.append(Text(warning, "yellow"))
    return Group(*parts)


def _tool_is_slow(found: dict[str, Any], processes: int) -> bool:
    lag, latency = found["own_lag_p99_ms"] or 0, found["p99_ms"] or math.inf
    busy = found["own_cpu_percent"] >= _BUSY_PERCENT * processes
    return bool(busy or lag > max(10, latency / 2))


def _named(found: dict[str, Any], name: str) -> str:
    return f"{name} {_ms(found[f'{name}_ms'])}"


def _ms(value: float | None) -> str:
    return "unknown" if value is None else f"{value:,.1f} ms"


def _histogram(latency: Durations) -> Table:
    rows = [(*edges, latency.count_between(*edges)) for edges in itertools.pairwise(_EDGES_MS)]
    used = [index for index, (_, _, count) in enumerate(rows) if count]
    tallest = max(count for _, _, count in rows)
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right")
    table.add_column(justify="right")
    for low, high, count in rows[used[0] : used[-1] + 1]:
        label = f"over {low:,} ms" if high == math.inf else f"{low:,} to {high:,} ms"
        table.add_row(label, f"{count:,}", Bar(tallest, 0, count, width=40, color="cyan"))
    return table
