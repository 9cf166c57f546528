"""Works out what a game does next if nobody sends it a command, and when."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from clueless.rules.chance import Chance
from clueless.table import absences, rated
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
    HOST_ABSENT = auto()
    DROP_ABSENT = auto()
    OPEN_TO_ALL = auto()
    ARRANGED_START = auto()
    END_PAUSE = auto()


class Due(NamedTuple):
    at_ms: int
    kind: TimerKind


def next_due(record: GameRecord, retention: Retention) -> Due:
    due = _next_in_game(record, retention)
    for at_ms, kind in _waits(record):
        # A wait may begin to matter after it has run out, as when someone joins an absent host.
        if at_ms is not None and (at_ms := max(at_ms, record.active_ms)) < due.at_ms:
            due = Due(at_ms, kind)
    return due


def wait_began_ms(record: GameRecord, due: Due) -> int:
    """Returns when a wait for a person began, such as a turn clock. A later outage restarts it."""
    if due.kind is TimerKind.TIME_OUT:
        return record.clock_started_ms
    lengths = {
        TimerKind.HOST_ABSENT: absences.HOST_WAIT_MS,
        TimerKind.DROP_ABSENT: absences.drop_wait_ms(record),
        TimerKind.OPEN_TO_ALL: absences.INVITATION_MS,
        TimerKind.ARRANGED_START: record.arrangement.wait_ms,
    }
    return due.at_ms - lengths[due.kind]


def _waits(record: GameRecord) -> Iterator[tuple[int | None, TimerKind]]:
    """Yields when each wait for a person ends, or None for a wait that is not running."""
    stage = record.table.stage
    if stage in (STAGE_LOBBY, STAGE_PLAYING):
        yield absences.host_absent_ms(record), TimerKind.HOST_ABSENT
    if stage == STAGE_LOBBY:
        yield min(absences.drop_ms(record).values(), default=None), TimerKind.DROP_ABSENT
        yield absences.open_to_all_ms(record), TimerKind.OPEN_TO_ALL


def _next_in_game(record: GameRecord, retention: Retention) -> Due:
    table = record.table
    stage = table.stage
    if stage == STAGE_PLAYING:
        if table.deadline_ms:
            return Due(table.deadline_ms, TimerKind.TIME_OUT)
        if ends_ms := rated.pause_ends_ms(record):
            return Due(ends_ms, TimerKind.END_PAUSE)
        if not table.paused and bot_for(table, record.state.position.prompt.seat):
            return Due(_bot_moves_ms(record), TimerKind.BOT_MOVE)
        kept = retention.abandoned
    elif stage == STAGE_FINISHED:
        kept = retention.finished
    elif table.awaited:
        return Due(table.starts_ms, TimerKind.ARRANGED_START)
    elif table.starts_ms and not absences.left_out_of_deal(record):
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
