"""The Python client library, and the `clueless` command."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from clueless.refusal import Refused
    from clueless_client.library.bots import play_bot
    from clueless_client.library.client import Client
    from clueless_client.library.stream import GameStream

__all__ = ["Client", "GameStream", "Refused", "play_bot"]

_MODULES = {
    "Client": "clueless_client.library.client",
    "GameStream": "clueless_client.library.stream",
    "Refused": "clueless.refusal",
    "play_bot": "clueless_client.library.bots",
}

if not TYPE_CHECKING:
    # Loaded on first use, so that `clueless --help` does not wait for gRPC.
    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)
