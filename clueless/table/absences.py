"""Works out whom a table is waiting for, and until when. Nothing here changes the table.

Someone *came and went* if they had a stream open and now have none. A program that only polls never
does that, so it never loses a seat.
"""

from clueless.table.members import member_of, people
from clueless.table.settings import clock_seconds
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_LOBBY

HOST_WAIT_MS = 30_000
# This is long enough for a client to find another gateway, and shorter than a quick match's wait.
QUICK_MATCH_WAIT_MS = 5000
REMATCH_WAIT_MS = 30_000
INVITATION_MS = 120_000


def left_out_of_deal(record: GameRecord) -> tuple[str, ...]:
    """Returns those who came and went, in a quick match or in a rematch with a clock."""
    table = record.table
    if table.stage != STAGE_LOBBY or not record.disconnected_ms or record.HasField("arrangement"):
        return ()
    seated = [member.player_id for member in people(table)]
    if table.starts_ms or (record.invited and clock_seconds(table.settings, len(seated))):
        return tuple(player_id for player_id in seated if player_id in record.disconnected_ms)
    return ()


def awaited(record: GameRecord) -> list[str]:
    """Returns the people whom a rematch still expects to join."""
    return [
        player_id
        for player_id in record.invited
        if player_id not in record.not_coming and not member_of(record.table, player_id)
    ]


def seats_kept_for(record: GameRecord) -> tuple[str, ...]:
    """Returns the only people who may join a rematch, or nothing if anyone may."""
    return () if record.open_to_all else tuple(record.invited[:])


def is_deserted(record: GameRecord) -> bool:
    """Says whether the host came and went a while ago, and nobody is there to stand in."""
    table = record.table
    return record.host_absent and not table.deputy and table.host in record.disconnected_ms


def host_absent_ms(record: GameRecord) -> int | None:
    """Returns when the host will count as absent, or None if that would change nothing."""
    table = record.table
    host = member_of(table, table.host)
    if host is None or host.connected or record.host_absent:
        return None
    left_ms = record.disconnected_ms.get(table.host, 0)
    may_be_listed = table.stage == STAGE_LOBBY and not table.settings.private
    if not (left_ms and may_be_listed) and not any(m.connected for m in table.members):
        return None
    return max(left_ms, record.hosting_since_ms, record.excused_ms) + HOST_WAIT_MS


def drop_wait_ms(record: GameRecord) -> int:
    return QUICK_MATCH_WAIT_MS if record.table.starts_ms else REMATCH_WAIT_MS


def drop_ms(record: GameRecord) -> dict[str, int]:
    """Returns when each person who holds up the deal will lose their seat, by player id."""
    table, gone = record.table, left_out_of_deal(record)
    # In a rematch they hold nobody up until the rest have joined, and someone is there to play.
    if not table.starts_ms and (awaited(record) or len(gone) == len(people(table))):
        return {}
    wait_ms = drop_wait_ms(record)
    return {each: max(record.disconnected_ms[each], record.excused_ms) + wait_ms for each in gone}


def open_to_all_ms(record: GameRecord) -> int | None:
    """Returns when a rematch will stop keeping seats, or None if it keeps none."""
    if not seats_kept_for(record) or not awaited(record) or record.HasField("arrangement"):
        return None
    return max(record.table.created_ms, record.excused_ms) + INVITATION_MS
