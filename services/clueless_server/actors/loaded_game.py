"""A game while an actor holds it in memory. All of it can be rebuilt from Redis."""

import asyncio
from dataclasses import dataclass, field

from clueless.rules import Rulebook
from clueless.table.schedule import Due
from clueless.table.visibility import Basis
from clueless.v1.stored_pb2 import GameRecord
from clueless_server.actors.bot_seat import BotSeat


@dataclass(slots=True, eq=False)
class LoadedGame:
    code: str
    epoch: int
    # This is the record as it was last committed.
    record: GameRecord
    # This is None until the game's first command has chosen an edition.
    book: Rulebook | None
    due: Due
    # When the game was last taken over from an actor that had failed.
    recovered_ms: int
    used_ms: int
    # This is the key under which its code was reserved.
    reservation: str = ""
    # This is None until a commit, so that the first one after a load publishes the whole record.
    basis: Basis | None = None
    bots: dict[str, BotSeat] = field(default_factory=dict)

    # The rest belongs to GameTimers. This is what it last scheduled, for which prompt and clock.
    scheduled: tuple[Due, int, int] | None = None
    timer: asyncio.TimerHandle | None = None
    timer_ms: int = 0
    # The task that is carrying out what fell due.
    timer_task: asyncio.Task[None] | None = None
