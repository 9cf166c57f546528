"""Runs benchmarks on servers that it starts itself. `make bench` runs this on loopback alone."""

import argparse
import asyncio
import inspect
import json
import resource
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from rich.console import Console

from bench import results
from bench.scenarios import (
    accounts,
    at_scale,
    beside_peers,
    beside_release,
    coming_back,
    listings,
    many_games,
    on_redis_cluster,
    one_game,
    with_bots,
    with_spectators,
)
from bench.servers import RunFailed
from clueless.refusal import Refused

Scenario = Callable[..., Coroutine[Any, Any, results.Result]]

# These are the performance page's targets, and run by default.
TARGETS: dict[str, Scenario] = {
    "peers": beside_peers.peers,
    "pace": beside_peers.pace,
    "scale": at_scale.scale,
    "scale-web": at_scale.scale_web,
    "spectators": with_spectators.spectators,
    "resume": coming_back.resume,
    "killed-actor": coming_back.killed_actor,
}
SCENARIOS: dict[str, Scenario] = {
    **TARGETS,
    "rate-web": at_scale.rate_web,
    "release": beside_release.release,
    "alone": one_game.alone,
    "placements": many_games.placements,
    "gateways": many_games.gateways,
    "primaries": on_redis_cluster.primaries,
    "listing": listings.listing,
    "accounts": accounts.accounts,
    "long-game": one_game.long_game,
    "bots": with_bots.bots,
    "churn": many_games.churn,
}


def _read_arguments() -> argparse.Namespace:
    lines = [f"  {name:14}{scenario.__doc__}" for name, scenario in SCENARIOS.items()]
    parser = argparse.ArgumentParser(
        prog="python -m bench",
        description=__doc__,
        epilog="\n".join(["scenarios:", *lines, f"  {'all':14}Every one but churn."]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    default = f"default: {' '.join(TARGETS)}"
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=default)
    parser.add_argument("--rounds", type=int, help="how many times each run is made")
    parser.add_argument("--seconds", type=float, help="how long each run is measured")
    parser.add_argument("--games", type=int, help="how many games, in place of the scenario's own")
    parser.add_argument(
        "--results",
        type=Path,
        default=Path(__file__).with_name("results.json"),
        help="the file that gathers the figures (default: bench/results.json)",
    )
    arguments = parser.parse_args()
    names: list[str] = []
    for name in arguments.scenarios or TARGETS:
        if name not in (*SCENARIOS, "all"):
            parser.error(f"{name!r} is not one of: {', '.join(SCENARIOS)}, all")
        names += [each for each in SCENARIOS if each != "churn"] if name == "all" else [name]
    arguments.scenarios = names
    if arguments.games is not None and arguments.games < 2:
        parser.error("--games must be at least 2")
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.seconds is not None and not arguments.seconds >= 1:
        parser.error("--seconds must be at least 1")
    return arguments


def main() -> int:
    """Returns 1 only if a scenario gave no result. A missed target is reported, and returns 0."""
    arguments = _read_arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    console = Console(width=None if sys.stdout.isatty() else 110)
    found, findings = {}, []
    for name in arguments.scenarios:
        scenario = SCENARIOS[name]
        print(f"Running {name}: {scenario.__doc__}", file=sys.stderr, flush=True)
        given = {each: getattr(arguments, each) for each in inspect.signature(scenario).parameters}
        try:
            result = asyncio.run(scenario(**{k: v for k, v in given.items() if v is not None}))
        except (RunFailed, Refused) as failure:
            print(f"{name} failed. {failure}", file=sys.stderr)
            continue
        results.show(result, console)
        found[name] = results.save(arguments.results, name, result)
        findings += [f"{name}: {finding}" for finding in result.findings]
    if len(found) > 1:
        console.print("\nAll findings", style="bold")
        console.print(*findings, sep="\n", markup=False, highlight=False)
    print(json.dumps(found))
    return 0 if found.keys() == set(arguments.scenarios) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
