"""A set of writes to one partition, made together or not at all."""

import asyncio
import random
import time
from collections.abc import AsyncIterator

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_UNAVAILABLE
from clueless_server.store.connection import Store
from clueless_server.store.outbox.delivery import POSTING, Posted, deliver, sort_mail
from clueless_server.store.outbox.messages import Message
from clueless_server.store.scripts import load_script

RETRY_SECONDS = 5.0

_COMMIT = load_script("transactions", "commit", *POSTING)
_COMMIT_WHEN_FULL = load_script("transactions", "commit_when_full", *POSTING)


class Transaction:
    """Its keys are in the partition of `home`. Its messages reach any other, even after a crash."""

    def __init__(self, store: Store, home: str) -> None:
        self._store = store
        self._home = home
        self._partition = store.partition_of(home)
        self._expected: list[tuple[str, str, bytes]] = []
        self._writes: list[tuple[str | bytes, ...]] = []
        self._messages: list[Message] = []

    def expect(self, key: str, field: str, value: bytes | None) -> None:
        self._expected.append((self._partition.key(key), field, value or b""))

    def write(self, command: str, key: str, *arguments: str | bytes | float) -> None:
        # Lua would round a number.
        exact = (each if isinstance(each, bytes) else str(each) for each in arguments)
        self._writes.append((command, self._partition.key(key), *exact))

    def post(self, message: Message) -> None:
        self._messages.append(message)

    async def commit(self, *, when_full: bool = False) -> bool:
        """False if a field is not as expected. With `when_full`, a full Redis is no obstacle."""
        store, script = self._store, _COMMIT_WHEN_FULL if when_full else _COMMIT
        mail = sort_mail(store, self._partition, self._messages)
        if not await store.run(self._home, script, self._expected, self._writes, mail):
            return False
        removals = await deliver(store, [Posted(self._partition, each) for each in mail.elsewhere])
        await store.send_all(removals, durable=False)
        return True


async def attempts() -> AsyncIterator[None]:
    """Paces a loop that ends when its transaction commits. It raises if that takes too long."""
    deadline, pause = time.monotonic() + RETRY_SECONDS, 0.005
    while time.monotonic() < deadline:
        yield
        await asyncio.sleep(random.uniform(0, pause))
        pause = min(2 * pause, 0.1)
    raise Refused(REASON_UNAVAILABLE, "Too many people are changing that at once. Try again.")
