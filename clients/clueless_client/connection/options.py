"""The options that say where to connect, and under what name."""

from dataclasses import dataclass, field
from pathlib import Path

# Given as the server, this word means the one that the client starts for the user's own games.
PRIVATE = "private"


@dataclass(frozen=True)
class ConnectOptions:
    """A field that is None is filled in from the profile."""

    server: str | None = None
    name: str | None = None
    profile: str = "default"
    tls: bool | None = None
    ca_file: Path | None = None
    password: str = field(default="", repr=False)


@dataclass(frozen=True, kw_only=True)
class Hosting:
    """How the private server is to run, if a command uses it, and what friends are told."""

    # Friends on the local network can connect.
    lan: bool = False
    # The address to give to friends, if it is not the one that the client would find.
    advertise: str | None = None
    # The server has a web page.
    page: bool = True
    # The page's address behind a tunnel or a proxy.
    public_url: str = ""
    # An edition file that the server offers beside its usual editions.
    edition_file: Path | None = None
    # The code of a game that was open to friends, and is being reopened at its old address.
    reopening: str = ""
    # The gRPC port on the local network, or 0 for the usual one.
    port: int = 0


ALONE = Hosting()
