"""Draws where an action's CPU goes, from the figures of the `peers` scenario."""

import argparse
import json
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bench.load import Figures

_PARTS = {
    "gateway": ("gateway", "#1f5fa8"),
    "actors": ("game actors", "#5b9bd5"),
    "redis": ("Redis", "#e08a2e"),
    "ray": ("Ray and the supervisor", "#7a5aa6"),
    "server": ("one Node.js process", "#9aa0a6"),
}


def draw(title: str, runs: dict[str, Figures], path: Path) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    axes = figure.subplots()
    names = [f"{name}\n{_caption(run)}" for name, run in runs.items()]
    left = [0] * len(runs)
    for role, (label, colour) in _PARTS.items():
        widths = [run["cpu_us_by_role"].get(role, 0) for run in runs.values()]
        bars = axes.barh(names, widths, height=0.6, left=left, label=label, color=colour)
        left = [start + width for start, width in zip(left, widths, strict=True)]
    axes.bar_label(bars, [f"{run['cpu_us']:,} µs" for run in runs.values()], padding=5)
    axes.set_title(f"Server CPU for one action: {title}", loc="left")
    axes.set_xlabel("microseconds; less is better")
    axes.set_xlim(0, 1.15 * max(left))
    axes.invert_yaxis()
    axes.tick_params(left=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=len(_PARTS), frameon=False, fontsize="small")
    # A fixed salt and no date make the same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "clueless", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})


def _caption(run: Figures) -> str:
    return "saves every move" if "redis" in run["cpu_us_by_role"] else "no rules, nothing saved"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.chart", description=__doc__)
    parser.add_argument("results", type=Path, help="a results file of `python -m bench`")
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    arguments = parser.parse_args()
    try:
        peers = json.loads(arguments.results.read_text())["peers"]
    except (OSError, ValueError, KeyError):
        parser.error(f"{arguments.results} has no figures of the peers scenario; run `make bench`")
    draw(peers["title"], peers["runs"], arguments.chart)


if __name__ == "__main__":
    main()
