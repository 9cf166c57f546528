"""Runs an actor's games: it loads them, applies requests in batches, commits, and unloads them."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from itertools import chain, islice

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.attendance import takes_attendance
from clueless.table.schedule import Due, TimerKind, next_due
from clueless.v1.refusal_pb2 import REASON_SERVER_FAULT, REASON_UNAVAILABLE
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.bot_seat import ChooseAction
from clueless_server.actors.draft import Draft
from clueless_server.actors.loaded_game import LoadedGame
from clueless_server.actors.messages import (
    MAX_BATCH,
    NOT_OWNER,
    RELEASE_ALL,
    WAKE,
    BatchReply,
    Reply,
    Request,
)
from clueless_server.actors.timers import GameTimers
from clueless_server.background import Background
from clueless_server.batching import Batcher
from clueless_server.failures import refusal_for
from clueless_server.logs import log_fault
from clueless_server.settings import ActorSettings
from clueless_server.store.cluster import leases
from clueless_server.store.connection import Store
from clueless_server.store.errors import damaged, storage_full, unreachable
from clueless_server.store.games import commits, ownership
from clueless_server.store.games.commits import CommitResult
from clueless_server.store.games.editions import EditionStore
from clueless_server.timing import now_ms

# An unloaded game is woken this long before its clock runs out, so that it is not late.
WAKE_EARLY_MS = 10_000
# A game that cannot be read or played is tried again this often, in case that was mended.
BROKEN_RETRY_MS = 60_000

_NOT_OWNER = Reply(reason=NOT_OWNER)
_REPLY_IF_UNSAVED: dict[int, Reply] = {
    CommitResult.FENCED: _NOT_OWNER,
    CommitResult.DAMAGED: Reply.of(damaged()),
    CommitResult.FULL: Reply.of(storage_full()),
    CommitResult.UNKNOWN: Reply.of(unreachable()),
}


class GameRunner:
    def __init__(self, actor_id: str, settings: ActorSettings, choose: ChooseAction) -> None:
        self._id = actor_id
        self._settings = settings
        self._store = Store(settings.redis_url, settings.min_replicas)
        self._editions = EditionStore(self._store)
        self._timers = GameTimers(self._store, self, choose, settings.hold_before_ms)
        self._games: dict[str, LoadedGame] = {}
        # The games that this actor owned, but had not loaded, when it last looked.
        self._unloaded_before: set[str] = set()
        self._closed = False
        # This is held while games are loaded, changed or released.
        self._lock = asyncio.Lock()
        self._commit_seconds: deque[float] = deque(maxlen=64)
        self._background = Background()
        # Calls from all gateways, and from the timers, are merged so that they share one commit.
        self._calls = Batcher(self._background, self._run_calls, MAX_BATCH, size_of=len)
        self._background.repeat(min(settings.unload_after / 2, 10.0), self._unload_idle)

    async def submit(self, requests: list[Request]) -> BatchReply:
        """Returns once every request is saved or refused."""
        reply = BatchReply(await self._calls.submit(requests), list(self._commit_seconds))
        self._commit_seconds.clear()
        return reply

    async def command(self, game: LoadedGame, command: Command) -> None:
        """Submits a timer's command. If the game moves on first, the timer's task is cancelled."""
        [reply] = await self._calls.submit([(game.code, command.SerializeToString())])
        reply.raise_if_refused()

    async def expire(self, game: LoadedGame) -> None:
        async with self._lock:
            await commits.expire(self._store, self._id, game.epoch, game.record, game.reservation)
            self._drop(game.code)

    async def set_aside(self, game: LoadedGame) -> None:
        """Releases a game that cannot be played, to be tried again later."""
        async with self._lock:
            await self._release({game.code: now_ms() + BROKEN_RETRY_MS})

    def drop_all(self) -> None:
        """Forgets every game, so that each is read from Redis again before it is used."""
        for code in list(self._games):
            self._drop(code)

    async def hand_over(self) -> None:
        """Gives up every game, and takes no more."""
        async with self._lock:
            self._closed = True
            self.drop_all()
            owned = await ownership.owned_by(self._store, self._id)
            await self._release_if_possible(dict.fromkeys(owned))
            await leases.revoke_lease(self._store, self._id)

    async def aclose(self) -> None:
        self.drop_all()
        await self._background.aclose()
        await self._store.aclose()

    async def _run_calls(self, calls: list[list[Request]]) -> list[list[Reply]]:
        async with self._lock:
            replies = iter(await self._run_batch(list(chain.from_iterable(calls))))
        return [list(islice(replies, len(call))) for call in calls]

    async def _run_batch(self, requests: list[Request]) -> list[Reply]:
        if self._closed:
            return [_NOT_OWNER] * len(requests)
        try:
            if RELEASE_ALL in requests:
                loaded = self._games.items()
                await self._release_if_possible({code: _wake_ms(g.due) for code, g in loaded})
            return await self._apply_and_save(requests)
        except Exception as error:
            # The commit may or may not have happened, so only Redis knows these games now.
            for code, _ in requests:
                self._drop(code)
            return [_reply_for("", error)] * len(requests)

    async def _apply_and_save(self, requests: list[Request]) -> list[Reply]:
        # Subtracting the dictionary's keys from a set would walk every game, for every batch.
        wanted = {code for code, _ in requests if code and code not in self._games}
        unreadable = await self._load(wanted)
        now = now_ms()
        drafts: dict[str, Draft] = {}
        replies = []
        for index, (code, payload) in enumerate(requests):
            if code not in self._games:
                replies.append(unreadable.get(code, _NOT_OWNER))
                continue
            draft = drafts.get(code) or drafts.setdefault(code, Draft(self._games[code]))
            draft.indexes.append(index)
            replies.append(await self._apply(draft, payload, now))
        if not drafts:
            return replies

        started = time.perf_counter()
        batch = [commit for draft in drafts.values() for commit in draft.finish(now)]
        results = iter(await commits.save(self._store, self._id, batch))
        self._commit_seconds.append(time.perf_counter() - started)

        ended: dict[str, int | None] = {}
        for code, draft in drafts.items():
            worst = max(islice(results, len(draft.commits)))
            if worst != CommitResult.SAVED:
                self._drop(code)
                for index in draft.indexes:
                    replies[index] = _REPLY_IF_UNSAVED[worst]
            elif self._games.get(code) is draft.game and not self._adopt(draft, now):
                ended[code] = None
        await self._release_if_possible(ended)
        return replies

    async def _apply(self, draft: Draft, payload: bytes, now: int) -> Reply:
        if payload == WAKE:
            draft.woken = True
            return Reply(draft.record.seq)
        try:
            command = Command.FromString(payload)
            digest = command.edition_digest
            chosen = await self._editions.book(digest) if digest else None
            return draft.apply(command, chosen, now, self._settings.retention)
        except RedisError:
            raise
        except Exception as error:
            return _reply_for(draft.game.code, error)

    def _adopt(self, draft: Draft, now: int) -> bool:
        """Makes a saved draft the game's state. False if the game has no more need of an actor."""
        game = draft.game
        game.used_ms = now
        try:
            draft.adopt()
        except Exception as error:
            log_fault(game.code, error)
            game.bots.clear()
        due_to_expire = game.record.seq and game.due.at_ms <= now
        if not takes_attendance(game.record) and not due_to_expire:
            return False
        self._timers.schedule(game)
        return True

    async def _load(self, wanted: set[str]) -> dict[str, Reply]:
        """Loads those games that this actor owns, and returns a refusal for each unreadable one."""
        if not wanted:
            return {}
        codes = list(wanted)
        unreadable = {}
        games = await commits.load(self._store, self._id, codes)
        for code, stored in zip(codes, games, strict=True):
            try:
                if isinstance(stored, Refused):
                    raise stored
                if stored:
                    self._games[code] = await self._activate(code, stored)
            except Exception as error:
                unreadable[code] = _reply_for(code, error)
        loaded = (self._games[code] for code in codes if code in self._games)
        if versions := {game.code: game.record.seq for game in loaded if game.record.seq}:
            self._background.start(commits.announce_loaded(self._store, versions))
        broken = [code for code, reply in unreadable.items() if reply.reason != REASON_UNAVAILABLE]
        await self._release_if_possible(dict.fromkeys(broken, now_ms() + BROKEN_RETRY_MS))
        return unreadable

    async def _activate(self, code: str, stored: commits.StoredGame) -> LoadedGame:
        record = stored.record
        book = await self._editions.book(record.table.edition_digest) if record.seq else None
        due = next_due(record, self._settings.retention)
        return LoadedGame(
            code, stored.epoch, record, book, due, stored.recovered_ms, now_ms(), stored.reservation
        )

    async def _unload_idle(self) -> None:
        async with self._lock:
            now = now_ms()
            idle_since = now - self._settings.unload_after * 1000
            idle: dict[str, int | None] = {
                code: _wake_ms(game.due)
                for code, game in self._games.items()
                if game.used_ms < idle_since and not game.timer_task and _wake_ms(game.due) > now
            }
            # A game may be claimed and never called, or dropped after a failure. It is released
            # the second time that it is seen, because a new claim's first call may be on its way.
            counted = set(await ownership.owned_by(self._store, self._id))
            if uncounted := self._games.keys() - counted:
                await ownership.recount(self._store, self._id, gained=uncounted)
            unloaded = counted - self._games.keys()
            await self._release(idle | dict.fromkeys(unloaded & self._unloaded_before))
            self._unloaded_before = unloaded - self._unloaded_before

    async def _release(self, wake_ms: dict[str, int | None]) -> None:
        if wake_ms:
            for code in wake_ms:
                self._drop(code)
            await commits.release(self._store, self._id, wake_ms)

    async def _release_if_possible(self, wake_ms: dict[str, int | None]) -> None:
        """One primary's failure must not spoil a batch. `_unload_idle` releases what is left."""
        with suppress(RedisError):
            await self._release(wake_ms)

    def _drop(self, code: str) -> None:
        if game := self._games.pop(code, None):
            self._timers.cancel(game)


def _reply_for(code: str, error: Exception) -> Reply:
    """The reply to a failed request. Without a code, the whole batch failed."""
    refusal = refusal_for(error)
    if refusal.reason == REASON_SERVER_FAULT:
        log_fault(code, error)
        if not code:
            return Reply(reason=REASON_UNAVAILABLE, message="Please try that again.")
    return Reply.of(refusal)


def _wake_ms(due: Due) -> int:
    return due.at_ms if due.kind is TimerKind.EXPIRE else due.at_ms - WAKE_EARLY_MS
