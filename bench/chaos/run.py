"""One chaos run: it opens the games, injects the faults, finishes the games and checks them."""

import asyncio
import contextlib
import itertools
import random
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field

from bench.chaos.checker import check
from bench.chaos.faults import MAIN_FAULTS, NETWORK_FAULTS, Fault, FaultInjector
from bench.chaos.game import Game
from bench.chaos.game_pool import GamePool
from bench.chaos.history import Violation
from bench.servers import CluelessServer, RunFailed, clueless_server
from clueless.refusal import Refused
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record

_FAULT_SECONDS = 150
_FINISH_SECONDS = 300
_CATCH_UP_SECONDS = 30


@dataclass
class Report:
    games: int = 0
    finished: int = 0
    log_entries: int = 0
    # For each kind of fault, this holds the seconds that each recovery took.
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    violations: list[Violation] = field(default_factory=list)
    # These are calls that failed despite retries, and faults from which the games did not recover.
    errors: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return 0 < self.games == self.finished and not self.violations and not self.errors


def schedule(count: int, rng: random.Random) -> list[Fault]:
    """Draws the faults in random order. Every kind is drawn once before any is repeated."""
    kinds = MAIN_FAULTS + NETWORK_FAULTS
    rounds = (rng.sample(kinds, len(kinds)) for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))


async def run(games: int, faults: int, seed: int) -> Report:
    rng, report = random.Random(seed), Report()
    planned = schedule(faults, rng)
    async with clueless_server("--gateways=2", "--actors-per-core=2") as server:
        pool = GamePool(server.address, random.Random(rng.random()))
        try:
            await pool.open(games)
            print(f"{games} games are in play. The seed is {seed}.", flush=True)
            await asyncio.gather(
                *(
                    _inject([f for f in planned if f in kinds], server, pool, rng.random(), report)
                    for kinds in (MAIN_FAULTS, NETWORK_FAULTS)
                )
            )
            print("Playing the games out, and checking them.", flush=True)
            await pool.finish(_FINISH_SECONDS)
            await _check_games(server, pool, report)
        finally:
            await pool.close()
            if not report.passed:
                with tempfile.NamedTemporaryFile(
                    prefix="chaos-", suffix=".log", delete=False
                ) as to:
                    shutil.copy(server.log, to.name)
                print(f"The server's log is kept in {to.name}.")
    return report


async def _inject(
    faults: list[Fault], server: CluelessServer, pool: GamePool, seed: float, report: Report
) -> None:
    rng = random.Random(seed)
    injector = FaultInjector(server, pool, random.Random(rng.random()))
    for fault in faults:
        await asyncio.sleep(rng.uniform(0.2, 1.5))
        name = fault.__name__
        try:
            seconds = await asyncio.wait_for(fault(injector), _FAULT_SECONDS)
        except (TimeoutError, Refused, RunFailed) as error:
            report.errors.append(f"The fault {name} went wrong: {error!r}")
            break
        report.recoveries[name].append(seconds)
        print(f"  {name.replace('_', ' '):22} answering after {seconds:5.2f} s", flush=True)


async def _check_games(server: CluelessServer, pool: GamePool, report: Report) -> None:
    games = [game for game in pool.games if game.code]
    report.games = len(pool.games)
    report.finished = sum(game.is_over for game in games)
    if (extra := (await server.status()).stored_games - len(games)) > 0:
        report.violations.append(Violation("duplicated", f"{extra} games too many are stored."))
    async with contextlib.aclosing(Store(server.redis_url)) as store:
        await asyncio.gather(*(_let_streams_catch_up(game, store) for game in games))
        histories = {}
        for game in games:
            try:
                histories[game.code] = await game.history(store)
            except Refused as refused:
                report.violations.append(Violation("lost", f"{game.code}: {refused}"))
    report.errors += [f"{game.code}: {failure}" for game, failure in pool.failures.items()]
    await pool.close()
    for code, history in histories.items():
        report.log_entries += len(history.log)
        report.violations += [Violation(kind, f"{code}: {what}") for kind, what in check(history)]


async def _let_streams_catch_up(game: Game, store: Store) -> None:
    """Waits for the game's clients to receive its last update. The checker reports any gap."""
    with contextlib.suppress(TimeoutError, Refused):
        seq = (await read_record(store, game.code)).seq
        await asyncio.wait_for(game.wait_until_delivered(seq), _CATCH_UP_SECONDS)
