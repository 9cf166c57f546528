"""From a command's options to a signed-in client."""

import asyncio
import getpass
import shlex
import ssl
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import Player
from clueless_client.library.address import DEFAULT_PORT, Address
from clueless_client.library.client import Client
from clueless_client.options import PRIVATE, ConnectOptions
from clueless_client.private_server import PrivateServer, own_data_dir
from clueless_client.problem import Problem
from clueless_client.profile import Guest, KnownGame, KnownServer, Memory, Profile, same_name

Notice = Callable[[str], None]

_TLS = "tls://"
_PRIVATE = f"{PRIVATE}:"
_DEFAULT_SERVER = f"127.0.0.1:{DEFAULT_PORT}"
_TOKENS_TRIED = 4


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
        words += ["--tls"] if self.server.startswith(_TLS) else []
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


def tidy_code(typed: str) -> str:
    return "".join(typed.replace("-", " ").split()).upper()


def needs_name(options: ConnectOptions) -> bool:
    """Whether this is a first-time player, whom a front end should ask for a name."""
    return not (options.name or Profile(options.profile).read().name)


def options_for(game: KnownGame, options: ConnectOptions) -> ConnectOptions:
    """The options that lead back to a remembered game."""
    server = PRIVATE if game.server.startswith(_PRIVATE) else game.server
    return replace(options, server=server, name=options.name or game.name)


def locate(options: ConnectOptions, code: str = "") -> ConnectOptions:
    """Fills in the server and name of a remembered game or, without a code, of the latest one."""
    if options.server:
        return options
    memory = Profile(options.profile).read()
    games = [each for each in memory.games if each.code == tidy_code(code) or not code]
    mine = [each for each in games if same_name(each.name, options.name or memory.name)]
    found = mine or (games if code or not options.name else [])
    found = [each for each in found if not each.over] or found
    return options_for(found[-1], options) if found else options


def places(options: ConnectOptions) -> list[ConnectOptions]:
    """Where someone's games are: the server named, or else the last one and the private one."""
    memory = Profile(options.profile).read()
    if options.server or not any(each.startswith(_PRIVATE) for each in memory.servers):
        return [options]
    return [*([options] if memory.last_server else []), replace(options, server=PRIVATE)]


@asynccontextmanager
async def connect(
    options: ConnectOptions, notice: Notice, *, lan: bool = False, advertise: str | None = None
) -> AsyncIterator[Session]:
    """Signs in to `options.server`, or else the last one. `notice` gets lines worth showing."""
    profile = Profile(options.profile)
    advertised = str(read_address(advertise)) if advertise else ""
    host = ""
    if lan:
        from clueless_client.lan import lan_host

        options = replace(options, server=PRIVATE)
        host = "" if advertised else lan_host()
    async with reach(options, notice, lan=lan) as (client, server, private):
        player = await _sign_in(client, profile, server, options, notice)
        if host:
            advertised = str(Address(host, Address.parse(client.address).port))
        has_password = bool(options.password) and not private
        yield Session(client, player, profile, server, private, advertised, has_password)


@asynccontextmanager
async def reach(
    options: ConnectOptions, notice: Notice, *, lan: bool = False
) -> AsyncIterator[tuple[Client, str, PrivateServer | None]]:
    """A client that has not signed in, the server's key in the profile, and the server if ours."""
    memory = Profile(options.profile).read()
    if options.server == PRIVATE:
        private = PrivateServer(own_data_dir(), notice, lan=lan)
        async with _served_by(private, notice) as client:
            yield client, f"{_PRIVATE}{private.data_dir}", private
        return
    server = _server_key(options, memory)
    tls = server.startswith(_TLS)
    ca_file = options.ca_file or memory.servers.get(server, KnownServer()).ca_file
    if tls and ca_file:
        _check_certificate(Path(ca_file))
    address = server.removeprefix(_TLS)
    async with Client(address, tls=tls, ca_file=ca_file if tls else None) as client:
        try:
            yield client, server, None
        except Refused as refused:
            if options.server or client._connection.reached:
                raise
            raise Problem(
                f"{refused} Name another with --server HOST:PORT, host one with "
                "`clueless host --lan`, or play against bots with `clueless play`."
            ) from None


