"""Works out a caller's token and address from what any transport knows of a call."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Networks = Sequence[IPv4Network | IPv6Network]


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def caller_address(peer: str, forwarded: list[str], proxies: Networks) -> str:
    """The nearest hop that is not a trusted proxy. A caller can forge anything beyond that.

    `forwarded` holds the values of the x-forwarded-for headers.
    """
    hop = _parse_address(peer)
    earlier = ",".join(forwarded).split(",")
    while hop and earlier and any(hop in network for network in proxies):
        before = _parse_address(earlier.pop())
        if before is None:
            break
        hop = before
    # One home or machine usually has a whole /64.
    return str(IPv6Network((hop, 64), strict=False) if isinstance(hop, IPv6Address) else hop)


def _parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """A port is ignored, since gRPC and some proxies add one."""
    host = text.strip()
    if host.startswith("["):
        host = host[1:].partition("]")[0]
    elif host.count(":") == 1:
        host = host.partition(":")[0]
    with suppress(ValueError):
        address = ip_address(host.partition("%")[0])
        return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address
    return None
