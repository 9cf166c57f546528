"""Reads `--redis-url`. No error quotes the URL, since it may hold a password."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

_FORMS = (
    "write redis://[:PASSWORD@]HOST:PORT, unix:///PATH, redis+sentinel://HOST:PORT[,...]/NAME or"
    " redis+cluster://HOST:PORT[,...], with rediss for TLS, and percent-encode any / ? # in the"
    " password"
)
_SENTINEL_SETTINGS = ("sentinel_username", "sentinel_password")


class Kind(StrEnum):
    STANDALONE = ""
    SENTINEL = "sentinel"
    CLUSTER = "cluster"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class RedisUrl:
    kind: Kind
    scheme: str
    # This is "USER:PASSWORD@", still percent-encoded, or empty.
    credentials: str = field(repr=False)
    # The one server, the sentinels, or some of the cluster's nodes. A Unix socket has none.
    addresses: tuple[Address, ...]
    path: str
    settings: dict[str, str] = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError."""
        try:
            url = cls._split(text)
        except ValueError:
            raise ValueError(_FORMS) from None
        if url.kind is Kind.SENTINEL and (not url.service or "/" in url.service):
            raise ValueError("end a Sentinel URL with /NAME, the primary's name in sentinel.conf")
        if url.kind is Kind.CLUSTER and url.path.strip("/") not in ("", "0"):
            raise ValueError("a Redis Cluster has only database 0, so its URL has no path")
        return url

    @classmethod
    def _split(cls, text: str) -> Self:
        whole_scheme, _, rest = text.partition("://")
        scheme, _, kind_name = whole_scheme.lower().partition("+")
        kind = Kind(kind_name)
        # urlsplit cannot read a list of addresses, so it gets them one at a time.
        end = min([rest.index(mark) for mark in "/?#" if mark in rest], default=len(rest))
        user, at, hosts = rest[:end].rpartition("@")
        tail = urlsplit(f"//host{rest[end:]}")
        settings = dict(parse_qsl(tail.query))
        if scheme == "unix" and tail.path and kind is Kind.STANDALONE:
            return cls(kind, scheme, user + at, (), tail.path, settings)
        port = 26379 if kind is Kind.SENTINEL else 6379
        addresses = tuple(_address(host, port) for host in hosts.split(","))
        if scheme not in ("redis", "rediss") or (kind is Kind.STANDALONE and len(addresses) > 1):
            raise ValueError
        return cls(kind, scheme, user + at, addresses, tail.path, settings)

    @property
    def service(self) -> str:
        """The name under which the sentinels know the primary."""
        return unquote(self.path.strip("/"))

    @property
    def user(self) -> str:
        name = self.credentials.removesuffix("@").partition(":")[0]
        return unquote(name) or self.settings.get("username", "default")

    @property
    def place(self) -> str:
        """Where Redis is, in a form that can be logged."""
        return ",".join(map(str, self.addresses)) or self.path

    def of_node(self, address: Address | None = None) -> str:
        """The plain URL of one server. Without an address, it is that of a standalone Redis."""
        settings = {k: v for k, v in self.settings.items() if k not in _SENTINEL_SETTINGS}
        if address is None:
            host, path = "".join(map(str, self.addresses)), self.path
        else:
            host, path = str(address), ""
        query = urlencode(settings, safe="/")
        return f"{self.scheme}://{self.credentials}{host}{path}?{query}".removesuffix("?")

    def of_sentinel(self, address: Address) -> str:
        """Sentinels share the TLS settings, but have a user and a password of their own."""
        user, password = (quote(self.settings.get(name, ""), "") for name in _SENTINEL_SETTINGS)
        tls = {name: value for name, value in self.settings.items() if name.startswith("ssl_")}
        credentials = f"{user}:{password}@" if password else ""
        return replace(self, credentials=credentials, settings=tls).of_node(address)


def _address(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.port == 0:
        raise ValueError
    return Address(parts.hostname, parts.port or default_port)
