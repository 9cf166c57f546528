"""Codes for new games. Everyone who holds the same ticket gets the same game."""

from hashlib import sha256

from clueless.table.codes import new_code
from clueless_server.store import keys
from clueless_server.store.connection import Store

# Long enough for any retry.
_RECEIPT_SECONDS = 600


def for_request(call: str, player_id: str, request_id: str) -> str:
    # Hashed, so that no key is made of what a user wrote.
    return f"{call}:{player_id}:{sha256(request_id.encode()).hexdigest()[:32]}"


def for_rematch(code: str, created_ms: int) -> str:
    return f"rematch:{code}:{created_ms}"


def for_queue(edition_digest: str) -> str:
    return f"queue:{edition_digest}"


async def reserve(store: Store, ticket: str, spent: str = "") -> str:
    """The ticket's code. It gets a new one if it has none, or the `spent` one."""
    while True:
        code: bytes | None = await store.run("reserve", ticket, new_code(), spent)
        if code:
            return code.decode()


async def look_up(store: Store, ticket: str) -> str:
    code: bytes = await store.redis.get(keys.TICKET + ticket) or b""
    return code.decode()


async def point(store: Store, ticket: str, code: str, replacing: str) -> str:
    """Points a short-lived ticket to a game that another ticket made, and returns its code.

    A twin of this request may have pointed it elsewhere first; then that code stands.
    """
    pointed: bytes = await store.run("point", ticket, code, replacing, _RECEIPT_SECONDS)
    return pointed.decode()
