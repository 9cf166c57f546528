"""Who is calling, and whether they may call now."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from redis.exceptions import RedisError

from clueless.refusal import Refused
from clueless.table.names import marked_as_guest, numbered_names
from clueless.v1.refusal_pb2 import REASON_BAD_TOKEN, REASON_BANNED, REASON_NO_SUCH_GAME
from clueless_server.api.limits import Limits
from clueless_server.api.shared_address import SharedAddressMonitor
from clueless_server.store.connection import Store
from clueless_server.store.games import listings
from clueless_server.store.players import names
from clueless_server.store.players.cache import Identity, PlayerCache
from clueless_server.store.players.tokens import Credential, read_token

_NO_TOKEN = "This needs a token. Sign in to get one."
_UNKNOWN_TOKEN = "This server does not know your token. Sign in to get one."


class Caller(NamedTuple):
    # All but the address are empty in the calls that need no token.
    id: str
    name: str
    address: str
    account: bool = False
    device: str = ""
    muted: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()
    # Only `for_seat` fills this in. It holds the numbered forms of the name that accounts have.
    claimed_names: tuple[str, ...] = ()


NOBODY = Caller("", "", "")


class Authenticator:
    """Identifies callers, and counts each call against their rate limit."""

    def __init__(self, store: Store, players: PlayerCache, limits: Limits) -> None:
        self._store = store
        self._players = players
        self._limits = limits
        self._addresses = SharedAddressMonitor()

    def anonymous(self, address: str) -> Caller:
        self._limits.calls.spend(address)
        return Caller("", "", address)

    async def authenticate(self, token: str, address: str) -> Caller:
        credential = read_token(token)
        if not (credential and self._players.cached(credential)):
            self._limits.calls.spend(address)
        if credential is None:
            raise Refused(REASON_BAD_TOKEN, _UNKNOWN_TOKEN if token else _NO_TOKEN)
        player = await self.identify(credential)
        self._limits.calls.spend(player.id)
        if self._limits.enforced:
            self._addresses.saw(player.id, address)
        return _caller(player, credential, address)

    async def identify(self, credential: Credential) -> Identity:
        player = self._players.cached(credential)
        # A ban that has just been lifted must not be taken from the cache.
        if player is None or player.ban is not None:
            player = await self._players.look_up(credential)
        return _admitted(player)

    async def for_seat(self, caller: Caller) -> Caller:
        """Returns the caller as they are this moment, under the name that a table is to show."""
        credential = Credential(caller.id, caller.device)
        player = _admitted(await self._players.look_up(credential))
        caller = _caller(player, credential, caller.address)
        return caller if caller.account else await self._apart_from_accounts(caller)

    async def _apart_from_accounts(self, guest: Caller) -> Caller:
        """Keeps a guest from sitting under an account's name, even if the table numbers theirs."""
        try:
            claimed = await names.claimed(self._store, [guest.name, *numbered_names(guest.name)])
        except RedisError:
            # While the names cannot be read, a guest is still shown as having no account.
            return guest
        if guest.name in claimed:
            return guest._replace(name=marked_as_guest(guest.name))
        return guest._replace(claimed_names=tuple(sorted(claimed)))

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


def require_not_banned(player: Identity) -> None:
    if player.ban is not None:
        reason = f": {player.ban}" if player.ban else "."
        raise Refused(REASON_BANNED, f"You are banned from this server{reason}")


def _admitted(player: Identity | None) -> Identity:
    if player is None:
        raise Refused(REASON_BAD_TOKEN, _UNKNOWN_TOKEN)
    require_not_banned(player)
    return player


def _caller(player: Identity, credential: Credential, address: str) -> Caller:
    return Caller(
        player.id,
        player.name,
        address,
        player.account,
        credential.device,
        player.muted,
        player.blocked,
    )


def same_secret(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))
