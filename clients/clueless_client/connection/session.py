"""A signed-in client, and the game that a command wants to open with one."""

import shlex
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.v1.service_pb2 import Player
from clueless_client.connection.choosing import TLS_PREFIX, name_in_use
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.private_server import PrivateServer
from clueless_client.connection.profile import KnownGame, Profile, same_name
from clueless_client.library.address import Address
from clueless_client.library.client import Client


@dataclass
class Session:
    """A signed-in client, and what the profile should remember of it."""

    client: Client
    player: Player
    profile: Profile
    # The server's key in the profile.
    server: str
    # Set if the server is the one that keeps the user's own games.
    private: PrivateServer | None = None
    # Where friends reach the server, if not where we do.
    advertised: str = ""
    has_password: bool = False

    def remember(self, code: str, *, over: bool = False) -> None:
        """Notes a game, so that commands find it later by its code alone."""
        with self.profile.edit() as memory:
            name = self.player.name
            memory.keep_game(KnownGame(code=code, server=self.server, name=name, over=over))

    @property
    def only_here(self) -> bool:
        """Whether the invitation's address means nothing on another computer."""
        return Address.parse(self.advertised or self.client.address).is_loopback

    def invitation(self, code: str) -> str:
        """The command that a friend runs to join."""
        words = ["clueless", "join", code, "--server", self.advertised or self.client.address]
        words += ["--tls"] if self.server.startswith(TLS_PREFIX) else []
        words += ["--password", "PASSWORD"] if self.has_password else []
        return shlex.join(words)

    def way_back(self, code: str) -> str:
        """The command that returns this player to a remembered game."""
        words = ["clueless", "resume", code]
        if not same_name(self.player.name, name_in_use(None, self.profile.read())):
            words += ["--name", self.player.name]
        if self.profile.path.stem != ConnectOptions.profile:
            words += ["--profile", self.profile.path.stem]
        words += ["--lan"] if self.private and self.private.lan else []
        return shlex.join(words)


@dataclass(frozen=True)
class Visit:
    """What a command asks of a front end: to connect, enter a game and show its table."""

    options: ConnectOptions
    # Creates, joins or finds the game, and returns its code. It may raise Refused or Problem.
    arrive: Callable[[Session], Awaitable[str]]
    lan: bool = False
    advertise: str | None = None
