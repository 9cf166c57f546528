"""Saves a sign-in that came from a password or a code, without losing one that was there."""

import platform
from itertools import count

from clueless.text import clean
from clueless.v1.service_pb2 import Player
from clueless_client.connection.choosing import TLS_PREFIX
from clueless_client.connection.profile import Guest, KnownServer, ProfileData, same_name

_MAX_LABEL = 32


def device_label() -> str:
    """Names this computer in its player's list of devices, which nobody else sees."""
    host = clean(platform.node().partition(".")[0]) or platform.system()
    return f"Terminal on {host}"[:_MAX_LABEL]


def saved_sign_ins(saved: ProfileData, server: str, name: str) -> list[Guest]:
    """A server that has switched to TLS still accepts the tokens that it issued before."""
    return saved.guests(server, name) or saved.guests(server.removeprefix(TLS_PREFIX), name)


def sign_in_of(name: str, player: Player, token: str) -> Guest:
    known_as = "" if same_name(name, player.name) else player.name
    return Guest(
        name=name, player_id=player.id, token=token, account=player.account, known_as=known_as
    )


def name_to_save(saved: ProfileData, server: str, player: Player, given: str | None) -> str:
    """Chooses the name under which the profile will keep a player who has just logged in."""
    if given:
        same = (g for g in saved_sign_ins(saved, server, given) if g.player_id == player.id)
        return next((each.name for each in same), given)
    known = (g for each in _entries(saved, server) for g in reversed(each.guests))
    return next((each.name for each in known if each.player_id == player.id), player.name)


def take_name(saved: ProfileData, server: str, new: Guest) -> Guest | None:
    """Saves a sign-in. If its name was another player's, it returns them, under a new name."""
    others = []
    for known in _entries(saved, server):
        named = [each for each in known.guests if same_name(each.name, new.name)]
        others += [each for each in named if each.player_id != new.player_id]
        known.guests = [g for g in known.guests if g not in named or g.player_id != new.player_id]
    if others:
        free = _free_name(saved, server, others[-1])
        for game in saved.games:
            if game.server in _keys(server) and same_name(game.name, new.name):
                game.name = free
        for each in others:
            each.name, each.known_as = free, each.known_as or each.name
    saved.keep_guest(server, new)
    return others[-1] if others else None


def forget(saved: ProfileData, server: str, name: str, player_id: str) -> None:
    """Removes a player's tokens, and the games that were saved under their name."""
    for known in _entries(saved, server):
        known.guests = [each for each in known.guests if each.player_id != player_id]
    saved.games = [
        game
        for game in saved.games
        if game.server not in _keys(server) or not same_name(game.name, name)
    ]


def _keys(server: str) -> list[str]:
    return list(dict.fromkeys((server.removeprefix(TLS_PREFIX), server)))


def _entries(saved: ProfileData, server: str) -> list[KnownServer]:
    return [saved.servers[key] for key in _keys(server) if key in saved.servers]


def _free_name(saved: ProfileData, server: str, player: Guest) -> str:
    taken = [each.name for known in _entries(saved, server) for each in known.guests]
    wanted = player.known_as or player.name
    if any(same_name(wanted, each) for each in taken):
        wanted += " (account)" if player.account else " (guest)"
    names = (f"{wanted} {number}".removesuffix(" 1") for number in count(1))
    return next(name for name in names if not any(same_name(name, each) for each in taken))
