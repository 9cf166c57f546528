"""Choosing the server and the name to use, from a command's options and the profile."""

import getpass
from dataclasses import replace

from clueless_client.connection.options import PRIVATE, ConnectOptions
from clueless_client.connection.profile import KnownGame, Memory, Profile, same_name
from clueless_client.library.address import DEFAULT_PORT, Address
from clueless_client.problem import Problem

TLS_PREFIX = "tls://"
PRIVATE_PREFIX = f"{PRIVATE}:"
_DEFAULT_SERVER = f"127.0.0.1:{DEFAULT_PORT}"


def tidy_code(typed: str) -> str:
    return "".join(typed.replace("-", " ").split()).upper()


def needs_name(options: ConnectOptions) -> bool:
    """Whether this is a first-time player, whom a front end should ask for a name."""
    return not (options.name or Profile(options.profile).read().name)


def options_for(game: KnownGame, options: ConnectOptions) -> ConnectOptions:
    """The options that lead back to a remembered game."""
    server = PRIVATE if game.server.startswith(PRIVATE_PREFIX) else game.server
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
    if options.server or not any(each.startswith(PRIVATE_PREFIX) for each in memory.servers):
        return [options]
    return [*([options] if memory.last_server else []), replace(options, server=PRIVATE)]


def read_address(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise Problem(str(error)) from None


def server_key(options: ConnectOptions, memory: Memory) -> str:
    given = options.server or memory.last_server or _DEFAULT_SERVER
    address = str(read_address(given.removeprefix(TLS_PREFIX)))
    if options.ca_file and options.tls is False:
        raise Problem("--ca-file and --no-tls contradict each other.")
    tls = options.tls
    if tls is None:
        # A server that has used TLS is never spoken to in the clear by oversight.
        tls = (
            bool(options.ca_file)
            or given.startswith(TLS_PREFIX)
            or TLS_PREFIX + address in memory.servers
        )
    return TLS_PREFIX + address if tls else address


def name_in_use(given: str | None, memory: Memory) -> str:
    try:
        return given or memory.name or getpass.getuser()[:32]
    except (OSError, KeyError):
        return "Player"
