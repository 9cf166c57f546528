"""Each seat's marks, notes and team chat. They are stored with the game, and expire with it."""

from clueless.v1.stored_pb2 import DeskRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.games.records import parse
from clueless_server.store.scripts import load_script

_WRITE_DESK = load_script("games", "write_desk")


async def read_desk(store: Store, code: str, seat: str) -> DeskRecord:
    data = await store.redis.hget(keys.GAME + code, f"desk:{seat}") if seat else None
    return parse(DeskRecord, data or b"")


async def write_desk(store: Store, code: str, seat: str, desk: DeskRecord) -> bool:
    """False if the stored desk is not the revision before this one."""
    return bool(
        await store.run(_WRITE_DESK, code, seat, desk.desk.revision, desk.SerializeToString())
    )
