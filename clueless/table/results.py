"""Says for whom a finished game counts, how it ended for each, and what is kept of it."""

from clueless.table.members import is_playing
from clueless.table.permissions import seats_out
from clueless.table.rated import is_competitive
from clueless.v1 import record_pb2 as records
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.record_pb2 import Finish, GameResult, Person
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_CLOSED, Member


def results_of(record: GameRecord) -> dict[str, bool]:
    """Returns whether each person won, by player id, for those whose record the game joins."""
    position = record.state.position
    counted = [member for member in record.table.members if not member.bot]
    if position.ending.outcome == OUTCOME_CALLED_OFF:
        counted = [member for member in counted if not is_playing(member, seats_out(position))]
    return {m.player_id: _finish_of(record, m) == records.FINISH_WON for m in counted}


def _finish_of(record: GameRecord, member: Member) -> Finish.ValueType:
    position = record.state.position
    if is_competitive(record.table):
        deserted = member.away and is_playing(member, seats_out(position))
        if deserted or member.player_id in record.gave_up:
            return records.FINISH_LEFT
    won = position.ending.winner and member.character == position.ending.winner
    return records.FINISH_WON if won and not member.resigned else records.FINISH_LOST


def summary_of(record: GameRecord) -> GameResult:
    """Returns the result of a game that has finished, or of an arranged lobby that has closed."""
    table, position = record.table, record.state.position
    closed = table.stage == STAGE_CLOSED
    called_off = position.ending.outcome == OUTCOME_CALLED_OFF or (
        closed and not record.arrangement.lapsed
    )
    result = GameResult(
        code=table.code,
        created_ms=table.created_ms,
        ended_ms=record.active_ms,
        edition=table.settings.edition,
        bots=sum(bool(member.bot) for member in table.members),
        turns=position.turn.number,
        private=table.settings.private,
        rated=table.settings.rated and not (called_off or closed),
        called_off=called_off,
        league=table.league,
    )
    for member in table.members:
        if not member.bot:
            result.placings.add(
                person=Person(id=member.player_id), finish=_finish_of(record, member)
            )
    return result
