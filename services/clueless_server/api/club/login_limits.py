"""Limits wrong passwords and codes, across all gateways. docs/club.md lists the same figures.

No count shuts out an address that has not failed, so a stranger cannot lock an owner out.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_LIMIT_REACHED
from clueless_server.store.connection import Store
from clueless_server.store.players.attempts import WINDOW_MINUTES, count_attempts

FROM_AN_ADDRESS = 100
ON_AN_ACCOUNT_FROM_AN_ADDRESS = 5
# After this many from all addresses together, each address gets only one.
ON_AN_ACCOUNT = 50


@dataclass
class Attempt:
    failed: bool = False


class LoginLimits:
    def __init__(self, store: Store, *, enforced: bool) -> None:
        self._store = store
        self._enforced = enforced

    @asynccontextmanager
    async def attempt(self, address: str, account_id: str = "") -> AsyncIterator[Attempt]:
        """Counts an attempt if the block says that it failed.

        It is counted first and taken back afterwards, so that a burst cannot outrun the count.
        """
        attempt, counted = Attempt(), list[str]()

        async def count(subject: str) -> int:
            total = await count_attempts(self._store, subject, 1)
            counted.append(subject)
            return total

        try:
            if self._enforced:
                _require_few(await count(f"from {address}"), FROM_AN_ADDRESS)
            if self._enforced and account_id:
                is_attacked = await count(f"on {account_id}") > ON_AN_ACCOUNT
                most = 1 if is_attacked else ON_AN_ACCOUNT_FROM_AN_ADDRESS
                _require_few(await count(f"on {account_id} from {address}"), most)
            yield attempt
        finally:
            with suppress(RedisError):
                for subject in () if attempt.failed else counted:
                    await count_attempts(self._store, subject, -1)


def _require_few(attempts: int, most: int) -> None:
    if attempts > most:
        message = (
            f"Too many wrong tries from your network. Wait {WINDOW_MINUTES} minutes, or try from"
            " another."
        )
        raise Refused(REASON_LIMIT_REACHED, message)
