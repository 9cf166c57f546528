"""What a backup holds. Each entry's fields are part of the file's format: only ever add to them."""

from dataclasses import dataclass
from typing import NamedTuple

from clueless_server.store import keys

# Every key is in one of these three, which a test checks.
SAVED = {
    *(keys.GAME, keys.LOG, keys.WAKE, keys.EDITIONS),
    *(keys.GUEST, keys.RESERVATION, keys.OUTBOX),
    *(keys.RESULTS, keys.RATINGS, keys.LEAGUE, keys.REPLAY, keys.REPORTS, keys.ADMIN_LOG),
}
REBUILT = {keys.LIST, keys.NAMES, keys.LEADERBOARD}
LEFT_OUT = {
    *(keys.DEVICE_CODE, keys.ATTEMPTS, keys.RATED_QUEUE, keys.CHANGED),
    *(keys.CHANNEL, keys.LISTED, keys.RESTORING, keys.LEASES, keys.ACTOR, keys.OWNED),
    *(keys.GATEWAYS, keys.DRAINING, keys.SUSPECT, keys.OUTAGE),
}


class BackupError(Exception):
    """The message says what is wrong, in words for an operator."""


class GameEntry(NamedTuple):
    code: str
    fields: dict[bytes, bytes]
    log: list[bytes]
    wake_ms: int


class EditionEntry(NamedTuple):
    digest: bytes
    data: bytes


class GuestEntry(NamedTuple):
    id: str
    fields: dict[bytes, bytes]
    # This is -1 for a key that does not expire, as in Redis.
    keep_ms: int


class ReservationEntry(NamedTuple):
    purpose: str
    code: str
    keep_ms: int


class MessageEntry(NamedTuple):
    """A message that was still in an outbox, or a result that had yet to be counted."""

    packed: bytes


class HashEntry(NamedTuple):
    """A player's ratings, a league, a league's replay, or the reports."""

    key: str
    # The key is in this name's partition.
    home: str
    fields: dict[bytes, bytes]
    keep_ms: int


class AdminActionEntry(NamedTuple):
    data: bytes


Entry = (
    GameEntry
    | EditionEntry
    | GuestEntry
    | ReservationEntry
    | MessageEntry
    | HashEntry
    | AdminActionEntry
)

KINDS: dict[str, type[Entry]] = {
    "game": GameEntry,
    "edition": EditionEntry,
    "guest": GuestEntry,
    "reservation": ReservationEntry,
    "message": MessageEntry,
    "hash": HashEntry,
    "admin action": AdminActionEntry,
}


@dataclass
class Tally:
    games: int = 0
    guests: int = 0

    def count(self, entry: Entry) -> None:
        self.games += isinstance(entry, GameEntry)
        self.guests += isinstance(entry, GuestEntry)

    def __str__(self) -> str:
        games, guests = self.games, self.guests
        return f"{games:,} game{'s' * (games != 1)} and {guests:,} guest{'s' * (guests != 1)}"
