"""Says for whom a finished game counts, how it ended for each, and what is kept of it."""

from clueless.table.members import is_playing
from clueless.table.permissions import seats_out
from clueless.table.rated import is_competitive
from clueless.v1 import record_pb2 as records
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.record_pb2 import Finish, GameResult, Person
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING, Member


def results_of(record: GameRecord) -> dict[str, bool]:
    """Returns whether each person won, by player id, for those whose record the game joins."""
    position = record.state.position
    counted = [member for member in record.table.members if not member.bot]
    if position.ending.outcome == OUTCOME_CALLED_OFF:
        counted = [member for member in counted if not is_playing(member, seats_out(position))]
    return {m.player_id: _finish_of(record, m) == records.FINISH_WON for m in counted}


def _finish_of(record: GameRecord, member: Member) -> Finish.ValueType:
    position = record.state.position
    if record.table.stage == STAGE_PLAYING:
        return records.FINISH_UNSPECIFIED
    if is_competitive(record.table):
        deserted = member.away and is_playing(member, seats_out(position))
        if deserted or member.player_id in record.gave_up:
            return records.FINISH_LOST if _stayed_longest(record, member) else records.FINISH_LEFT
    won = position.ending.winner and member.character == position.ending.winner
    return records.FINISH_WON if won and not member.resigned else records.FINISH_LOST


def _stayed_longest(record: GameRecord, member: Member) -> bool:
    """Whoever is left alone need not play on in order to finish above those who gave up."""
    others = {each.player_id for each in record.table.members} - {member.player_id}
    return set(record.gave_up[: len(others)]) == others


def is_for_the_club(record: GameRecord) -> bool:
    """Says whether the ratings or a league need the summary of the stage that has just begun."""
    table = record.table
    if table.stage == STAGE_PLAYING:
        # Those who missed the deal can be seated elsewhere only once their league knows of it.
        return bool(table.league) and len(table.members) < len(record.arrangement.seats)
    return table.stage != STAGE_LOBBY and (bool(table.league) or summary_of(record).rated)


def summary_of(record: GameRecord) -> GameResult:
    """Returns the result of a game, or of a closed lobby. During play it only says who came."""
    table, position = record.table, record.state.position
    closed = table.stage == STAGE_CLOSED
    called_off = position.ending.outcome == OUTCOME_CALLED_OFF or (
        closed and not record.arrangement.lapsed
    )
    result = GameResult(
        code=table.code,
        created_ms=table.created_ms,
        ended_ms=0 if table.stage == STAGE_PLAYING else record.active_ms,
        edition=table.settings.edition,
        bots=sum(bool(member.bot) for member in table.members),
        turns=position.turn.number,
        private=table.settings.private,
        rated=table.settings.rated and table.stage == STAGE_FINISHED and not called_off,
        called_off=called_off,
        league=table.league,
    )
    for member in table.members:
        if not member.bot:
            result.placings.add(
                person=Person(id=member.player_id), finish=_finish_of(record, member)
            )
    return result
