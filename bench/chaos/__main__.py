"""Plays games on a server of its own under random faults, and checks what every client was told.

The last line is JSON. The exit status is 0 only if every game finished and nothing was lost,
duplicated or leaked. The seed fixes the faults' order and the tables, but not the deals or timing.
"""

import argparse
import asyncio
import json
import statistics
import sys
from typing import Any, get_args

from bench.chaos.history import Kind
from bench.chaos.machines import enter_mount_namespace
from bench.chaos.run import Report, run
from bench.chaos.targets import TARGETS
from bench.servers import RunFailed

_MOST_SHOWN = 30


def figures(report: Report, seed: int) -> dict[str, Any]:
    return {
        "seed": seed,
        "games": report.games,
        "finished": report.finished,
        "rated": report.rated,
        "in_leagues": report.in_leagues,
        "faults": sum(map(len, report.recoveries.values())),
        **{kind: sum(each.kind == kind for each in report.violations) for kind in get_args(Kind)},
        "errors": len(report.errors),
        "log_entries": report.log_entries,
        "recovery_seconds": {
            name: {
                "count": len(times),
                "median": round(statistics.median(times), 2),
                "max": round(max(times), 2),
            }
            for name, times in sorted(report.recoveries.items())
        },
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games at once (default: 100)")
    parser.add_argument("--rounds", type=int, default=5, help="faults of each kind (default: 5)")
    parser.add_argument("--redis", choices=TARGETS, default="embedded", help="default: embedded")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    arguments = parser.parse_args()
    if arguments.games < 3 or arguments.rounds < 0:
        parser.error("it takes at least 3 games, and --rounds cannot be negative")
    try:
        if arguments.redis != "embedded":
            enter_mount_namespace()
        report = asyncio.run(
            run(arguments.redis, arguments.games, arguments.rounds, arguments.seed)
        )
    except RunFailed as failure:
        print(failure, file=sys.stderr)
        return 1
    problems = report.errors + [f"{kind}: {what}" for kind, what in report.violations]
    for problem in problems[:_MOST_SHOWN]:
        print(problem)
    print(json.dumps(figures(report, arguments.seed)))
    return 0 if report.passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
