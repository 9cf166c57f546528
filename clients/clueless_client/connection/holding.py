"""Keeps friends' games paused while the private server runs for some other purpose.

The server runs every saved game's turn clock. Without this, an evening against bots would use up
the turns of friends who cannot even connect, and bots would finish their game.
"""

import contextlib

from clueless.refusal import Refused
from clueless.v1.table_pb2 import Stage
from clueless_client.connection.profile import KnownGame, Profile
from clueless_client.library.client import Client
from clueless_client.problem import Problem


async def hold_shared_games(client: Client, server: str, *, but: str) -> None:
    """Pauses each game on a server that has just started, if the game is open to friends."""
    # Every profile of this user shares the one private server.
    for profile in Profile.all():
        with contextlib.suppress(Problem):
            saved = profile.read()
            for game in saved.games:
                if game.server == server and game.sharing and not game.over and game.code != but:
                    for guest in saved.guests(server, game.name)[:1]:
                        await _hold(client.guest(guest.token), profile, game)


async def release_game(client: Client, profile: Profile, game: KnownGame) -> None:
    """Lets a game go on if it was held. One that its host paused stays paused."""
    if game.sharing and game.sharing.held:
        with contextlib.suppress(Refused):
            await client.pause_game(game.code, paused=False)
            _note(profile, game, held=False)


async def _hold(client: Client, profile: Profile, game: KnownGame) -> None:
    # The game may have expired, or have another host.
    with contextlib.suppress(Refused):
        table = (await client.get_view(game.code)).view.table
        if table.stage == Stage.STAGE_PLAYING and table.clock_seconds and not table.paused:
            await client.pause_game(game.code)
            _note(profile, game, held=True)


def _note(profile: Profile, game: KnownGame, *, held: bool) -> None:
    with profile.edit() as saved:
        if (known := saved.game(game.code, game.server, game.name)) and known.sharing:
            known.sharing.held = held
