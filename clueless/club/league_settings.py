"""Checks the names and the settings that an organiser chooses."""

from clueless.club.seating import MAX_SEATS, MIN_SEATS
from clueless.refusal import Refused
from clueless.rules import Rulebook
from clueless.table.settings import MAX_CLOCK_SECONDS, check_competitive, read_settings
from clueless.table.text import read_line
from clueless.v1.league_pb2 import LeagueSettings
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST

MAX_TITLE = 60
USUAL_TABLE = 4
USUAL_WAIT_SECONDS = 180
MIN_WAIT_SECONDS = 10


def read_title(text: str) -> str:
    return read_line(text, "A name", MAX_TITLE)


def largest_table(book: Rulebook) -> int:
    return min(book.max_seats, MAX_SEATS)


def read_league_settings(book: Rulebook, chosen: LeagueSettings) -> LeagueSettings:
    """Returns the organiser's choices with the defaults filled in."""
    check_competitive(chosen.game, "A league's game")
    most = largest_table(book)
    if most < MIN_SEATS:
        raise Refused(REASON_BAD_REQUEST, f"{book.edition.title} seats too few for a league.")
    settings = LeagueSettings(
        game=read_settings(book, chosen.game),
        table_size=chosen.table_size or min(USUAL_TABLE, most),
        public=chosen.public,
        wait_seconds=chosen.wait_seconds or USUAL_WAIT_SECONDS,
    )
    settings.game.private = not chosen.public
    if not MIN_SEATS <= settings.table_size <= most:
        raise Refused(REASON_BAD_REQUEST, f"A table seats from {MIN_SEATS} to {most}.")
    if not MIN_WAIT_SECONDS <= settings.wait_seconds <= MAX_CLOCK_SECONDS:
        message = f"A table waits for its players from {MIN_WAIT_SECONDS} seconds to seven days."
        raise Refused(REASON_BAD_REQUEST, message)
    return settings
