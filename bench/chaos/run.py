"""One chaos run: it opens the games, injects the faults, finishes the games and checks them."""

import asyncio
import contextlib
import random
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field

from bench.chaos.checker import check
from bench.chaos.faults import NETWORK_FAULTS, Fault, FaultInjector
from bench.chaos.game import Game
from bench.chaos.game_pool import GamePool
from bench.chaos.history import Violation
from bench.chaos.targets import TARGETS
from bench.servers import CluelessServer, RunFailed
from clueless.refusal import Refused
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_record

_FAULT_SECONDS = 150
_FINISH_SECONDS = 300
_CATCH_UP_SECONDS = 30


@dataclass
class Report:
    games: int = 0
    finished: int = 0
    rated: int = 0
    in_leagues: int = 0
    log_entries: int = 0
    # For each kind of fault, this holds the seconds that each recovery took.
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    violations: list[Violation] = field(default_factory=list)
    # These are calls that failed despite retries, and faults from which the games did not recover.
    errors: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return 0 < self.games == self.finished and not self.violations and not self.errors


def schedule(kinds: list[Fault], rounds: int, rng: random.Random) -> list[Fault]:
    """Draws the faults in random order. Every kind is drawn once before any is repeated."""
    return [fault for _ in range(rounds) for fault in rng.sample(kinds, len(kinds))]


async def run(redis: str, games: int, rounds: int, seed: int) -> Report:
    rng, report = random.Random(seed), Report()
    async with TARGETS[redis]() as (server, faults, new_injector):
        pool = GamePool(server.address, server.web_url, random.Random(rng.random()))
        try:
            await pool.open(games)
            print(f"{games} games are in play. The seed is {seed}.", flush=True)
            await asyncio.gather(
                *(
                    _inject(
                        schedule(kinds, rounds, rng),
                        new_injector(pool, random.Random(rng.random())),
                        random.Random(rng.random()),
                        report,
                    )
                    for kinds in (faults, NETWORK_FAULTS)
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
    faults: list[Fault], injector: FaultInjector, rng: random.Random, report: Report
) -> None:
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
    report.rated = sum(game.spec.rated for game in games)
    report.in_leagues = sum(game.spec.in_league for game in games)
    if (extra := (await server.status()).stored_games - len(games)) > 0:
        report.violations.append(Violation("duplicated", f"{extra} games too many are stored."))
    async with contextlib.aclosing(Store(server.redis_url)) as store:
        await asyncio.gather(*(_let_streams_catch_up(game, store) for game in games))
        await _let_outboxes_empty(store)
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


async def _let_outboxes_empty(store: Store) -> None:
    """The checker reports any result that has still not arrived."""
    calls = [partition.command("ZCARD", keys.OUTBOX) for partition in store.partitions]
    calls.append(store.partition_of(keys.CLUB).command("ZCARD", keys.RESULTS))
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_CATCH_UP_SECONDS):
            while any(await store.send_all(calls)):
                await asyncio.sleep(0.2)


async def _let_streams_catch_up(game: Game, store: Store) -> None:
    """Waits for the game's clients to receive its last update. The checker reports any gap."""
    with contextlib.suppress(TimeoutError, Refused):
        seq = (await read_record(store, game.code)).seq
        await asyncio.wait_for(game.wait_until_delivered(seq), _CATCH_UP_SECONDS)
