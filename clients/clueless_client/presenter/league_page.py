"""Puts a league into words and columns."""

from collections.abc import Sequence

from clueless.editions.house_rules import HOUSE_RULES, rules_in
from clueless.table.settings import clock_seconds
from clueless.v1 import league_pb2 as pb
from clueless.v1.record_pb2 import FINISH_LOST, Placing
from clueless_client.presenter.columns import columns
from clueless_client.presenter.records import FINISHES
from clueless_client.presenter.text import clean, duration, listed
from clueless_client.presenter.wording import assist_name

_STATES = {
    pb.TABLE_STATE_OPEN: "under way",
    pb.TABLE_STATE_FINISHED: "finished",
    pb.TABLE_STATE_VOID: "void",
}


def title(league: pb.League) -> str:
    return clean(f"{league.name}: {league.season.name}" if league.season.name else league.name)


def settings_in_words(settings: pb.LeagueSettings) -> str:
    game = settings.game
    house_rules = [name for name, rule in HOUSE_RULES.items() if rule in rules_in(game.house_rules)]
    parts = {
        clean(game.edition): True,
        "rated": game.rated,
        f"house rules: {', '.join(house_rules)}": house_rules,
        "no deck": game.no_deck,
        f"tables of {settings.table_size}": True,
        f"{duration(clock_seconds(game, settings.table_size))} a turn": True,
        f"a table waits {duration(settings.wait_seconds)}": True,
        f"notepad help: {assist_name(game.assist)}": True,
        "public" if settings.public else "private": True,
        "no spectators": game.no_spectators,
    }
    return "; ".join(part for part, holds in parts.items() if holds)


def standings(league: pb.League, me: str) -> list[str]:
    if not league.standings:
        return ["There are no standings yet."]
    rows: list[Sequence[object]] = [
        ("Rank", "Player", "Points", "Wins", "Games", "Opponents", "Missed")
    ]
    for each in league.standings:
        name = each.person.name + (" (you)" if each.person.id == me else "")
        counts = (each.points, each.wins, each.games, each.opponents_points, each.missed)
        rows.append((each.rank, name, *counts))
    return columns(rows, right=(0, 2, 3, 4, 5, 6))


def round_lines(season: pb.Season, number: int) -> list[str]:
    rows = [
        (table.code or "(new)", _STATES.get(table.state, ""), ", ".join(map(_seat, table.seats)))
        for table in season.rounds[number - 1].tables
    ]
    return [f"Round {number}", *(f"  {line}" for line in columns(rows))]


def checked_in(league: pb.League) -> str:
    names = [clean(each.person.name) for each in league.members if each.present]
    who = f": {listed(names)}" if names else ""
    return f"Checked in, {len(names)} of {len(league.members)}{who}."


def progress(league: pb.League, me: str) -> str:
    """Returns the part of a league that changes in the course of an evening."""
    lines = standings(league, me)
    if rounds := len(league.season.rounds):
        lines += ["", *round_lines(league.season, rounds)]
    return "\n".join([*lines, "", checked_in(league)])


def _seat(seat: Placing) -> str:
    finish = "" if seat.finish == FINISH_LOST else FINISHES.get(seat.finish, "")
    return f"{seat.person.name} ({finish})" if finish else seat.person.name
