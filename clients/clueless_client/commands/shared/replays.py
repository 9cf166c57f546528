"""Gets a finished game from its server or from an exported file."""

from pathlib import Path
from typing import TYPE_CHECKING

from clueless_client.commands.shared.running import notify
from clueless_client.connection.options import ConnectOptions
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless.v1.view_pb2 import Replay


async def find_replay(options: ConnectOptions, code_or_file: str | None) -> "Replay":
    from clueless_client.commands.shared.replay_file import read_replay
    from clueless_client.connection.choosing import normalise_code

    if not code_or_file:
        return await _last_finished(options)
    code = normalise_code(code_or_file)
    if len(code) == 6 and code.isalnum() and not Path(code_or_file).is_file():
        return await fetch_replay(options, code)
    return read_replay(Path(code_or_file))


async def fetch_replay(options: ConnectOptions, code: str | None) -> "Replay":
    """Fetches the game with this code or, without one, the player's last finished game."""
    from clueless_client.connection.choosing import with_saved_game
    from clueless_client.connection.connecting import connect

    if not code:
        return await _last_finished(options)
    async with connect(with_saved_game(options, code), notify) as session:
        return await session.client.get_replay(code)


async def _last_finished(options: ConnectOptions) -> "Replay":
    """Asks the servers that the player has played on, the most recent first."""
    from clueless.refusal import Refused
    from clueless.v1.service_pb2 import Listing
    from clueless_client.connection.choosing import servers_played_on
    from clueless_client.connection.connecting import connect

    *recent, oldest = servers_played_on(options)
    for place in (*recent, oldest):
        try:
            async with connect(place, notify) as session:
                listed = await session.client.list_games(Listing.LISTING_MINE_FINISHED)
                if codes := [each.table.code for each in listed.games]:
                    # The listing goes by when games began. The profile knows which was played last.
                    played = reversed(session.profile.read().games)
                    code = next((each.code for each in played if each.code in codes), codes[0])
                    notify(f"Your last finished game is {code}.")
                    return await session.client.get_replay(code)
        except Refused as refused:
            if place is oldest:
                raise
            notify(str(refused))
    raise Problem("You have no finished game. Give a game's code, or play one: `clueless play`.")
