"""One primary and its replicas, which sentinels watch and fail over."""

from typing import Any, NamedTuple

from redis import exceptions as errors

from clueless_server.store.topology.base import Topology
from clueless_server.store.topology.node import Node, checked, exchange, parse_pairs
from clueless_server.store.topology.partitions import Partition
from clueless_server.store.topology.primary import Primary
from clueless_server.store.topology.refresher import Refresher
from clueless_server.store.topology.replication import Replication
from clueless_server.store.topology.url import Address, RedisUrl

_SENTINEL_TIMEOUT_SECONDS = 1.0
# A sentinel that is cut off misses the replicas up to a second before it misses its quorum.
_DOWN_FOR_MS = 1500


class _Report(NamedTuple):
    """What one sentinel says."""

    primary: Address
    # These replicas have not been declared down.
    promotable: int
    # The sentinel can reach a majority of the others.
    has_quorum: bool
    # The sentinel sees the primary, and is not replacing it.
    is_calm: bool


class Sentinel(Topology):
    def __init__(self, url: RedisUrl, min_replicas: int) -> None:
        super().__init__(url, min_replicas)
        self._sentinels = [
            self._new_node(url.of_sentinel(address), str(address), _SENTINEL_TIMEOUT_SECONDS)
            for address in url.addresses
        ]
        self._report: _Report | None = None
        self._refresher = Refresher(self._background, self._refresh, period=1.0, stale_after=3.0)

    async def update(self) -> None:
        try:
            await self._refresher.ensure(fail_fast=self._report is not None)
        except errors.RedisError:
            # Games go on without the sentinels, on the primary that they last named.
            if self._report is None:
                raise

    def find_primary(self, partition: Partition) -> Primary | None:
        return self._primary_at(self._report.primary) if self._report else None

    def primaries(self) -> list[Primary]:
        return [self._primary_at(self._report.primary)] if self._report else []

    def note_failure(self, error: errors.RedisError) -> None:
        self._refresher.hurry()

    async def _count_awaited(self, primary: Primary, replication: Replication) -> int:
        report = self._report
        assert report
        trusted = report.has_quorum and report.is_calm and not self._refresher.failure
        if trusted and primary in self.primaries():
            return replication.awaited(report.promotable)
        # From the losing side of a network partition, a promoted replica looks like a dead one.
        return max(primary.awaited, replication.online, report.promotable)

    async def _refresh(self) -> None:
        """Takes the word of the first sentinel that has a quorum, or else of the first of all."""
        reports, failures = [], []
        for sentinel in self._sentinels[:]:
            try:
                reports.append(await self._ask(sentinel))
            except errors.RedisError as error:
                failures.append(error)
            else:
                if reports[-1].has_quorum:
                    self._report = reports[-1]
                    return
            self._sentinels.remove(sentinel)
            self._sentinels.append(sentinel)
        if not reports:
            raise failures[0]
        # A sentinel without a quorum may have missed a failover, so it cannot undo one.
        known = self._report.primary if self._report else reports[0].primary
        self._report = reports[0]._replace(primary=known)

    async def _ask(self, sentinel: Node) -> _Report:
        name = self.url.service
        questions = [("SENTINEL", topic, name) for topic in ("MASTER", "REPLICAS", "CKQUORUM")]
        try:
            async with sentinel.connection() as connection:
                about_primary, about_replicas, quorum = await exchange(connection, questions)
        except errors.AuthenticationError:
            problem = f"the sentinel {sentinel.name} needs the right ?sentinel_password="
            raise errors.AuthenticationError(problem) from None
        if isinstance(about_primary, errors.ResponseError):
            problem = f"it knows no primary called {name}"
            if "no such master" not in str(about_primary).lower():
                problem = "it does not answer as a sentinel"
            raise errors.DataError(f"{sentinel.name}: {problem}")
        primary = parse_pairs(about_primary)
        has_quorum = not isinstance(quorum, errors.ResponseError)
        replicas = map(parse_pairs, checked(about_replicas))
        return _Report(
            Address(primary["ip"].decode(), int(primary["port"])),
            sum(_is_promotable(replica, has_quorum=has_quorum) for replica in replicas),
            has_quorum,
            primary["flags"] == b"master",
        )


def _is_promotable(replica: dict[str, Any], *, has_quorum: bool) -> bool:
    # An old primary is listed as a replica before it has become one.
    has_followed = replica["master-host"] != b"?"
    is_down = has_quorum and int(replica.get("s-down-time", 0)) > _DOWN_FOR_MS
    return has_followed and not is_down
