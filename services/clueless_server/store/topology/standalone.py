"""One Redis at a fixed address. Whoever fails it over also points the address at the new one."""

from redis.exceptions import RedisError

from clueless_server.store.topology.base import Topology
from clueless_server.store.topology.partitions import Partition
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.replication import Replication
from clueless_server.store.topology.url import RedisUrl

TIMEOUT_SECONDS = 5.0


class Standalone(Topology):
    fails_over = False

    def __init__(self, url: RedisUrl, min_replicas: int) -> None:
        super().__init__(url, min_replicas)
        self._primary = self._new_primary(url.of_node(), url.place, TIMEOUT_SECONDS)

    async def update(self) -> None:
        """There is nothing to look up."""

    def find_primary(self, partition: Partition) -> Primary:
        return self._primary

    def primaries(self) -> list[Primary]:
        return [self._primary]

    def note_failure(self, error: RedisError) -> None:
        """The primary reconnects by itself."""

    async def _count_awaited(self, primary: Primary, replication: Replication) -> int:
        # Nobody can say whether a silent replica is dead or has been promoted.
        return replication.online
