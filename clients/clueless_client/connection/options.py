"""What someone said about where to connect, and as whom."""

from dataclasses import dataclass, field
from pathlib import Path

# As a server's address: the one that this computer starts for the user's own games.
PRIVATE = "private"


@dataclass(frozen=True)
class ConnectOptions:
    """None leaves a choice to what the profile remembers."""

    server: str | None = None
    name: str | None = None
    profile: str = "default"
    tls: bool | None = None
    ca_file: Path | None = None
    password: str = field(default="", repr=False)
