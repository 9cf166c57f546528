"""One chaos run: open the games, strike, play them out, and check every history."""

import asyncio
import contextlib
import itertools
import random
import shutil
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field

from bench.chaos.checker import check
from bench.chaos.faults import MAIN_FAULTS, NETWORK_FAULTS, Fault, Saboteur
from bench.chaos.game import Game
from bench.chaos.hall import Hall
from bench.chaos.history import Breach
from bench.servers import CluelessServer, RunFailed, clueless_server
from clueless.refusal import Refused
from clueless_server.store.connection import Store
from clueless_server.store.records import read_record

_FAULT_SECONDS = 150
_FINISH_SECONDS = 300
_CATCH_UP_SECONDS = 30


@dataclass
class Outcome:
    games: int = 0
    finished: int = 0
    log_entries: int = 0
    # Seconds, by kind of fault.
    recoveries: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    breaches: list[Breach] = field(default_factory=list)
    # Calls that failed for good, and faults that the games did not get over.
    errors: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return 0 < self.games == self.finished and not self.breaches and not self.errors


def schedule(count: int, rng: random.Random) -> list[Fault]:
    """Every kind comes up once before any comes up again."""
    kinds = MAIN_FAULTS + NETWORK_FAULTS
    rounds = (rng.sample(kinds, len(kinds)) for _ in itertools.count())
    return list(itertools.islice(itertools.chain.from_iterable(rounds), count))


async def run(games: int, faults: int, seed: int) -> Outcome:
    rng, outcome = random.Random(seed), Outcome()
    planned = schedule(faults, rng)
    async with clueless_server("--gateways=2", "--actors-per-core=2") as server:
        hall = Hall(server.address, random.Random(rng.random()))
        try:
            await hall.open(games)
            print(f"{games} games are in play. The seed is {seed}.", flush=True)
            await asyncio.gather(
                *(
                    _strike([f for f in planned if f in kinds], server, hall, rng.random(), outcome)
                    for kinds in (MAIN_FAULTS, NETWORK_FAULTS)
                )
            )
            print("Playing the games out, and checking them.", flush=True)
            await hall.finish(_FINISH_SECONDS)
            await _audit(server, hall, outcome)
        finally:
            await hall.close()
            if not outcome.passed:
                with tempfile.NamedTemporaryFile(
                    prefix="chaos-", suffix=".log", delete=False
                ) as to:
                    shutil.copy(server.log, to.name)
                print(f"The server's log is kept in {to.name}.")
    return outcome


async def _strike(
    faults: list[Fault], server: CluelessServer, hall: Hall, seed: float, outcome: Outcome
) -> None:
    rng = random.Random(seed)
    saboteur = Saboteur(server, hall, random.Random(rng.random()))
    for fault in faults:
        await asyncio.sleep(rng.uniform(0.2, 1.5))
        name = fault.__name__
        try:
            seconds = await asyncio.wait_for(fault(saboteur), _FAULT_SECONDS)
        except (TimeoutError, Refused, RunFailed) as error:
            outcome.errors.append(f"The fault {name} went wrong: {error!r}")
            break
        outcome.recoveries[name].append(seconds)
        print(f"  {name.replace('_', ' '):22} answering after {seconds:5.2f} s", flush=True)


async def _audit(server: CluelessServer, hall: Hall, outcome: Outcome) -> None:
    games = [game for game in hall.games if game.code]
    outcome.games = len(hall.games)
    outcome.finished = sum(game.is_over for game in games)
    if (extra := (await server.status()).stored_games - len(games)) > 0:
        outcome.breaches.append(Breach("duplicated", f"{extra} games too many are stored."))
    async with contextlib.aclosing(Store(server.redis_url)) as store:
        await asyncio.gather(*(_let_streams_catch_up(game, store) for game in games))
        histories = {}
        for game in games:
            try:
                histories[game.code] = await game.history(store)
            except Refused as refused:
                outcome.breaches.append(Breach("lost", f"{game.code}: {refused}"))
    outcome.errors += [f"{game.code}: {failure}" for game, failure in hall.failures.items()]
    await hall.close()
    for code, history in histories.items():
        outcome.log_entries += len(history.log)
        outcome.breaches += [Breach(kind, f"{code}: {what}") for kind, what in check(history)]


async def _let_streams_catch_up(game: Game, store: Store) -> None:
    """A stream that does not is for the checker to report."""
    with contextlib.suppress(TimeoutError, Refused):
        seq = (await read_record(store, game.code)).seq
        await asyncio.wait_for(game.reach_everyone(seq), _CATCH_UP_SECONDS)
