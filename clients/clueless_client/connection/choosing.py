"""Chooses the server and the name to use, from a command's options and the profile."""

import getpass
from dataclasses import replace

from clueless_client.connection.options import ALONE, PRIVATE, ConnectOptions, Hosting
from clueless_client.connection.profile import KnownGame, Profile, ProfileData, same_name
from clueless_client.library.address import DEFAULT_PORT, Address
from clueless_client.problem import Problem

TLS_PREFIX = "tls://"
PRIVATE_PREFIX = f"{PRIVATE}:"
_DEFAULT_SERVER = f"127.0.0.1:{DEFAULT_PORT}"


def normalise_code(typed: str) -> str:
    return "".join(typed.replace("-", " ").split()).upper()


def needs_name(options: ConnectOptions) -> bool:
    """Says whether this is a first-time player, whom a front end should ask for a name."""
    return not (options.name or Profile(options.profile).read().name)


def options_for(game: KnownGame, options: ConnectOptions) -> ConnectOptions:
    """Returns the options that connect to a saved game's server, under the name used there."""
    server = PRIVATE if game.server.startswith(PRIVATE_PREFIX) else game.server
    return replace(options, server=server, name=options.name or game.name)


def saved_game(options: ConnectOptions, code: str = "") -> KnownGame | None:
    """Finds a game in the profile or, without a code, the latest game."""
    saved = Profile(options.profile).read()
    games = [each for each in saved.games if each.code == normalise_code(code) or not code]
    if options.server == PRIVATE:
        games = [each for each in games if each.server.startswith(PRIVATE_PREFIX)]
    elif options.server:
        return None
    mine = [each for each in games if same_name(each.name, options.name or saved.name)]
    found = mine or (games if code or not options.name else [])
    found = [each for each in found if not each.over] or found
    return found[-1] if found else None


def with_saved_game(options: ConnectOptions, code: str = "") -> ConnectOptions:
    """Fills in the server and name saved for a game or, without a code, for the latest game."""
    game = None if options.server else saved_game(options, code)
    return options_for(game, options) if game else options


def hosting_for(options: ConnectOptions, code: str = "", asked: Hosting = ALONE) -> Hosting:
    """Returns the hosting that reopens a saved game to the friends that it was open to."""
    game = saved_game(replace(options, server=PRIVATE) if asked.lan else options, code)
    if game is None or game.over or game.sharing is None:
        return asked
    advertise = asked.advertise or game.sharing.advertise
    return replace(
        asked, lan=True, advertise=advertise, reopening=game.code, port=game.sharing.port
    )


def servers_played_on(options: ConnectOptions) -> list[ConnectOptions]:
    """Returns options for the server that was named, or else for each that has a saved game."""
    saved = Profile(options.profile).read()
    name = name_in_use(options.name, saved)
    mine = [each for each in reversed(saved.games) if same_name(each.name, name)]
    places = dict.fromkeys(options_for(each, replace(options, name=name)) for each in mine)
    return list(places) if places and not options.server else [options]


def servers_to_ask(options: ConnectOptions) -> list[ConnectOptions]:
    """Returns options for the server that was named, or else for the last and the private one."""
    saved = Profile(options.profile).read()
    if options.server or not any(each.startswith(PRIVATE_PREFIX) for each in saved.servers):
        return [options]
    return [*([options] if saved.last_server else []), replace(options, server=PRIVATE)]


def read_address(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise Problem(str(error)) from None


def server_key(options: ConnectOptions, saved: ProfileData) -> str:
    given = options.server or saved.last_server or _DEFAULT_SERVER
    address = str(read_address(given.removeprefix(TLS_PREFIX)))
    if options.ca_file and options.tls is False:
        raise Problem("--ca-file and --no-tls contradict each other.")
    tls = options.tls
    if tls is None:
        # A server that has used TLS before gets it again, so a forgotten flag exposes no token.
        tls = (
            bool(options.ca_file)
            or given.startswith(TLS_PREFIX)
            or TLS_PREFIX + address in saved.servers
        )
    return TLS_PREFIX + address if tls else address


def name_in_use(given: str | None, saved: ProfileData) -> str:
    try:
        return given or saved.name or getpass.getuser()[:32]
    except (OSError, KeyError):
        return "Player"
