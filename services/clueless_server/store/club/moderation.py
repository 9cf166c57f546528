"""Players' open reports, and the log of what operators have done."""

from clueless.refusal import Refused
from clueless.v1.admin_pb2 import AdminAction, PlayerReport
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.transactions.transaction import Transaction

MAX_OPEN_REPORTS = 1000


async def file_report(store: Store, report: PlayerReport) -> None:
    """It replaces any report with the same id."""
    if await store.command(keys.CLUB, "HLEN", keys.REPORTS) >= MAX_OPEN_REPORTS:
        message = "The operator has too many reports to read. Block the player, and report later."
        raise Refused(REASON_LIMIT_REACHED, message)
    await store.command(keys.CLUB, "HSET", keys.REPORTS, report.id, report.SerializeToString())


async def read_reports(store: Store) -> list[PlayerReport]:
    """Returns the oldest first."""
    stored = await store.command(keys.CLUB, "HVALS", keys.REPORTS)
    return sorted(map(PlayerReport.FromString, stored), key=lambda report: report.at_ms)


async def close_report(store: Store, report_id: str) -> bool:
    return bool(await store.command(keys.CLUB, "HDEL", keys.REPORTS, report_id))


async def log_action(store: Store, action: AdminAction) -> None:
    transaction = Transaction(store, keys.CLUB)
    transaction.write("RPUSH", keys.ADMIN_LOG, action.SerializeToString())
    await transaction.commit(when_full=True)


async def read_actions(store: Store, count: int) -> list[AdminAction]:
    stored = await store.command(keys.CLUB, "LRANGE", keys.ADMIN_LOG, -count, -1)
    return [AdminAction.FromString(data) for data in stored]
