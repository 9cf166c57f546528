"""Connects to the chosen server, and signs in to it."""

import asyncio
import ssl
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.service_pb2 import Player
from clueless_client.connection.choosing import (
    PRIVATE_PREFIX,
    TLS_PREFIX,
    name_in_use,
    read_address,
    server_key,
)
from clueless_client.connection.lan import friends_host
from clueless_client.connection.options import ALONE, PRIVATE, ConnectOptions, Hosting
from clueless_client.connection.private_server import PrivateServer, own_data_dir
from clueless_client.connection.profile import (
    Guest,
    KnownServer,
    Profile,
    ProfileData,
)
from clueless_client.connection.session import ASK_THE_HOST, Session
from clueless_client.connection.sign_ins import device_label, saved_sign_ins, sign_in_of
from clueless_client.library.address import Address
from clueless_client.library.client import Client
from clueless_client.library.grpc_connection import GrpcConnection
from clueless_client.problem import Problem

Notify = Callable[[str], None]
_TOKENS_TRIED = 4


class SignedOut(Problem):
    """The server has ended the token of the account that the profile has under a name."""

    def __init__(self, server: str, account: Guest) -> None:
        name = account.known_as or account.name
        super().__init__(
            f"{name} is signed out on this device. Log in with `clueless account login`, or "
            "play as a guest under another --name."
        )
        self.server = server
        self.account = account


@asynccontextmanager
async def connect(
    options: ConnectOptions, notify: Notify, hosting: Hosting = ALONE, *, new_guest: bool = True
) -> AsyncIterator[Session]:
    """Signs in to `options.server`, or else to the last server used.

    `notify` receives any message that the user should see meanwhile. Without `new_guest`, a name
    that has no working token is a Problem.
    """
    profile = Profile(options.profile)
    advertised = str(read_address(hosting.advertise)) if hosting.advertise else ""
    if hosting.lan:
        options = replace(options, server=PRIVATE)
        hosting = _if_on_a_network(hosting, notify)
    async with open_client(options, notify, hosting) as (client, server, private):
        name, player = await _sign_in(client, server, options, notify, new_guest)
        if hosting.lan and private:
            private.keep_page_address()
        if hosting.lan and not advertised:
            advertised = str(Address(friends_host(hosting), Address.parse(client.address).port))
        has_password = bool(options.password) and not private
        yield Session(client, player, profile, server, private, advertised, has_password, name)


def _if_on_a_network(hosting: Hosting, notify: Notify) -> Hosting:
    """Checks that friends could connect. If not, a saved game still opens for its host alone."""
    try:
        friends_host(hosting)
    except Problem:
        if not hosting.reopening:
            raise
        notify("This computer does not seem to be on a network, so your friends cannot come back.")
        return ALONE
    return hosting


@asynccontextmanager
async def open_client(
    options: ConnectOptions, notify: Notify, hosting: Hosting = ALONE
) -> AsyncIterator[tuple[Client, str, PrivateServer | None]]:
    """Connects without signing in.

    It yields the client, the server's key in the profile, and the private server if that was
    chosen.
    """
    saved = Profile(options.profile).read()
    if options.server == PRIVATE:
        private = PrivateServer(own_data_dir(), notify, hosting)
        async with _client_of(private, notify) as client:
            yield client, profile_key(options, saved), private
        return
    server = server_key(options, saved)
    tls = server.startswith(TLS_PREFIX)
    ca_file = options.ca_file or saved.servers.get(server, KnownServer()).ca_file
    if tls and ca_file:
        check_certificate(Path(ca_file))
    address = server.removeprefix(TLS_PREFIX)
    async with Client(address, tls=tls, ca_file=ca_file if tls else None) as client:
        try:
            yield client, server, None
        except Refused as refused:
            if client._connection.reached:
                raise
            has_seat = any(each.server == server and not each.over for each in saved.games)
            advice = f" {ASK_THE_HOST}" if has_seat else ""
            if options.server:
                raise Refused(refused.reason, f"{refused}{advice}") from None
            raise Problem(
                f"{refused}{advice} Name another with --server HOST:PORT, host one with "
                "`clueless host --lan`, or play against bots with `clueless play`."
            ) from None


