"""What loaded games do by themselves: bot moves, time-outs, quick starts, absences and expiry."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

from redis.exceptions import RedisError

from clueless.table.holding import should_hold
from clueless.table.members import bot_for
from clueless.table.schedule import Due, TimerKind, wait_began_ms
from clueless.v1.service_pb2 import ActRequest
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.bot_seat import BotSeat, ChooseAction
from clueless_server.actors.loaded_game import LoadedGame
from clueless_server.logs import log_fault
from clueless_server.store.cluster.leases import last_outage_ms
from clueless_server.store.connection import Store
from clueless_server.store.games.records import read_log
from clueless_server.timing import now_ms

# A time-out that is noticed later than this was held up by an outage.
LATE_MS = 3000
RETRY_SECONDS = 0.5

# Each of these ends a wait for a person.
_ABSENCE_COMMANDS = {
    TimerKind.HOST_ABSENT: Command(mark_host_absent=Command.Plain()),
    TimerKind.DROP_ABSENT: Command(drop_absent=Command.Plain()),
    TimerKind.OPEN_TO_ALL: Command(open_to_all=Command.Plain()),
    TimerKind.ARRANGED_START: Command(fill_and_start=Command.Plain()),
}


class Owner(Protocol):
    """What the timers need of the GameRunner."""

    async def command(self, game: LoadedGame, command: Command) -> None: ...
    async def expire(self, game: LoadedGame) -> None: ...
    async def set_aside(self, game: LoadedGame) -> None: ...


class GameTimers:
    def __init__(
        self, store: Store, owner: Owner, choose: ChooseAction, hold_before_ms: int
    ) -> None:
        self._store = store
        self._owner = owner
        self._choose = choose
        self._hold_before_ms = hold_before_ms

    def schedule(self, game: LoadedGame) -> None:
        """Prepares for what is due next. Work begun for an earlier state is cancelled."""
        scheduled = game.due, game.record.state.position.prompt.id, game.record.clock_started_ms
        if scheduled == game.scheduled:
            return
        game.scheduled = scheduled
        if game.timer_task:
            game.timer_task.cancel()
            game.timer_task = None
        if game.due.kind is TimerKind.BOT_MOVE:
            # A bot chooses during its pause, so that the time it takes says nothing of its hand.
            game.timer_task = asyncio.create_task(self._run(game, game.due))
        elif self._clock_was_interrupted(game):
            # The time is given back at once, so that nobody watches a false clock run down.
            clock = Due(game.record.table.deadline_ms, TimerKind.TIME_OUT)
            game.timer_task = asyncio.create_task(self._run(game, clock))
        elif game.timer is None or game.due.at_ms < game.timer_ms:
            self._arm(game)

    def cancel(self, game: LoadedGame) -> None:
        """A timer's task is spared if it is the caller, since it has yet to release the game."""
        for pending in (game.timer, game.timer_task):
            if pending and pending is not asyncio.current_task():
                pending.cancel()

    def _arm(self, game: LoadedGame) -> None:
        if game.timer:
            game.timer.cancel()
        game.timer_ms = game.due.at_ms
        delay = (game.timer_ms - now_ms() + 1) / 1000
        game.timer = asyncio.get_running_loop().call_later(delay, self._fire, game)

    def _fire(self, game: LoadedGame) -> None:
        game.timer = None
        if game.timer_task:
            return
        # A move that only postpones the deadline leaves the timer alone, so it may fire early.
        if game.due.at_ms > now_ms():
            self._arm(game)
        else:
            game.timer_task = asyncio.create_task(self._run(game, game.due))

    async def _run(self, game: LoadedGame, due: Due) -> None:
        try:
            await _despite_outages(lambda: self._attempt(game, due))
        except Exception as error:
            log_fault(game.code, error)
            await _despite_outages(lambda: self._owner.set_aside(game))

    async def _attempt(self, game: LoadedGame, due: Due) -> None:
        match due.kind:
            case TimerKind.EXPIRE:
                await self._owner.expire(game)
                return
            case TimerKind.QUICK_START:
                command = Command(fill_and_start=Command.Plain())
            case TimerKind.END_PAUSE:
                command = Command(end_pause=Command.Plain())
            case TimerKind.TIME_OUT if await self._met_outage(game, due):
                command = Command(restart_clock=Command.Plain())
            case TimerKind.TIME_OUT if should_hold(game.record, self._hold_before_ms):
                command = Command(hold=Command.Plain())
            case TimerKind.TIME_OUT:
                command = Command(time_out=Command.Plain())
            case TimerKind.BOT_MOVE:
                command = Command(bot_act=await self._bot_move(game))
                await asyncio.sleep((due.at_ms - now_ms()) / 1000)
            case _ if await self._met_outage(game, due):
                command = Command(excuse_absences=Command.Plain())
            case _:
                command = _ABSENCE_COMMANDS[due.kind]
        await self._owner.command(game, command)

    async def _met_outage(self, game: LoadedGame, due: Due) -> bool:
        outage_ms = max(await last_outage_ms(self._store, game.code), self._interrupted_ms(game))
        return outage_ms > wait_began_ms(game.record, due) or now_ms() - due.at_ms > LATE_MS

    def _interrupted_ms(self, game: LoadedGame) -> int:
        """Returns the time of the last outage that is known without asking Redis."""
        return max(game.recovered_ms, self._hold_before_ms)

    def _clock_was_interrupted(self, game: LoadedGame) -> bool:
        """Redis dates a takeover, and one dated in the future would restart the clock for ever."""
        started_ms, runs = game.record.clock_started_ms, game.record.table.deadline_ms > 0
        return runs and started_ms < self._interrupted_ms(game) <= now_ms()

    async def _bot_move(self, game: LoadedGame) -> ActRequest:
        assert game.book
        prompt = game.record.state.position.prompt
        bot = game.bots.get(prompt.seat)
        if bot is None:
            level = bot_for(game.record.table, prompt.seat)
            bot = game.bots[prompt.seat] = BotSeat(level, game.book, prompt.seat)
        while bot.seq < game.record.seq:
            for entry in await read_log(self._store, game.code, bot.seq, game.record.seq):
                bot.observe(entry)
        return ActRequest(prompt=prompt.id, action=await bot.choose(game.record, self._choose))


async def _despite_outages(work: Callable[[], Awaitable[None]]) -> None:
    """Tries again for as long as Redis is away."""
    while True:
        with suppress(RedisError):
            return await work()
        await asyncio.sleep(RETRY_SECONDS)
