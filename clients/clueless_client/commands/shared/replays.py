"""Gets a finished game from its server or from an exported file."""

from pathlib import Path
from typing import TYPE_CHECKING

from clueless_client.commands.shared.running import notify
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless.v1.view_pb2 import Replay


async def find_replay(options: ConnectOptions, code_or_file: str) -> "Replay":
    from clueless_client.commands.shared.replay_file import read_replay
    from clueless_client.connection.choosing import normalise_code

    code = normalise_code(code_or_file)
    if len(code) == 6 and code.isalnum() and not Path(code_or_file).is_file():
        return await fetch_replay(options, code)
    return read_replay(Path(code_or_file))


async def fetch_replay(options: ConnectOptions, code: str) -> "Replay":
    from clueless_client.connection.choosing import with_saved_game
    from clueless_client.connection.connecting import connect

    async with connect(with_saved_game(options, code), notify) as session:
        return await session.client.get_replay(code)
