"""What an operator chooses, as the gateway and its actors receive it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import NamedTuple

from clueless.table.schedule import Retention
from clueless.v1.edition_pb2 import Edition

DEFAULT_PORT = 7351
DEFAULT_WEB_PORT = 7350
RAY_NAMESPACE = "clueless"


class StartupError(Exception):
    """The server cannot start. The message is the one line that the operator sees."""


class Placement(StrEnum):
    AUTO = "auto"
    DEDICATED = "dedicated"
    SHARED = "shared"


class Ports(NamedTuple):
    """The ports that a gateway has bound."""

    grpc: int
    web: int | None


@dataclass(frozen=True, kw_only=True)
class ActorSettings:
    redis_url: str = field(repr=False)
    # A move is refused unless this many of its primary's replicas have it.
    min_replicas: int = 0
    retention: Retention = field(default_factory=Retention)
    unload_after: float = 300.0
    json_logs: bool = False
    # Games from before this time are held until their people are back. With 0, none is.
    hold_before_ms: int = 0


@dataclass(frozen=True, kw_only=True)
class GatewaySettings:
    actors: ActorSettings
    editions: Mapping[str, Edition]
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    # None turns the web listener off.
    web_port: int | None = DEFAULT_WEB_PORT
    # The operator did not ask for that port, so any free one will do if it is taken.
    web_port_may_change: bool = True
    # Invitations use this address for the page. It has no final slash.
    public_url: str = ""
    # Several gateway processes on one machine listen on the same port.
    share_port: bool = False
    # No other gateway or actor can be using this Redis, so any lease found in it is stale.
    exclusive_redis: bool = False
    placement: Placement = Placement.AUTO
    actors_per_core: int = 4
    # Games are gathered on the workers that they need, and at least this many. None uses all.
    min_workers: int | None = None
    keep_guests: float = 365 * 86_400.0
    quick_match_wait: float = 15.0
    rate_limits: bool = True
    # One address may store this many bytes a day.
    address_quota: int = 100 * 2**20
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    tls_cert: Path | None = None
    tls_key: Path | None = None
    password: str = field(default="", repr=False)
    admin_token: str = field(default="", repr=False)
    # Serves /metrics, /readyz and /livez over HTTP, on the same host.
    metrics_port: int | None = None
