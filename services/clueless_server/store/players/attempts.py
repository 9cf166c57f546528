"""Counts attempts to log in, for all gateways together."""

from clueless_server.store.connection import Store
from clueless_server.store.players.tokens import hashed
from clueless_server.store.scripts import load_script

WINDOW_MINUTES = 15

_COUNT = load_script("players", "count_attempt")


async def count_attempts(store: Store, subject: str, step: int) -> int:
    """Adds `step` to the subject's count in the current window, and returns that count."""
    # The subject is hashed, since it holds an address or what a user wrote.
    name = hashed(subject)[:32]
    count: int = await store.run(name, _COUNT, name, step, WINDOW_MINUTES * 60_000)
    return count
