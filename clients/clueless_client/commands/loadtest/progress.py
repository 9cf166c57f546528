"""How far a load test has come, shown on standard error while it runs."""

import asyncio
import time

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from clueless_client.commands.loadtest.plan import Plan
from clueless_client.commands.loadtest.run import Phase
from clueless_client.commands.loadtest.tally import Tally

_SECONDS_A_LOG_LINE = 10


class ProgressLine:
    """Shows a bar on a terminal. Anywhere else it prints a line every few seconds."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._phase: Phase = "opening"
        self._since = time.monotonic()

    def enter(self, phase: Phase) -> None:
        self._phase, self._since = phase, time.monotonic()

    async def show(self, tally: Tally) -> None:
        console = Console(stderr=True, highlight=False)
        if not console.is_terminal:
            while True:
                await asyncio.sleep(_SECONDS_A_LOG_LINE)
                console.print(self._now(tally)[0])
        columns = BarColumn(20), TextColumn("{task.description}")
        with Progress(
            *columns, console=console, auto_refresh=False, transient=True, redirect_stdout=False
        ) as bar:
            task = bar.add_task("", total=1)
            while True:
                words, share = self._now(tally)
                bar.update(task, description=words, completed=share, refresh=True)
                await asyncio.sleep(0.5)

    def _now(self, tally: Tally) -> tuple[str, float]:
        plan = self._plan
        if self._phase == "opening":
            return f"Opening games: {tally.opened:,} of {plan.games:,}", tally.opened / plan.games
        if self._phase == "closing":
            return "Ending the games", 1
        elapsed = min(time.monotonic() - self._since, plan.duration)
        counts = f"{len(tally.latency):,} actions, {tally.failures.total():,} errors"
        return f"Measuring: {elapsed:.0f} of {plan.duration:g} s, {counts}", elapsed / plan.duration
