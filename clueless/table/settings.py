"""Checks the settings that a host chooses."""

from typing import TYPE_CHECKING

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_BAD_REQUEST
from clueless.v1.table_pb2 import ASSIST_SEEN, Assist, Settings

# A client imports this module through `permissions`, and should not have to load the engine.
if TYPE_CHECKING:
    from clueless.rules import Rulebook

DEFAULT_CLOCK_SECONDS = 180
# The players never agreed to a clock that is set in play, so it must leave them time to move.
MIN_CLOCK_SECONDS_IN_PLAY = 10
MAX_CLOCK_SECONDS = 7 * 86_400
DEFAULT_BOT_PAUSE_MS = 1000
MAX_BOT_PAUSE_MS = 60_000


def read_settings(book: "Rulebook", chosen: Settings) -> Settings:
    """Checks the host's choices, and returns them with the defaults filled in."""
    if chosen.teams and not book.edition.mechanisms.teams:
        raise Refused(REASON_BAD_REQUEST, f"{book.edition.title} has no team play.")
    _check_longest_clock(chosen.clock_seconds)
    if chosen.rated:
        check_competitive(chosen, "A rated game")
    if chosen.bot_pause_ms > MAX_BOT_PAUSE_MS:
        raise Refused(REASON_BAD_REQUEST, "A bot's pause can be at most a minute.")
    if chosen.assist not in Assist.values():
        raise Refused(REASON_BAD_REQUEST, "The notepad's help is manual, seen, record or full.")
    settings = Settings()
    settings.CopyFrom(chosen)
    settings.edition = book.edition.id
    settings.assist = chosen.assist or ASSIST_SEEN
    if not chosen.HasField("bot_pause_ms"):
        settings.bot_pause_ms = DEFAULT_BOT_PAUSE_MS
    return settings


def check_competitive(chosen: Settings, what: str) -> None:
    """Without a clock, whoever is losing could stall for ever."""
    if chosen.teams:
        raise Refused(REASON_BAD_REQUEST, f"{what} has no teams.")
    if chosen.HasField("clock_seconds") and chosen.clock_seconds < MIN_CLOCK_SECONDS_IN_PLAY:
        message = f"{what} needs a clock of at least {MIN_CLOCK_SECONDS_IN_PLAY} seconds a turn."
        raise Refused(REASON_BAD_REQUEST, message)


def read_clock_in_play(seconds: int) -> int:
    _check_longest_clock(seconds)
    if 0 < seconds < MIN_CLOCK_SECONDS_IN_PLAY:
        message = f"A clock set during play must be at least {MIN_CLOCK_SECONDS_IN_PLAY} seconds."
        raise Refused(REASON_BAD_REQUEST, message)
    return seconds


def _check_longest_clock(seconds: int) -> None:
    if seconds > MAX_CLOCK_SECONDS:
        raise Refused(REASON_BAD_REQUEST, "A turn clock can be at most seven days.")


def clock_seconds(settings: Settings, people: int) -> int:
    if settings.HasField("clock_seconds"):
        return settings.clock_seconds
    return DEFAULT_CLOCK_SECONDS if people > 1 else 0
