"""Who is calling, and from where."""

import hmac
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any, NamedTuple
from urllib.parse import unquote

import grpc

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_TOKEN, REASON_NO_SUCH_GAME
from clueless_server.gateway.limits import Limits
from clueless_server.store import listings
from clueless_server.store.connection import Store
from clueless_server.store.guests import Guests

Context = grpc.aio.ServicerContext[Any, Any]
Networks = Sequence[IPv4Network | IPv6Network]


class Caller(NamedTuple):
    # Both are empty in the calls that need no token.
    id: str
    name: str
    address: str


class Door:
    """Admits callers, within the limits."""

    def __init__(self, store: Store, guests: Guests, limits: Limits, proxies: Networks) -> None:
        self._store = store
        self._guests = guests
        self._limits = limits
        self._proxies = proxies

    async def admit_anyone(self, context: Context) -> Caller:
        address = self._address(context)
        self._limits.calls.spend(address)
        return Caller("", "", address)

    async def admit_guest(self, context: Context) -> Caller:
        token, address = bearer_token(context), self._address(context)
        guest = self._guests.known(token)
        if guest is None:
            self._limits.calls.spend(address)
            guest = await self._guests.look_up(token)
        if guest is None:
            problem = "This server does not know your token" if token else "This needs a token"
            raise Refused(REASON_BAD_TOKEN, f"{problem}. Sign in to get one.")
        self._limits.calls.spend(guest.id)
        return Caller(guest.id, guest.name, address)

    async def admit_to(self, caller: Caller, code: str) -> None:
        """An address that has guessed too often can reach only games that are the caller's own."""
        guesses = self._limits.guesses
        if guesses.allows(caller.address):
            return
        if code not in await listings.own_codes(self._store, caller.id):
            raise guesses.refusal()

    @contextmanager
    def counting_guesses(self, caller: Caller) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            # Guesses made at once were all let in, so each must be paid for.
            if refusal.reason == REASON_NO_SUCH_GAME:
                self._limits.guesses.charge(caller.address)
            raise

    def _address(self, context: Context) -> str:
        if not self._limits.enforced:
            return ""
        forwarded = _values(context, "x-forwarded-for") if self._proxies else []
        return address_of(context.peer(), forwarded, self._proxies)


def bearer_token(context: Context) -> str:
    scheme, _, token = next(iter(_values(context, "authorization")), "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def same_secret(offered: str, secret: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))


def address_of(peer: str, forwarded: list[str], proxies: Networks) -> str:
    """The nearest hop that is not a trusted proxy. A caller can forge anything beyond that."""
    hop = _parsed(unquote(peer).partition(":")[2])
    earlier = ",".join(forwarded).split(",")
    while hop and earlier and any(hop in network for network in proxies):
        before = _parsed(earlier.pop())
        if before is None:
            break
        hop = before
    # One home or machine usually has a whole /64.
    return str(IPv6Network((hop, 64), strict=False) if isinstance(hop, IPv6Address) else hop)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add a port, as gRPC does."""
    host = text.strip()
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    with suppress(ValueError):
        address = ip_address(host.partition("%")[0])
        return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return None


def _values(context: Context, key: str) -> list[str]:
    metadata: Any = context.invocation_metadata() or ()
    return [value for name, value in metadata if name == key]
