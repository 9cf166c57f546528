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
