"""Each seat's marks, notes and team chat. They are stored with the game, and expire with it."""

from clueless.table.visibility import seat_of
from clueless.v1.stored_pb2 import DeskRecord, GameRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.records import parse, parse_record
from clueless_server.store.scripts import load_script, pack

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
    version, data, desk = await store.command(code, "HMGET", keys.GAME + code, *fields)
    current = parse_record(code, version, data)
    if seat_of(current, player_id) != seat:
        return current, DeskRecord()
    return current, parse(DeskRecord, desk or b"")


async def write_desk(store: Store, record: GameRecord, player_id: str, desk: DeskRecord) -> bool:
    """False if anyone has come or gone since `record`, or the desk has changed in the meantime."""
    code = record.table.code
    written = seat_of(record, player_id), desk.desk.revision, desk.SerializeToString()
    changes = await store.run(code, _WRITE_DESK, code, record.seq, *written)
    if changes:
        news = store.partition_of(code).publish(keys.CHANNEL + code, pack(["desk", changes]))
        # If this is lost, the gateways find the change by polling.
        await store.send_all([news], durable=False)
    return bool(changes)
