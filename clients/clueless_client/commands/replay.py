"""`clueless replay`: steps through a finished game."""

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.replays import find_replay
from clueless_client.commands.shared.running import run, with_connect_options
from clueless_client.connection.options import ConnectOptions


@with_connect_options
def replay(
    options: ConnectOptions,
    game: flags.FinishedGame = None,
    plain: flags.Plain = False,
) -> None:
    """Step through a finished game, with all cards visible."""
    from clueless_client.commands.shared.front_end import show_replay

    show_replay(run(find_replay(options, game)), plain=plain)
