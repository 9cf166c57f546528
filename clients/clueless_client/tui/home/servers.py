"""The servers whose games Home lists, with their latest answers."""

import asyncio
import shlex
from dataclasses import dataclass, field, replace
from itertools import pairwise

from clueless.editions import builtin
from clueless.refusal import Refused
from clueless.v1.edition_pb2 import Edition
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import ListedGame, Listing
from clueless_client.connection.choosing import name_in_use, read_address, servers_to_ask
from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import Session
from clueless_client.problem import Problem
from clueless_client.tui.home.sessions import Sessions

LISTINGS = {
    Listing.LISTING_MINE: "Your games",
    Listing.LISTING_OPEN: "Open games",
    Listing.LISTING_RUNNING: "Being played",
    Listing.LISTING_MINE_FINISHED: "Your finished games",
}
_TIMEOUT_SECONDS = 5


@dataclass
class Server:
    options: ConnectOptions
    # The session is set only while the server is answering.
    session: Session | None = None
    error: str = ""
    # A server that has banned the player is not asked again.
    banned: bool = False
    editions: list[Edition] = field(default_factory=list)
    games: dict[Listing.ValueType, list[ListedGame]] = field(default_factory=dict)


class Servers:
    def __init__(self, options: ConnectOptions, sessions: Sessions) -> None:
        saved = Profile(options.profile).read()
        self.name = name_in_use(options.name, saved)
        self._sessions = sessions
        self._given = options
        # The shared server is the one on which the player meets other people.
        self.shared = Server(replace(options, server=options.server or saved.last_server or None))
        self.own = Server(replace(options, server=PRIVATE))
        # As with `clueless play`, games against bots use the private server unless one was named.
        self.for_bots = self.shared if options.server else self.own
        # A pasted link names its own server.
        self.for_links = ConnectOptions(profile=options.profile)
        # These are the values that the player last chose for a game against bots.
        self.last_choices: dict[str, str] = {}

    def in_use(self) -> list[Server]:
        """Lists the servers to show. The private one is started only if the player has used it."""
        has_own = len(where := servers_to_ask(self._given)) > 1 or where[0].server == PRIVATE
        return [self.shared, self.own] if has_own and not self._given.server else [self.shared]

    def editions(self, server: Server) -> list[Edition]:
        return server.editions or list(builtin().values())

    async def change_to(self, address: str, password: str, *, tls: bool = False) -> Session:
        """Signs in to another server and, if that succeeds, makes it the shared one."""
        if address.removeprefix("tls://") != self.address or password or not self.shared.session:
            read_address(address.removeprefix("tls://"))
            same = address == self._given.server
            options = (
                self._given
                if same
                else ConnectOptions(address, self._given.name, self._given.profile)
            )
            options = replace(
                options, password=password or options.password, tls=tls or options.tls
            )
            self.shared = Server(options, await self._sessions.open(options))
        assert self.shared.session
        return self.shared.session

    @property
    def address(self) -> str:
        session = self.shared.session
        return session.client.address if session else self.shared.options.server or ""

    async def refresh(self, server: Server) -> None:
        # The client never signs in to a default server that the player has not chosen.
        if not server.options.server or server.banned:
            return
        session = None
        try:
            session = await self._sessions.open(server.options)
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                server.editions = server.editions or await session.client.list_editions()
                server.games = {
                    listing: list((await session.client.list_games(listing)).games)
                    for listing in LISTINGS
                }
            server.session, server.error = session, ""
        except (Refused, Problem, TimeoutError) as error:
            server.session, server.games = None, {}
            server.error = str(error) or "The server is not answering."
            reason = error.reason if isinstance(error, Refused) else None
            server.banned = reason == Reason.REASON_BANNED
            if session and reason == Reason.REASON_BAD_TOKEN:
                await self._sessions.forget(session)


def read_invitation(typed: str) -> tuple[str, str, bool]:
    """Reads a code or a whole `clueless join` command as a code, a server and a TLS flag."""
    try:
        words = shlex.split(typed)
    except ValueError:
        words = typed.split()
    if words[:1] != ["clueless"] or len(words) < 3:
        return typed, "", False
    after = dict(pairwise(words))
    return words[2], after.get("--server", ""), "--tls" in words
