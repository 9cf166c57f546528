"""Replicated Redis on this machine, under Sentinel or as a cluster, set up as the manual says."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from bench.redis_nodes import RedisNode, free_addresses, wait_for
from clueless_server.store.topology.node import parse_info, parse_pairs
from clueless_server.store.topology.partitions import Partition
from clueless_server.store.topology.url import Address

DOWN_AFTER_MS = 2000

_SETTINGS = ("appendonly yes", "appendfsync always", 'save ""', "repl-diskless-sync-delay 0")
_SERVICE = "clueless"

# This gives a node's further settings, such as its password or its TLS port.
Settings = Callable[[Address], Sequence[str]]


class ReplicatedRedis(ABC):
    """Starts with `with`. `prepare` is called with each node before its first start."""

    def __init__(
        self,
        folder: Path,
        *,
        replicas: int,
        addresses: Iterator[Address] | None = None,
        password: str = "",
        settings: Settings = lambda _: (),
        prepare: Callable[[RedisNode], None] = lambda _: None,
    ) -> None:
        self.nodes: list[RedisNode] = []
        self.sentinels: list[RedisNode] = []
        self.replicas_each = replicas
        self._folder = folder
        self._addresses = addresses or free_addresses()
        self._password = password
        self._settings = settings
        self._prepare = prepare

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def primary_of(self, partition: Partition) -> RedisNode: ...

    @abstractmethod
    def _form(self) -> None: ...

    @abstractmethod
    def _is_agreed(self) -> bool:
        """Whether everyone who has a say sees the same, healthy nodes."""

    def __enter__(self) -> Self:
        try:
            self._form()
            self.wait_until_whole()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for node in self.sentinels + self.nodes:
            node.kill()

    def primaries(self) -> list[RedisNode]:
        """All nodes must be answering."""
        return [node for node in self.nodes if node.info("replication")["role"] == "master"]

    def replicas_of(self, primary: RedisNode) -> list[RedisNode]:
        return [node for node in self.nodes if _followed_by(node) == primary.address]

    def wait_until_whole(self) -> None:
        """Returns once every replica has caught up, and another failover is possible."""

        def is_whole() -> bool:
            counts = [len(self.replicas_of(primary)) for primary in self.primaries()]
            return all(count == self.replicas_each for count in counts) and self._is_agreed()

        wait_for("every Redis node to be in its place", is_whole)

    def _new_node(
        self, settings: Callable[[Address], Iterable[str]], *, is_sentinel: bool = False
    ) -> RedisNode:
        address = next(self._addresses)
        lines = [*settings(address), *self._settings(address)]
        if self._password:
            lines.append(f"requirepass {self._password}")
            lines += [] if is_sentinel else [f"masterauth {self._password}"]
        folder = self._folder / str(len(self.nodes) + len(self.sentinels))
        node = RedisNode(folder, address, lines, is_sentinel=is_sentinel)
        node.password = self._password or None
        (self.sentinels if is_sentinel else self.nodes).append(node)
        self._prepare(node)
        node.start()
        wait_for(f"Redis at {address}", lambda: node.ask("PING"))
        return node

    def _url_of(self, kind: str, nodes: list[RedisNode]) -> str:
        credentials = f":{self._password}@" if self._password else ""
        return f"redis+{kind}://{credentials}{','.join(str(node.address) for node in nodes)}"


def _followed_by(node: RedisNode) -> Address | None:
    info = node.info("replication")
    if info.get("master_link_status") != "up":
        return None
    return Address(info["master_host"], info["master_port"])


class SentinelRedis(ReplicatedRedis):
    """One primary, its replicas, and three sentinels."""

    @property
    def url(self) -> str:
        query = f"?sentinel_password={self._password}" if self._password else ""
        return f"{self._url_of('sentinel', self.sentinels)}/{_SERVICE}{query}"

    def primary_of(self, partition: Partition) -> RedisNode:
        [primary] = self.primaries()
        return primary

    def _form(self) -> None:
        primary = self._new_node(lambda _: _SETTINGS)
        host, port = primary.address
        for _ in range(self.replicas_each):
            self._new_node(lambda _: [*_SETTINGS, f"replicaof {host} {port}"])
        # Sentinels ask for the list of replicas at their start, and then only every ten seconds.
        wait_for("the replicas", lambda: len(self.replicas_of(primary)) == self.replicas_each)
        watching = [
            f"sentinel monitor {_SERVICE} {host} {port} 2",
            f"sentinel down-after-milliseconds {_SERVICE} {DOWN_AFTER_MS}",
            f"sentinel failover-timeout {_SERVICE} 10000",
            *([f"sentinel auth-pass {_SERVICE} {self._password}"] if self._password else []),
        ]
        for _ in range(3):
            self._new_node(lambda _: watching, is_sentinel=True)

    def _is_agreed(self) -> bool:
        [primary] = self.primaries()
        for sentinel in self.sentinels:
            seen = parse_pairs(sentinel.ask("SENTINEL", "MASTER", _SERVICE))
            replicas = list(map(parse_pairs, sentinel.ask("SENTINEL", "REPLICAS", _SERVICE)))
            following = [
                each
                for each in replicas
                if (each["flags"], each["master-link-status"]) == (b"slave", b"ok")
            ]
            if (
                Address(seen["ip"].decode(), int(seen["port"])) != primary.address
                or (seen["flags"], seen["num-other-sentinels"]) != (b"master", b"2")
                or len(following) != self.replicas_each
                or sentinel.info("sentinel")["sentinel_tilt"]
            ):
                return False
        return True


class ClusterRedis(ReplicatedRedis):
    """Three primaries, which share the slots equally, and their replicas."""

    @property
    def url(self) -> str:
        return self._url_of("cluster", self.nodes[:3])

    def primary_of(self, partition: Partition) -> RedisNode:
        return self._owner_of(partition.slot)

    def add_primary(self) -> RedisNode:
        """Adds one with its replicas, and no slots yet."""
        primary = self._new_member()
        self._add_replicas([primary])
        self.wait_until_whole()
        return primary

    def move_slot(self, slot: int, target: RedisNode) -> None:
        """Takes the steps of `redis-cli --cluster reshard`."""
        source = self.begin_move(slot, target)
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 10):
            self.migrate(source, target, keys)
        target_id = target.ask("CLUSTER", "MYID")
        for node in dict.fromkeys([target, source, *self.primaries()]):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", target_id)

    def begin_move(self, slot: int, target: RedisNode) -> RedisNode:
        """Returns the node that the slot is leaving."""
        source = self._owner_of(slot)
        # A target that has not heard of the source's last move takes the slot at too low an epoch.
        # A late message from the source then hands it back, and the two never agree again.
        wait_for(
            "the target to know the source's epoch",
            lambda: _current_epoch(target) >= _current_epoch(source),
        )
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.ask("CLUSTER", "MYID"))
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.ask("CLUSTER", "MYID"))
        return source

    def migrate(self, source: RedisNode, target: RedisNode, keys: list[bytes]) -> None:
        password = ("AUTH", self._password) if self._password else ()
        source.ask("MIGRATE", *target.address, "", 0, 30_000, *password, "KEYS", *keys)

    def _owner_of(self, slot: int) -> RedisNode:
        def has_slot(node: RedisNode) -> bool:
            ranges = node.ask("CLUSTER", "SLOTS")
            [owner] = [owner for first, last, owner, *_ in ranges if first <= slot <= last]
            return bool(owner[2] == node.ask("CLUSTER", "MYID"))

        return next(filter(has_slot, self.nodes))

    def _form(self) -> None:
        primaries = [self._new_member() for _ in range(3)]
        bounds = [REDIS_CLUSTER_HASH_SLOTS * number // 3 for number in range(4)]
        for primary, first, end in zip(primaries, bounds, bounds[1:], strict=False):
            primary.ask("CLUSTER", "ADDSLOTSRANGE", first, end - 1)
        self._add_replicas(primaries)

    def _new_member(self) -> RedisNode:
        others = self.nodes[:]
        node = self._new_node(
            lambda address: [
                *_SETTINGS,
                "cluster-enabled yes",
                f"cluster-port {address.port + 1}",
                f"cluster-node-timeout {DOWN_AFTER_MS}",
                "cluster-require-full-coverage no",
                "cluster-allow-replica-migration no",
                "cluster-replica-validity-factor 0",
                # A replica that has had nothing from its primary is not listed.
                "repl-ping-replica-period 1",
            ]
        )
        for other in others:
            node.ask("CLUSTER", "MEET", *other.address, other.address.port + 1)
        return node

    def _add_replicas(self, primaries: list[RedisNode]) -> None:
        for primary in primaries * self.replicas_each:
            self._replicate(self._new_member(), primary)

    def _replicate(self, replica: RedisNode, primary: RedisNode) -> None:
        command = "CLUSTER", "REPLICATE", primary.ask("CLUSTER", "MYID")
        wait_for("a new node to meet its primary", lambda: replica.ask(*command))

    def _is_agreed(self) -> bool:
        views = set()
        for node in self.nodes:
            rows = [line.split() for line in node.ask("CLUSTER", "NODES").decode().splitlines()]
            roles = [row[2].removeprefix("myself,") for row in rows]
            if len(rows) != len(self.nodes) or not set(roles) <= {"master", "slave"}:
                return False
            if b"cluster_state:ok" not in node.ask("CLUSTER", "INFO"):
                return False
            views.add(frozenset((row[0], row[3], *row[8:]) for row in rows))
        return len(views) == 1


def _current_epoch(node: RedisNode) -> int:
    return int(parse_info(node.ask("CLUSTER", "INFO"))["cluster_current_epoch"])
