"""`clueless coach`: one seat's game, turn by turn."""

from typing import TYPE_CHECKING, Annotated

import typer

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.replays import find_replay
from clueless_client.commands.shared.running import (
    AsJson,
    reporting_errors,
    run,
    say_message,
    with_connect_options,
)
from clueless_client.connection.options import ConnectOptions
from clueless_client.presenter.text import listed
from clueless_client.problem import Problem

if TYPE_CHECKING:
    from clueless.v1.view_pb2 import Replay


@with_connect_options
def coach(
    options: ConnectOptions,
    game: flags.FinishedGame = None,
    seat: Annotated[
        str,
        typer.Option(
            metavar="NAME", show_default=False, help="A character or a player. Left out, you."
        ),
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Go through a finished game: what you could have deduced, asked and kept back."""
    from rich.console import Console

    import clueless.coach
    from clueless_client.presenter.coaching import coaching_page, read_seat

    replay = run(find_replay(options, game))
    with reporting_errors():
        chosen = read_seat(seat, replay) if seat else _own_seat(options, replay)
        coaching = clueless.coach.coach(replay, chosen)
    if as_json:
        say_message(coaching)
    else:
        Console().print(coaching_page(coaching, replay))


def _own_seat(options: ConnectOptions, replay: "Replay") -> str:
    from clueless_client.connection.profile import Profile, same_name

    saved = Profile(options.profile).read()
    mine = {guest.player_id for server in saved.servers.values() for guest in server.guests}
    people = [member for member in replay.table.members if not member.bot]
    known = [member for member in people if member.player_id in mine]
    named = [member for member in known if same_name(member.name, options.name or saved.name)]
    if len(seats := {member.character for member in named or known or people}) == 1:
        return seats.pop()
    choices = listed((hand.seat for hand in replay.deal.hands), "or")
    raise Problem(f"Say whom to coach, with --seat and one of {choices}.")