@asynccontextmanager
async def temporary_server(notice: Notice) -> AsyncIterator[Client]:
    """A client of a new server, which keeps nothing afterwards."""
    with tempfile.TemporaryDirectory(prefix="clueless-") as folder:
        async with _served_by(PrivateServer(Path(folder), notice), notice) as client:
            yield client


def read_address(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise Problem(str(error)) from None


@asynccontextmanager
async def _served_by(private: PrivateServer, notice: Notice) -> AsyncIterator[Client]:
    async def keep_running() -> None:
        # The command whose server we borrowed may leave; then we start our own.
        try:
            while True:
                await asyncio.sleep(0.25)
                if (address := await private.ensure()) != connection.address:
                    await connection.move_to(address)
        except Problem as problem:
            notice(str(problem))

    async with AsyncExitStack() as stack:
        stack.push_async_callback(private.stop)
        client = await stack.enter_async_context(Client(str(await private.ensure())))
        connection = client._connection
        connection.reached = True
        keeper = asyncio.create_task(keep_running())
        stack.push_async_callback(asyncio.wait, [keeper])
        stack.callback(keeper.cancel)
        yield client


def _server_key(options: ConnectOptions, memory: Memory) -> str:
    given = options.server or memory.last_server or _DEFAULT_SERVER
    address = str(read_address(given.removeprefix(_TLS)))
    if options.ca_file and options.tls is False:
        raise Problem("--ca-file and --no-tls contradict each other.")
    tls = options.tls
    if tls is None:
        # A server that has used TLS is never spoken to in the clear by oversight.
        tls = bool(options.ca_file) or given.startswith(_TLS) or _TLS + address in memory.servers
    return _TLS + address if tls else address


def _check_certificate(path: Path) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except ssl.SSLError:
        raise Problem(f"{path} holds no certificate in PEM format.") from None
    except OSError as error:
        raise Problem(f"Cannot read the certificate {path}: {error.strerror}.") from None


async def _sign_in(
    client: Client, profile: Profile, server: str, options: ConnectOptions, notice: Notice
) -> Player:
    memory = profile.read()
    name = name_in_use(options.name, memory)
    # A server that has taken up TLS is still the server that issued the token.
    known = memory.guests(server, name) or memory.guests(server.removeprefix(_TLS), name)
    player = await _recognise(client, known[:_TOKENS_TRIED])
    if player is None:
        if known:
            notice(
                f"The server at {client.address} no longer knows {name}, so you are signing in "
                f"as a new guest. The old identity stays in {profile.path}."
            )
        player = await become_guest(client, name, options.password)
    with profile.edit() as memory:
        memory.keep_guest(server, Guest(name=name, player_id=player.id, token=client.token))
        memory.name = memory.name or options.name or ""
        if not server.startswith(_PRIVATE):
            memory.last_server = server
        if options.ca_file:
            memory.servers[server].ca_file = str(options.ca_file.resolve())
    return player


async def _recognise(client: Client, guests: list[Guest]) -> Player | None:
    for guest in guests:
        client.token = guest.token
        try:
            return await client.get_player()
        except Refused as refused:
            if refused.reason != Reason.REASON_BAD_TOKEN:
                raise
    client.token = ""
    return None


async def become_guest(client: Client, name: str, password: str) -> Player:
    try:
        return await client.sign_in(name, password=password)
    except Refused as refused:
        if refused.reason == Reason.REASON_BAD_PASSWORD:
            raise Problem(f"{refused} Give it with --password or CLUELESS_PASSWORD.") from None
        raise


def name_in_use(given: str | None, memory: Memory) -> str:
    try:
        return given or memory.name or getpass.getuser()[:32]
    except (OSError, KeyError):
        return "Player"
