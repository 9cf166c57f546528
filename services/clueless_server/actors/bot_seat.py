"""A seat that a bot plays: the events that it has seen, and how it gets its next action."""

import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from clueless.detective import make_bot
from clueless.rules import Rulebook, view_of, visible
from clueless.rules.chance import Chance
from clueless.v1.action_pb2 import Action
from clueless.v1.event_pb2 import Event
from clueless.v1.stored_pb2 import GameRecord, LogEntry
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BotLevel


class BotRequest(NamedTuple):
    """All that a bot worker needs for one choice."""

    # This names one bot in one game, so that the worker can keep its reasoning between choices.
    key: bytes
    level: BotLevel.ValueType
    seat: str
    edition: bytes
    events: list[bytes]
    view: bytes
    randomness: bytes


# This gives None if no action can be had in time.
ChooseAction = Callable[[BotRequest], Awaitable[Action | None]]


def is_about_play(event: Event) -> bool:
    """No other event tells a bot or a notepad anything, so no other is sent to a worker."""
    return event.WhichOneof("kind") not in ("notice", "chat")


class BotSeat:
    """The easy bot is cheap enough to run here. The others only gather events for a worker."""

    def __init__(self, level: BotLevel.ValueType, book: Rulebook, seat: str) -> None:
        self.seq = 0
        self._level = level
        self._book = book
        self._seat = seat
        self._bot = make_bot(level, book, seat) if level == BOT_LEVEL_EASY else None
        self._events: list[bytes] = []

    def observe(self, entry: LogEntry) -> None:
        if entry.seq != self.seq + 1:
            return
        self.seq = entry.seq
        for event in visible(entry.events, self._seat):
            if self._bot:
                self._bot.observe(event)
            elif is_about_play(event):
                self._events.append(event.SerializeToString())

    async def choose(self, record: GameRecord, choose_remotely: ChooseAction) -> Action:
        view = view_of(record.state, self._seat)
        randomness = Chance(record.seed, f"bot {view.position.prompt.id}").token(16)
        if self._bot:
            return self._bot.choose(view, random.Random(randomness))
        request = BotRequest(
            key=Chance(record.seed, f"bot seat {self._seat}").token(16),
            level=self._level,
            seat=self._seat,
            edition=self._book.edition.SerializeToString(deterministic=True),
            events=self._events[:],
            view=view.SerializeToString(),
            randomness=randomness,
        )
        if action := await choose_remotely(request):
            return action
        # An easy bot's move is better than a table that waits.
        fallback = make_bot(BOT_LEVEL_EASY, self._book, self._seat)
        for event in request.events:
            fallback.observe(Event.FromString(event))
        return fallback.choose(view, random.Random(randomness))
