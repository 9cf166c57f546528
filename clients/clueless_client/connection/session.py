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
    """A client that has signed in, with the facts about it that the profile stores."""

    client: Client
    player: Player
    profile: Profile
    # The server's key in the profile.
    server: str
    # This is set if the server is the private one, which keeps the user's own games.
    private: PrivateServer | None = None
    # This is the address to give to friends, if it differs from the client's own.
    advertised: str = ""
    has_password: bool = False

    def remember(self, code: str, *, over: bool = False) -> None:
        """Saves a game in the profile, so that later commands can find it by its code alone."""
        with self.profile.edit() as saved:
            name = self.player.name
            saved.keep_game(KnownGame(code=code, server=self.server, name=name, over=over))

    @property
    def is_loopback(self) -> bool:
        """Says whether the invitation's address works only on this computer."""
        return Address.parse(self.advertised or self.client.address).is_loopback

    def invitation(self, code: str, subcommand: str = "join") -> str:
        """Returns the command that a friend runs to join or to watch."""
        words = ["clueless", subcommand, code, "--server", self.advertised or self.client.address]
        words += ["--tls"] if self.server.startswith(TLS_PREFIX) else []
        words += ["--password", "PASSWORD"] if self.has_password else []
        return shlex.join(words)

    def resume_command(self, code: str) -> str:
        """Returns the command that returns this player to a remembered game."""
        words = ["clueless", "resume", code]
        if not same_name(self.player.name, name_in_use(None, self.profile.read())):
            words += ["--name", self.player.name]
        if self.profile.path.stem != ConnectOptions.profile:
            words += ["--profile", self.profile.path.stem]
        words += ["--lan"] if self.private and self.private.lan else []
        return shlex.join(words)


@dataclass(frozen=True)
class GameRequest:
    """What a command asks of a front end: to connect, enter a game and show its table."""

    options: ConnectOptions
    # Creates, joins or finds the game, and returns its code. It may raise Refused or Problem.
    enter_game: Callable[[Session], Awaitable[str]]
    lan: bool = False
    advertise: str | None = None
