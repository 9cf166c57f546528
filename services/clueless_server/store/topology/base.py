"""What the three kinds of deployment have in common."""

from abc import ABC, abstractmethod

from redis.exceptions import RedisError

from clueless_server.background import Background
from clueless_server.store.topology.node import Node
from clueless_server.store.topology.partitions import WHOLE, Partition
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.replication import Replication
from clueless_server.store.topology.url import Address, RedisUrl

# Where a failover is possible, waiting any longer for a silent primary would only delay recovery.
FAILOVER_TIMEOUT_SECONDS = 2.5


class Topology(ABC):
    # This says whether Redis itself may promote any replica that comes online.
    fails_over = True

    def __init__(self, url: RedisUrl, min_replicas: int) -> None:
        self.url = url
        self.min_replicas = min_replicas
        self.partitions: list[Partition] = [WHOLE]
        self._background = Background()
        self._nodes: list[Node] = []
        self._known: dict[Address, Primary] = {}

    @abstractmethod
    async def update(self) -> None:
        """Comes before each use. It waits only if too little is known, and raises if nothing is."""

    @abstractmethod
    def find_primary(self, partition: Partition) -> Primary | None: ...

    @abstractmethod
    def primaries(self) -> list[Primary]: ...

    @abstractmethod
    def note_failure(self, error: RedisError) -> None:
        """Takes note of an error which suggests that a partition has moved."""

    @abstractmethod
    async def _count_awaited(self, primary: Primary, replication: Replication) -> int:
        """How many replicas must have a write for it to survive any failover."""

    async def aclose(self) -> None:
        await self._background.aclose()
        for node in self._nodes:
            await node.aclose()

    def _new_node(self, url: str, name: str, timeout: float) -> Node:
        self._nodes.append(Node(url, name, timeout))
        return self._nodes[-1]

    def _new_primary(self, url: str, name: str, timeout: float) -> Primary:
        node = self._new_node(url, name, timeout)
        return Primary(
            node,
            self._background,
            self.min_replicas,
            self._count_awaited,
            fails_over=self.fails_over,
        )

    def _primary_at(self, address: Address) -> Primary:
        if address not in self._known:
            url = self.url.of_node(address)
            self._known[address] = self._new_primary(url, str(address), FAILOVER_TIMEOUT_SECONDS)
        return self._known[address]
