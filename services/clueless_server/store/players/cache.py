"""What a gateway remembers of players, so that most calls need no read to be admitted."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from redis.exceptions import RedisError

from clueless.v1.stored_club_pb2 import PlayerRecord
from clueless_server.store import keys
from clueless_server.store.connection import Store
from clueless_server.store.players import records
from clueless_server.store.players.tokens import Credential
from clueless_server.store.scripts import decode_all, load_script

_READ_CHANGES = load_script("players", "read_changes")
_SIZE = 50_000


class Identity(NamedTuple):
    """Holds the part of a record that admitting a call needs, in a fraction of the memory."""

    id: str
    name: str
    account: bool
    devices: tuple[str, ...]
    ban: str | None
    # Those who are blocked are muted too.
    muted: tuple[str, ...]
    blocked: tuple[str, ...]

    @classmethod
    def of(cls, record: PlayerRecord) -> "Identity":
        return cls(
            record.id,
            record.name,
            records.is_account(record),
            tuple(device.secret for device in record.devices),
            record.ban if record.HasField("ban") else None,
            (*record.muted, *record.blocked),
            tuple(record.blocked),
        )


class PlayerCache:
    def __init__(self, store: Store, keep_seconds: float) -> None:
        self._store = store
        self._keep_ms = int(keep_seconds * 1000)
        self._recent: TTLCache[str, Identity] = TTLCache(_SIZE, ttl=min(300, keep_seconds / 2))
        # While a player's own primary is away, this lets them play their games on the others.
        self._last_known: LRUCache[str, Identity] = LRUCache(_SIZE)
        self._evictions = 0
        self._last_change = -1

    async def add_guest(self, record: PlayerRecord) -> None:
        await records.create_guest(self._store, record, self._keep_ms)
        self._recent[record.id] = self._last_known[record.id] = Identity.of(record)

    def cached(self, credential: Credential) -> Identity | None:
        """The player, if this gateway has seen lately that the device is theirs."""
        return _if_signed_in(self._recent.get(credential.player_id), credential)

    async def look_up(self, credential: Credential) -> Identity | None:
        player_id, evictions = credential.player_id, self._evictions
        try:
            record = await records.read_player(self._store, player_id)
        except RedisError:
            if known := _if_signed_in(self._last_known.get(player_id), credential):
                return known
            raise
        player = Identity.of(record) if record else None
        if player is None:
            self._recent.pop(player_id, None)
            self._last_known.pop(player_id, None)
        if player is None or not _if_signed_in(player, credential):
            return None
        # A change that was announced during the read may be newer than what was read.
        if evictions == self._evictions:
            self._recent[player_id] = self._last_known[player_id] = player
        if not player.account:
            with suppress(RedisError):
                await records.renew_guest(self._store, player_id, self._keep_ms)
        return player

    def evict(self, player_ids: Iterable[str]) -> None:
        self._evictions += 1
        for player_id in player_ids:
            self._recent.pop(player_id, None)
            self._last_known.pop(player_id, None)

    async def evict_changed(self) -> set[str] | None:
        """Returns those who have changed since the last call, or None if anyone may have."""
        since = self._last_change
        self._last_change, changed = await self._store.run(keys.CLUB, _READ_CHANGES, since)
        if changed is None:
            self._evictions += 1
            self._recent.clear()
            return None
        player_ids = set(decode_all(changed))
        if player_ids:
            self.evict(player_ids)
        return player_ids


def _if_signed_in(player: Identity | None, credential: Credential) -> Identity | None:
    return player if player and credential.device in player.devices else None
