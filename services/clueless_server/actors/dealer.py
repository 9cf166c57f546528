"""Runs an actor's games. Orders that arrive while one batch is being saved form the next."""

import asyncio
import time
from collections import deque
from itertools import islice

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.attendance import takes_attendance
from clueless.table.schedule import Due, TimerKind, next_due
from clueless.v1.refusal_pb2 import REASON_SERVER_FAULT, REASON_UNAVAILABLE
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.alarms import Alarms
from clueless_server.actors.batch import Draft
from clueless_server.actors.loaded import LoadedGame
from clueless_server.actors.minds import Think
from clueless_server.actors.orders import GIVE_BACK, NOT_OWNER, WAKE, Order, Outcome, Report
from clueless_server.failures import refusal_for, storage_full
from clueless_server.logs import log_fault
from clueless_server.settings import ActorSettings
from clueless_server.store import commits, leases
from clueless_server.store.connection import Store
from clueless_server.store.editions import Shelf
from clueless_server.store.records import damaged
from clueless_server.timing import Background, now_ms

MAX_BATCH = 256
# An unloaded game is woken this long before its clock runs out, so that it is not late.
WAKE_EARLY_MS = 10_000
# A game that cannot be read or played is tried again this often, in case that was mended.
BROKEN_RETRY_MS = 60_000

_MOVED = Outcome(reason=NOT_OWNER)
_UNSAVED: dict[int, Outcome] = {
    commits.Saved.FENCED: _MOVED,
    commits.Saved.DAMAGED: Outcome.of(damaged()),
    commits.Saved.FULL: Outcome.of(storage_full()),
}


