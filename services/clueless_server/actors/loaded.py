"""A game while an actor holds it in memory. All of it can be rebuilt from Redis."""

import asyncio
from dataclasses import dataclass, field

from clueless.rules import Rulebook
from clueless.table.schedule import Due
from clueless.v1.stored_pb2 import GameRecord
from clueless_server.actors.minds import Mind


@dataclass(slots=True, eq=False)
class LoadedGame:
    code: str
    epoch: int
    # As last committed.
    record: GameRecord
    # None until the game is opened.
    book: Rulebook | None
    due: Due
    recovered_ms: int
    used_ms: int
    minds: dict[str, Mind] = field(default_factory=dict)

    # The alarm's: what it is set for (with the prompt's id), its timer, and the chore under way.
    expected: tuple[Due, int] | None = None
    timer: asyncio.TimerHandle | None = None
    timer_ms: int = 0
    chore: asyncio.Task[None] | None = None
