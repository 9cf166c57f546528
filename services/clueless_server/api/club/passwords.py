"""Hashes and checks passwords with argon2, on a thread, so that no move waits for a login."""

import asyncio
import unicodedata
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST, REASON_RATE_LIMITED

MIN_LENGTH, MAX_LENGTH = 8, 200
MAX_WAITING = 200
MAX_WAITING_AN_ADDRESS = 8

# This is OWASP's recommended minimum for argon2id. A hash records its own costs, so they can rise.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

T = TypeVar("T")


class Passwords:
    def __init__(self) -> None:
        # With one thread, a flood of logins can take no more than one core.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="passwords")
        self._waiting = Counter[str]()

    async def hash(self, address: str, password: str) -> str:
        if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
            message = f"A password is from {MIN_LENGTH} to {MAX_LENGTH} characters long."
            raise Refused(REASON_BAD_REQUEST, message)
        return await self._run(address, lambda: _HASHER.hash(_normalised(password)))

    async def matches(self, address: str, hashed: str, password: str) -> bool:
        try:
            # Accents may have been typed apart this time, which makes a password longer.
            return len(password) <= 4 * MAX_LENGTH and await self._run(
                address, lambda: _HASHER.verify(hashed, _normalised(password))
            )
        except VerificationError:
            return False

    async def _run(self, address: str, work: Callable[[], T]) -> T:
        # A server without rate limits does not know addresses.
        is_crowding = address and self._waiting[address] >= MAX_WAITING_AN_ADDRESS
        if is_crowding or self._waiting.total() >= MAX_WAITING:
            raise Refused(REASON_RATE_LIMITED, "Many people are logging in. Try again shortly.")
        self._waiting[address] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._waiting -= Counter([address])


def _normalised(password: str) -> str:
    """Keyboards differ in how they write the same letter."""
    return unicodedata.normalize("NFKC", password)
