"""What a rated game asks of its settings, its players and its host."""

from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Table

# This is for all of a game's pauses together.
MAX_PAUSE_MS = 300_000


def is_competitive(table: Table) -> bool:
    """Says whether a result matters beyond the table, so that only a player's own play counts."""
    return table.settings.rated or bool(table.league)


def require_unrated(table: Table, doing: str) -> None:
    if table.settings.rated:
        raise Refused(reasons.REASON_NOT_ALLOWED, f"Nobody can {doing} in a rated game.")


def require_account(account: bool) -> None:
    if not account:
        message = "Rated games are for accounts. Claim your name with a password first."
        raise Refused(reasons.REASON_NEEDS_ACCOUNT, message)


def pause_ends_ms(record: GameRecord) -> int | None:
    if not record.paused_since_ms:
        return None
    return record.paused_since_ms + MAX_PAUSE_MS - record.paused_total_ms
