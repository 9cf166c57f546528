"""A signed-in client, and the game that a command wants to open with one."""

import shlex
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from clueless.refusal import Refused
from clueless.v1.service_pb2 import Player
from clueless_client.connection.choosing import TLS_PREFIX, name_in_use
from clueless_client.connection.options import ALONE, ConnectOptions, Hosting
from clueless_client.connection.private_server import PrivateServer
from clueless_client.connection.profile import KnownGame, Profile, Sharing, same_name
from clueless_client.library.address import Address
from clueless_client.library.client import Client

ASK_THE_HOST = "If a friend hosts the game, ask them to run `clueless resume`."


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
    # The profile keeps the player and their games under this name, whatever the server calls them.
    name: str = ""
    # This is where friends open the server's web page, once `find_page` has found one.
    page: str = ""

    def __post_init__(self) -> None:
        self.name = self.name or self.player.name

    def remember(self, code: str, *, over: bool = False, with_friends: bool = False) -> None:
        """Saves a game in the profile, so that later commands can find it by its code alone."""
        with self.profile.edit() as saved:
            known = saved.game(code, self.server, self.name)
            game = known or KnownGame(code=code, server=self.server, name=self.name)
            game.over = over
            if with_friends and self.private and self.private.lan:
                port, advertise = (
                    Address.parse(self.client.address).port,
                    self.private.hosting.advertise,
                )
                # Friends' sign-ins belong to the first address, so only the host can change it.
                if not game.sharing or advertise != game.sharing.advertise:
                    game.sharing = Sharing(port=port, address=self.advertised, advertise=advertise)
            saved.keep_game(game)

    def moved_warning(self, code: str) -> str:
        """Says why friends cannot find a reopened game, if they cannot."""
        game = self.profile.read().game(code, self.server, self.name)
        if not (game and game.sharing and self.private and self.private.lan):
            return ""
        if game.sharing.address != self.advertised:
            return (
                f"Your friends know this game at {game.sharing.address}, and it is now at "
                f"{self.advertised}. They can come back only at the old address."
            )
        return ""

    @property
    def is_loopback(self) -> bool:
        """Says whether the invitation's address works only on this computer."""
        return Address.parse(self.advertised or self.client.address).is_loopback

    async def find_page(self) -> None:
        try:
            info = await self.client.get_server_info()
        except Refused:
            # An older server has neither this call nor a page.
            return
        if info.web_port:
            scheme = "https" if info.tls or self.server.startswith(TLS_PREFIX) else "http"
            host = Address.parse(self.advertised or self.client.address).host
            self.page = info.public_url or f"{scheme}://{Address(host, info.web_port)}"

    def link(self, code: str) -> str:
        """Returns the link that opens a game in a browser, if the server has a page."""
        return f"{self.page}/g/{code}" if self.page else ""

    def invitation(self, code: str, subcommand: str = "join") -> str:
        """Returns the command that a friend runs to join or to watch."""
        return self.command_for_others(subcommand, code)

    def command_for_others(self, *arguments: str) -> str:
        """Returns a command that reaches this server from someone else's computer."""
        words = ["clueless", *arguments, "--server", self.advertised or self.client.address]
        words += ["--tls"] if self.server.startswith(TLS_PREFIX) else []
        words += ["--password", "PASSWORD"] if self.has_password else []
        return shlex.join(words)

    def resume_command(self, code: str) -> str:
        """Returns the command that returns this player to a remembered game."""
        words = ["clueless", "resume", code]
        if not same_name(self.name, name_in_use(None, self.profile.read())):
            words += ["--name", self.name]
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
    hosting: Hosting = ALONE
    # If entering can take long, a front end says this meanwhile, and lets the player give up.
    waiting: str = ""
