"""Each seat's marks, notes and team chat. They are stored with the game, and expire with it."""

from clueless.table.visibility import seat_of
from clueless.v1.stored_pb2 import DeskRecord, GameRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.listings import finished_of, item_of, unfinished_of
from clueless_server.store.games.records import parse, parse_record
from clueless_server.store.scripts import load_script

_WRITE_DESK = load_script("games", "write_desk")


async def read_desk(
    store: Store, record: GameRecord, player_id: str
) -> tuple[GameRecord, DeskRecord]:
    """A player's desk, and the game as it was at the same moment. `record` may be out of date.

    The desk is empty if the player has none, as when they have left since `record` was read.
    """
    code, seat = record.table.code, seat_of(record, player_id)
    if not seat:
        return record, DeskRecord()
    fields = "version", "record", f"desk:{seat}"
    version, data, desk = await store.redis.hmget(keys.GAME + code, *fields)
    current = parse_record(code, version, data)
    if seat_of(current, player_id) != seat:
        return current, DeskRecord()
    return current, parse(DeskRecord, desk or b"")


async def write_desk(store: Store, record: GameRecord, player_id: str, desk: DeskRecord) -> bool:
    """False if the player has left, or the stored desk is not the revision before this one."""
    writer = item_of(record), [unfinished_of(player_id), finished_of(player_id)]
    written = seat_of(record, player_id), desk.desk.revision, desk.SerializeToString()
    return bool(await store.run(_WRITE_DESK, record.table.code, *writer, *written))
