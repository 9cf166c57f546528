"""Turns an organiser's flags into a league's settings."""

from dataclasses import dataclass

from clueless.v1.league_pb2 import LeagueSettings
from clueless_client.library.client import Client
from clueless_client.presenter.game_options import (
    read_assist,
    read_clock,
    read_edition,
    read_house_rules,
)
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem


@dataclass(frozen=True)
class Changes:
    """A field that is None leaves its setting as it is."""

    edition: str | None = None
    table_size: int | None = None
    clock: str | None = None
    wait: str | None = None
    assist: str | None = None
    house_rules: list[str] | None = None
    rated: bool | None = None
    public: bool | None = None
    deck: bool | None = None
    spectators: bool | None = None

    async def applied_to(self, before: LeagueSettings, client: Client) -> LeagueSettings:
        settings = LeagueSettings()
        settings.CopyFrom(before)
        game = settings.game
        if self.edition is not None:
            game.edition = read_edition(self.edition, await client.list_editions()).id
        if self.table_size is not None:
            settings.table_size = self.table_size
        if self.clock is not None:
            game.clock_seconds = read_clock(self.clock)
        if self.wait is not None:
            settings.wait_seconds = _read_wait(self.wait)
        if self.assist is not None:
            game.assist = read_assist(self.assist)
        if self.house_rules == ["none"]:
            game.ClearField("house_rules")
        elif self.house_rules:
            game.house_rules.CopyFrom(read_house_rules(self.house_rules))
        if self.rated is not None:
            game.rated = self.rated
        if self.public is not None:
            settings.public = self.public
        if self.deck is not None:
            game.no_deck = not self.deck
        if self.spectators is not None:
            game.no_spectators = not self.spectators
        return settings


def _read_wait(typed: str) -> int:
    try:
        seconds = read_clock(typed)
    except Problem:
        seconds = 0
    # The server would read 0 as its default.
    if not seconds:
        raise Problem(f'"{clean(typed)}" is not a time to wait. Write 90s, 3m, 12h or 2d.')
    return seconds
