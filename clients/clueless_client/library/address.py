"""Where a server listens, as people write it."""

import ipaddress
import re
from typing import NamedTuple

DEFAULT_PORT = 7351

_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?"
)


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Reads HOST or HOST:PORT, and raises ValueError for anything else."""
        found = _HOST_AND_PORT.fullmatch(text.strip().lower())
        if not found or not 0 < (port := int(found["port"] or DEFAULT_PORT)) < 65536:
            raise ValueError(
                f"{text!r} is not a server's address. "
                f"Write HOST:PORT, such as 192.168.1.20:{DEFAULT_PORT}."
            )
        return cls(found["v6"] or found["host"], port)

    @property
    def is_loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
