"""What loaded games do by themselves: bot moves, time-outs, quick starts and expiry."""

import asyncio
from contextlib import suppress
from typing import Protocol

from redis.exceptions import RedisError

from clueless.table.members import bot_for
from clueless.table.schedule import Due, TimerKind
from clueless.v1.service_pb2 import ActRequest
from clueless.v1.stored_pb2 import Command
from clueless_server.actors.loaded import LoadedGame
from clueless_server.actors.minds import Mind, Think
from clueless_server.logs import log_fault
from clueless_server.store.connection import Store
from clueless_server.store.leases import last_outage_ms
from clueless_server.store.records import read_log
from clueless_server.timing import now_ms

# A clock that is noticed later than this was held up by an outage.
LATE_MS = 3000
RETRY_SECONDS = 0.5


class Owner(Protocol):
    async def command(self, game: LoadedGame, command: Command) -> None: ...
    async def expire(self, game: LoadedGame) -> None: ...
    async def set_aside(self, game: LoadedGame) -> None: ...


class Alarms:
    def __init__(self, store: Store, owner: Owner, think: Think) -> None:
        self._store = store
        self._owner = owner
        self._think = think

    def set(self, game: LoadedGame) -> None:
        """Prepares for the game's next chore. One under way for an earlier state is dropped."""
        expected = game.due, game.record.state.position.prompt.id
        if expected == game.expected:
            return
        game.expected = expected
        if game.chore:
            game.chore.cancel()
            game.chore = None
        if game.due.kind is TimerKind.BOT_MOVE:
            # It thinks during its pause, so that the time it takes says nothing of its hand.
            game.chore = asyncio.create_task(self._do(game, game.due))
        elif game.timer is None or game.due.at_ms < game.timer_ms:
            self._arm(game)

    def clear(self, game: LoadedGame) -> None:
        for pending in (game.timer, game.chore):
            if pending:
                pending.cancel()

    def _arm(self, game: LoadedGame) -> None:
        if game.timer:
            game.timer.cancel()
        game.timer_ms = game.due.at_ms
        delay = (game.timer_ms - now_ms() + 1) / 1000
        game.timer = asyncio.get_running_loop().call_later(delay, self._ring, game)

    def _ring(self, game: LoadedGame) -> None:
        game.timer = None
        if game.chore:
            return
        # Most moves only postpone the chore, and leave the timer as it was.
        if game.due.at_ms > now_ms():
            self._arm(game)
        else:
            game.chore = asyncio.create_task(self._do(game, game.due))

    async def _do(self, game: LoadedGame, due: Due) -> None:
        while True:
            with suppress(RedisError):
                try:
                    return await self._attempt(game, due)
                except RedisError:
                    raise
                except Exception as error:
                    log_fault(game.code, error)
                    return await self._owner.set_aside(game)
            await asyncio.sleep(RETRY_SECONDS)

    async def _attempt(self, game: LoadedGame, due: Due) -> None:
        match due.kind:
            case TimerKind.EXPIRE:
                await self._owner.expire(game)
                return
            case TimerKind.QUICK_START:
                command = Command(fill_and_start=Command.Plain())
            case TimerKind.TIME_OUT if await self._was_disturbed(game, due):
                command = Command(restart_clock=Command.Plain())
            case TimerKind.TIME_OUT:
                command = Command(time_out=Command.Plain())
            case TimerKind.BOT_MOVE:
                command = Command(bot_act=await self._bot_move(game))
                await asyncio.sleep((due.at_ms - now_ms()) / 1000)
        await self._owner.command(game, command)

    async def _was_disturbed(self, game: LoadedGame, due: Due) -> bool:
        outage_ms = max(await last_outage_ms(self._store), game.recovered_ms)
        return outage_ms > game.record.clock_started_ms or now_ms() - due.at_ms > LATE_MS

    async def _bot_move(self, game: LoadedGame) -> ActRequest:
        assert game.book
        prompt = game.record.state.position.prompt
        mind = game.minds.get(prompt.seat)
        if mind is None:
            level = bot_for(game.record.table, prompt.seat)
            mind = game.minds[prompt.seat] = Mind(level, game.book, prompt.seat)
        while mind.seq < game.record.seq:
            for entry in await read_log(self._store, game.code, mind.seq, game.record.seq):
                mind.observe(entry)
        return ActRequest(prompt=prompt.id, action=await mind.choose(game.record, self._think))
