"""Works out what a game does next if nobody sends it a command, and when."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from clueless.rules.chance import Chance
from clueless.table.members import bot_for
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING


@dataclass(frozen=True)
class Retention:
    """Says how many seconds a game is kept after a person last did anything in it."""

    lobby: float = 3600.0
    abandoned: float = 30 * 86_400.0
    finished: float = 7 * 86_400.0


class TimerKind(Enum):
    BOT_MOVE = auto()
    TIME_OUT = auto()
    QUICK_START = auto()
    EXPIRE = auto()


class Due(NamedTuple):
    at_ms: int
    kind: TimerKind


def next_due(record: GameRecord, retention: Retention) -> Due:
    table = record.table
    stage = table.stage
    if stage == STAGE_PLAYING:
        if table.deadline_ms:
            return Due(table.deadline_ms, TimerKind.TIME_OUT)
        if not table.paused and bot_for(table, record.state.position.prompt.seat):
            return Due(_bot_moves_ms(record), TimerKind.BOT_MOVE)
        kept = retention.abandoned
    elif stage == STAGE_FINISHED:
        kept = retention.finished
    elif table.starts_ms:
        return Due(table.starts_ms, TimerKind.QUICK_START)
    elif stage == STAGE_LOBBY and any(member.connected for member in table.members):
        kept = retention.abandoned
    else:
        kept = retention.lobby
    return Due(record.active_ms + int(kept * 1000), TimerKind.EXPIRE)


def _bot_moves_ms(record: GameRecord) -> int:
    """Returns when the prompted bot moves.

    The pause varies like a person's, but with the prompt's number and not the bot's hand, so it
    reveals nothing.
    """
    usual = record.table.settings.bot_pause_ms
    if record.hurried or not usual:
        return record.prompted_ms
    chance = Chance(record.seed, f"pause {record.state.position.prompt.id}")
    at_ms = record.prompted_ms + usual // 2 + chance.below(usual)
    # Rounding makes bots of different games move at the same moment, so their moves share a save.
    return at_ms - at_ms % max(usual // 20, 1)