@asynccontextmanager
async def temporary_server(notify: Notify, hosting: Hosting = ALONE) -> AsyncIterator[Client]:
    """Starts a server whose data is deleted afterwards, and yields a client of it."""
    hosting = replace(hosting, page=False)
    with tempfile.TemporaryDirectory(prefix="clueless-") as folder:
        async with _client_of(PrivateServer(Path(folder), notify, hosting), notify) as client:
            yield client


def profile_key(options: ConnectOptions, saved: ProfileData) -> str:
    """Returns the key under which the profile keeps the server that the options choose."""
    if options.server == PRIVATE:
        return f"{PRIVATE_PREFIX}{own_data_dir()}"
    return server_key(options, saved)


@asynccontextmanager
async def _client_of(private: PrivateServer, notify: Notify) -> AsyncIterator[Client]:
    async def keep_running(connection: GrpcConnection) -> None:
        # If another command started the server and then exits, this one starts a replacement.
        try:
            while True:
                await asyncio.sleep(0.25)
                if (address := await private.ensure()) != connection.address:
                    await connection.move_to(address)
        except Problem as problem:
            notify(str(problem))

    async with AsyncExitStack() as stack:
        stack.push_async_callback(private.close)
        client = await stack.enter_async_context(Client(str(await private.ensure())))
        connection = client._connection
        assert isinstance(connection, GrpcConnection)
        connection.reached = True
        supervisor = asyncio.create_task(keep_running(connection))
        stack.push_async_callback(asyncio.wait, [supervisor])
        stack.callback(supervisor.cancel)
        yield client


def check_certificate(path: Path) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except ssl.SSLError:
        raise Problem(f"{path} holds no certificate in PEM format.") from None
    except OSError as error:
        raise Problem(f"Cannot read the certificate {path}: {error.strerror}.") from None


async def _sign_in(
    client: Client, server: str, options: ConnectOptions, notify: Notify, new_guest: bool
) -> tuple[str, Player]:
    """Returns the player, after the name under which the profile keeps them."""
    profile = Profile(options.profile)
    saved = profile.read()
    name = name_in_use(options.name, saved)
    known = saved_sign_ins(saved, server, name)
    if found := await _try_tokens(client, server, known[:_TOKENS_TRIED]):
        name, player = found
    elif not new_guest:
        raise Problem(
            f"{name} is not signed in at {client.address}. Log in with `clueless account login "
            "NAME`, or make an account with `clueless account register NAME`."
        )
    else:
        if known:
            notify(
                f"The server at {client.address} no longer knows {name}, so you are signing in "
                f"as a new guest. The old identity stays in {profile.path}. If it has become an "
                "account, run `clueless account login`."
            )
        player = await sign_in_as_guest(client, name, options.password)
    with profile.edit() as saved:
        saved.keep_guest(server, sign_in_of(name, player, client.token))
        saved.name = saved.name or options.name or ""
        remember_server(saved, server, options)
    return name, player


def remember_server(saved: ProfileData, server: str, options: ConnectOptions) -> None:
    if not server.startswith(PRIVATE_PREFIX):
        saved.last_server = server
    if options.ca_file:
        saved.servers[server].ca_file = str(options.ca_file.resolve())


async def _try_tokens(
    client: Client, server: str, guests: list[Guest]
) -> tuple[str, Player] | None:
    for guest in guests:
        client.token = guest.token
        try:
            return guest.name, await client.get_player()
        except Refused as refused:
            if refused.reason != Reason.REASON_BAD_TOKEN:
                raise
            if guest.account:
                raise SignedOut(server, guest) from None
    client.token = ""
    return None


async def sign_in_as_guest(client: Client, name: str, password: str) -> Player:
    try:
        return await client.sign_in(name, password=password, device=device_label())
    except Refused as refused:
        if refused.reason == Reason.REASON_BAD_PASSWORD:
            raise Problem(f"{refused} Give it with --password or CLUELESS_PASSWORD.") from None
        raise
