"""Says for whom a finished game counts, and who won it."""

from clueless.table.members import is_playing
from clueless.table.permissions import seats_out
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.stored_pb2 import GameRecord


def results_of(record: GameRecord) -> dict[str, bool]:
    """Returns whether each person won, by player id, for those whose record the game joins."""
    position = record.state.position
    counted = [member for member in record.table.members if not member.bot]
    if position.ending.outcome == OUTCOME_CALLED_OFF:
        counted = [member for member in counted if not is_playing(member, seats_out(position))]
    return {m.player_id: m.character == position.ending.winner and not m.resigned for m in counted}