class Dealer:
    def __init__(self, actor_id: str, settings: ActorSettings, think: Think) -> None:
        self._id = actor_id
        self._settings = settings
        self._store = Store(settings.redis_url)
        self._shelf = Shelf(self._store)
        self._alarms = Alarms(self._store, self, think)
        self._games: dict[str, LoadedGame] = {}
        self._strays: set[str] = set()
        self._closed = False
        self._inbox: deque[tuple[list[Order], asyncio.Future[list[Outcome]]]] = deque()
        self._arrived = asyncio.Event()
        # Held while games are loaded, changed or released.
        self._busy = asyncio.Lock()
        self._commit_seconds: deque[float] = deque(maxlen=64)
        self._background = Background()
        self._background.start(self._work())
        self._background.repeat(min(settings.unload_after / 2, 10.0), self._unload_idle)

    async def submit(self, orders: list[Order]) -> Report:
        outcomes = await self._queue(orders)
        report = Report(outcomes, list(self._commit_seconds))
        self._commit_seconds.clear()
        return report

    async def command(self, game: LoadedGame, command: Command) -> None:
        """Submits a chore. If the game moves on meanwhile, the chore is cancelled here."""
        [outcome] = await self._queue([(game.code, command.SerializeToString())])
        if outcome.reason:
            raise Refused(outcome.reason, outcome.message)

    async def expire(self, game: LoadedGame) -> None:
        async with self._busy:
            await commits.expire(self._store, self._id, game.epoch, game.record)
            self._drop(game.code)

    async def set_aside(self, game: LoadedGame) -> None:
        async with self._busy:
            await self._release({game.code: now_ms() + BROKEN_RETRY_MS})

    def drop_all(self) -> None:
        for code in list(self._games):
            self._drop(code)

    async def hand_over(self) -> None:
        """Gives up every game, and takes no more."""
        async with self._busy:
            self._closed = True
            self.drop_all()
            await self._release(dict.fromkeys(await leases.owned_by(self._store, self._id)))
            await leases.strike(self._store, self._id)

    async def aclose(self) -> None:
        self.drop_all()
        await self._background.aclose()
        await self._store.aclose()

    def _queue(self, orders: list[Order]) -> asyncio.Future[list[Outcome]]:
        answered = asyncio.get_running_loop().create_future()
        self._inbox.append((orders, answered))
        self._arrived.set()
        return answered

    async def _work(self) -> None:
        while await self._arrived.wait():
            async with self._busy:
                calls, orders = [], list[Order]()
                while self._inbox and len(orders) < MAX_BATCH:
                    call = self._inbox.popleft()
                    if not call[1].cancelled():
                        calls.append(call)
                        orders += call[0]
                if not self._inbox:
                    self._arrived.clear()
                outcomes = iter(await self._deal(orders))
            for call_orders, answered in calls:
                share = list(islice(outcomes, len(call_orders)))
                if not answered.cancelled():
                    answered.set_result(share)

    async def _deal(self, orders: list[Order]) -> list[Outcome]:
        if self._closed:
            return [_MOVED] * len(orders)
        try:
            if GIVE_BACK in orders:
                await self._release({code: _wake_ms(g.due) for code, g in self._games.items()})
            return await self._apply_and_save(orders)
        except Exception as error:
            # The commit may or may not have happened, so only Redis knows these games now.
            for code, _ in orders:
                self._drop(code)
            return [self._failure("", error)] * len(orders)

    async def _apply_and_save(self, orders: list[Order]) -> list[Outcome]:
        unreadable = await self._load({code for code, _ in orders if code} - self._games.keys())
        now = now_ms()
        drafts: dict[str, Draft] = {}
        outcomes = []
        for index, (code, payload) in enumerate(orders):
            if code not in self._games:
                outcomes.append(unreadable.get(code, _MOVED))
                continue
            draft = drafts.get(code) or drafts.setdefault(code, Draft(self._games[code]))
            draft.orders.append(index)
            outcomes.append(await self._apply(draft, payload, now))
        if not drafts:
            return outcomes

        started = time.perf_counter()
        batch = [commit for draft in drafts.values() for commit in draft.finish(now)]
        saved = iter(await commits.save(self._store, self._id, batch))
        self._commit_seconds.append(time.perf_counter() - started)

        over: dict[str, int | None] = {}
        for code, draft in drafts.items():
            worst = max(islice(saved, len(draft.commits)))
            if worst != commits.Saved.YES:
                self._drop(code)
                for index in draft.orders:
                    outcomes[index] = _UNSAVED[worst]
            elif self._games.get(code) is draft.game and not self._keep(draft, now):
                over[code] = None
        await self._release(over)
        return outcomes

    async def _apply(self, draft: Draft, payload: bytes, now: int) -> Outcome:
        if payload == WAKE:
            draft.woken = True
            return Outcome(draft.record.seq)
        try:
            command = Command.FromString(payload)
            digest = command.edition_digest
            chosen = await self._shelf.book(digest) if digest else None
            return draft.apply(command, chosen, now, self._settings.retention)
        except RedisError:
            raise
        except Exception as error:
            return self._failure(draft.game.code, error)

    def _keep(self, draft: Draft, now: int) -> bool:
        """Adopts a saved draft. False if the game has no more need of an actor."""
        game = draft.game
        game.used_ms = now
        try:
            draft.adopt()
        except Exception as error:
            log_fault(game.code, error)
            game.minds.clear()
        if not takes_attendance(game.record) and not (game.record.seq and game.due.at_ms <= now):
            return False
        self._alarms.set(game)
        return True

    def _failure(self, code: str, error: Exception) -> Outcome:
        refusal = refusal_for(error)
        if refusal.reason == REASON_SERVER_FAULT:
            log_fault(code, error)
            if not code:
                return Outcome(reason=REASON_UNAVAILABLE, message="Please try that again.")
        return Outcome.of(refusal)

    async def _load(self, wanted: set[str]) -> dict[str, Outcome]:
        """Loads games that are ours. Returns why each of the others that is ours cannot be read."""
        if not wanted:
            return {}
        codes = list(wanted)
        unreadable = {}
        for code, held in zip(codes, await commits.load(self._store, self._id, codes), strict=True):
            try:
                if isinstance(held, Refused):
                    raise held
                if held:
                    self._games[code] = await self._unpack(code, held)
            except RedisError:
                raise
            except Exception as error:
                unreadable[code] = self._failure(code, error)
        await self._release(dict.fromkeys(unreadable, now_ms() + BROKEN_RETRY_MS))
        return unreadable

    async def _unpack(self, code: str, held: commits.Held) -> LoadedGame:
        record = held.record
        book = await self._shelf.book(record.table.edition_digest) if record.seq else None
        due = next_due(record, self._settings.retention)
        return LoadedGame(code, held.epoch, record, book, due, held.recovered_ms, now_ms())

    async def _unload_idle(self) -> None:
        async with self._busy:
            now = now_ms()
            idle_since = now - self._settings.unload_after * 1000
            idle: dict[str, int | None] = {
                code: _wake_ms(game.due)
                for code, game in self._games.items()
                if game.used_ms < idle_since and game.chore is None and _wake_ms(game.due) > now
            }
            # Games that were claimed for us and never called, or dropped after a failure.
            strays = set(await leases.owned_by(self._store, self._id)) - self._games.keys()
            await self._release(idle | dict.fromkeys(strays & self._strays))
            self._strays = strays - self._strays

    async def _release(self, wake_ms: dict[str, int | None]) -> None:
        if wake_ms:
            for code in wake_ms:
                self._drop(code)
            await commits.release(self._store, self._id, wake_ms)

    def _drop(self, code: str) -> None:
        if game := self._games.pop(code, None):
            self._alarms.clear(game)


def _wake_ms(due: Due) -> int:
    return due.at_ms if due.kind is TimerKind.EXPIRE else due.at_ms - WAKE_EARLY_MS
