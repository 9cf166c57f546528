"""One Redis primary. Nothing that it says is passed on until its replicas have it too."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from redis import exceptions as errors
from redis.asyncio.connection import AbstractConnection

from clueless_server.background import Background
from clueless_server.store.topology.node import Command, Node, checked, exchange, parse_info
from clueless_server.store.topology.partitions import Call, Partition
from clueless_server.store.topology.pipelining import Pipeliner
from clueless_server.store.topology.refresher import Refresher
from clueless_server.store.topology.replication import Replication, TooFewReplicasError

WAIT_MS = 2000

# WAIT covers only what its own connection has written, and a read may have seen anyone's write.
# This puts a write after everything so far. It goes to the replicas alone, so it costs no sync.
_BARRIER = """#!lua flags=allow-oom
redis.set_repl(redis.REPL_REPLICA)
redis.call('SET', KEYS[1] .. 'barrier', '')
redis.call('DEL', KEYS[1] .. 'barrier')
"""

# This says how many replicas a write must reach, given what the primary says of them.
CountAwaited = Callable[["Primary", Replication], Awaitable[int]]


class Primary:
    def __init__(
        self,
        node: Node,
        background: Background,
        min_replicas: int,
        count: CountAwaited,
        *,
        fails_over: bool,
    ) -> None:
        self.node = node
        self.replication = Replication()
        self.awaited = min_replicas
        # This rises with each failure, after which a subscription may be silently dead.
        self.failures = 0
        self._min_replicas = min_replicas
        self._count = count
        self._fails_over = fails_over
        self._health = Refresher(background, self._check, period=1.0, stale_after=2.0)
        self._pipeliners = {
            durable: Pipeliner(background, partial(self._exchange, durable=durable))
            for durable in (True, False)
        }

    @property
    def failure(self) -> errors.RedisError | None:
        """Why it is taken to be down."""
        return self._health.failure

    async def ensure_checked(self) -> None:
        """Brings `replication` and `awaited` up to date, or raises why it cannot."""
        await self._health.ensure()

    async def send(self, calls: Sequence[Call], *, durable: bool, fail_fast: bool) -> list[Any]:
        """Returns each call's reply or ResponseError. It raises if their fate is unknown.

        With `fail_fast`, a primary that is known to be in trouble keeps nobody waiting.
        """
        await self._health.ensure(fail_fast=fail_fast)
        awaited = self.awaited if durable else 0
        available = self.replication.in_sync if fail_fast else self.replication.online
        if awaited and available < (awaited if fail_fast else self._min_replicas):
            self._health.hurry()
            raise TooFewReplicasError(f"{available} of {awaited} replicas are keeping up")
        return await self._pipeliners[durable].send(calls)

    async def _exchange(self, calls: Sequence[Call], *, durable: bool) -> list[Any]:
        awaited = self.awaited if durable else 0
        known = self.replication if durable and self._fails_over else None
        try:
            async with self.node.connection() as connection:
                return await _send(connection, calls, awaited, known)
        except (errors.ConnectionError, errors.TimeoutError, errors.ReadOnlyError) as error:
            await self._fail(error)
            raise
        except TooFewReplicasError:
            self._health.hurry()
            raise

    async def _fail(self, error: errors.RedisError) -> None:
        self._health.failure = error
        self.failures += 1
        # The name may lead to another server by now.
        await self.node.disconnect_idle()

    async def _check(self) -> None:
        try:
            [reply] = await self.node.ask(("INFO", "replication", "server"))
            replication = Replication.of(parse_info(reply))
            if not replication.is_primary:
                raise errors.ReadOnlyError(f"{self.node.name} is a replica, not the primary")
            awaited = await self._count(self, replication)
        except errors.RedisError as error:
            await self._fail(error)
            raise
        self.replication, self.awaited = replication, max(awaited, self._min_replicas)


async def _send(
    connection: AbstractConnection, calls: Sequence[Call], awaited: int, known: Replication | None
) -> list[Any]:
    replicated = int(awaited > 0 or known is not None)
    commands = [(*call.command, replicated) if call.script else call.command for call in calls]
    commands += _confirmation(calls[0].partition, awaited) if awaited else []
    commands += [("INFO", "replication")] if known else []
    replies = await exchange(connection, commands)
    for reply in replies:
        if isinstance(reply, errors.ReadOnlyError):
            raise reply
    if not replicated:
        return replies
    replies, checks = replies[: len(calls)], replies[len(calls) :]
    served = [
        call.partition
        for call, reply in zip(calls, replies, strict=True)
        if not isinstance(reply, errors.ResponseError)
    ]
    if served:
        await _require_confirmed(connection, served[-1], checks, awaited, known)
    return replies


async def _require_confirmed(
    connection: AbstractConnection,
    served: Partition,
    checks: list[Any],
    awaited: int,
    known: Replication | None,
) -> None:
    """`known` is what `awaited` was counted from.

    A replica that has come since then can be promoted already, so it is looked for each time.
    """
    needed = awaited
    if known:
        now = Replication.of(parse_info(checked(checks.pop())))
        if not now.is_primary:
            raise errors.ReadOnlyError("the primary has become a replica")
        needed = max(awaited, min(awaited + now.arrivals_since(known), now.online))
    if needed:
        # If the first call's slot is moving, the barrier needs another.
        if needed > awaited or isinstance(checks[0], errors.AskError):
            checks = await exchange(connection, _confirmation(served, needed))
        barrier, confirmed = checks
        checked(barrier)
        if checked(confirmed) < needed:
            raise TooFewReplicasError


def _confirmation(partition: Partition, replicas: int) -> list[Command]:
    return [("EVAL", _BARRIER, 1, partition.prefix), ("WAIT", replicas, WAIT_MS)]
