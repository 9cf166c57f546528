"""Counts the stored games, and notices partitions that have been away or have come back empty."""

from redis.exceptions import RedisError

from clueless_server.store.connection import Store
from clueless_server.store.scripts import load_script, script_call
from clueless_server.store.topology.partitions import Partition

_CENSUS = load_script("games", "census")


class Census:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A partition that is away keeps its last count.
        self._games: dict[Partition, int] = {}
        self.away: set[Partition] = set()
        # The last census found that a partition had lost everything since the one before.
        self.found_emptied = False

    @property
    def games(self) -> int:
        return sum(self._games.values())

    async def take(self) -> None:
        """Raises if no partition answers. One that is back has its turn clocks started again."""
        partitions = self._store.partitions
        calls = [script_call(each, _CENSUS, each in self.away) for each in partitions]
        replies = await self._store.send_all(calls)
        emptied = False
        for partition, reply in zip(partitions, replies, strict=True):
            if isinstance(reply, RedisError):
                self.away.add(partition)
                continue
            self.away.discard(partition)
            games, is_new = reply
            emptied |= bool(is_new) and partition in self._games
            self._games[partition] = games
        self.found_emptied = emptied
        if all(isinstance(reply, RedisError) for reply in replies):
            raise replies[0]
