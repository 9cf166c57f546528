"""`clueless review`: what everyone held, and who could have known what when."""

from typing import TYPE_CHECKING

from clueless_client.commands.shared import flags
from clueless_client.commands.shared.replays import find_replay
from clueless_client.commands.shared.running import AsJson, run, say_json, with_connect_options
from clueless_client.connection.options import ConnectOptions

if TYPE_CHECKING:
    from clueless.detective import Review


@with_connect_options
def review(
    options: ConnectOptions,
    game: flags.FinishedGame = None,
    as_json: AsJson = False,
) -> None:
    """Show a finished game's hands, and when each seat could first have been sure."""
    from rich.console import Console

    from clueless import detective
    from clueless_client.presenter.review_chart import ReviewChart

    reviewed = detective.review(run(find_replay(options, game)))
    if as_json:
        say_json(_as_json(reviewed))
    else:
        Console().print(ReviewChart(reviewed))


def _as_json(reviewed: "Review") -> dict[str, object]:
    replay, envelope = reviewed.replay, reviewed.replay.deal.envelope
    return {
        "game": replay.table.code,
        "edition": replay.edition.id,
        "winner": replay.position.ending.winner or None,
        "turns": replay.position.turn.number,
        "envelope": [envelope.suspect, envelope.weapon, envelope.room],
        "face_up": list(replay.deal.face_up),
        "face_down": list(replay.deal.face_down),
        "seats": [
            {
                "seat": seat.seat,
                "hand": seat.hand,
                "candidates": seat.candidates,
                "sure_on": seat.sure_on,
                "exact": seat.exact,
            }
            for seat in reviewed.seats
        ],
    }
