"""What a rated game asks of its settings, its players and its host."""

from clueless.refusal import Refused
from clueless.table.settings import DEFAULT_CLOCK_SECONDS
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import Settings, Table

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


def require_agreed_clock(record: GameRecord, chosen: Settings) -> None:
    """A host who lengthened the clock just before the deal could stall until the others gave up."""
    table = record.table
    before, after = (s.clock_seconds or DEFAULT_CLOCK_SECONDS for s in (table.settings, chosen))
    if after > before and (len(table.members) > 1 or record.invited):
        require_unrated(table, "lengthen the clock that others have agreed to")


def pause_ends_ms(record: GameRecord) -> int | None:
    if not record.paused_since_ms:
        return None
    return record.paused_since_ms + MAX_PAUSE_MS - record.paused_total_ms
