"""Who is calling, and whether they may call now."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_TOKEN, REASON_NO_SUCH_GAME
from clueless_server.api.limits import Limits
from clueless_server.api.shared_address import SharedAddressMonitor
from clueless_server.store.connection import Store
from clueless_server.store.games import listings
from clueless_server.store.players.guests import GuestStore


class Caller(NamedTuple):
    # The id and the name are empty in the calls that need no token.
    id: str
    name: str
    address: str


class Authenticator:
    """Identifies callers, and counts each call against their rate limit."""

    def __init__(self, store: Store, guests: GuestStore, limits: Limits) -> None:
        self._store = store
        self._guests = guests
        self._limits = limits
        self._addresses = SharedAddressMonitor()

    def anonymous(self, address: str) -> Caller:
        self._limits.calls.spend(address)
        return Caller("", "", address)

    async def authenticate(self, token: str, address: str) -> Caller:
        guest = self._guests.cached(token)
        if guest is None:
            self._limits.calls.spend(address)
            guest = await self._guests.look_up(token)
        if guest is None:
            problem = "This server does not know your token" if token else "This needs a token"
            raise Refused(REASON_BAD_TOKEN, f"{problem}. Sign in to get one.")
        self._limits.calls.spend(guest.id)
        if self._limits.enforced:
            self._addresses.saw(guest.id, address)
        return Caller(guest.id, guest.name, address)

    async def check_guesses(self, caller: Caller, code: str) -> None:
        """An address that has guessed too many codes can reach only the caller's own games."""
        guesses = self._limits.guesses
        if guesses.allows(caller.address):
            return
        if code not in await listings.own_codes(self._store, caller.id):
            raise guesses.refusal()

    @contextmanager
    def counting_guesses(self, caller: Caller) -> Iterator[None]:
        """Counts a wrong guess against the caller's address if the block finds no such game."""
        try:
            yield
        except Refused as refusal:
            # Concurrent guesses all passed the check, so each is charged even past the limit.
            if refusal.reason == REASON_NO_SUCH_GAME:
                self._limits.guesses.charge(caller.address)
            raise


def same_secret(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))
