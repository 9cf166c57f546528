"""Counts a season's points, and ranks its players."""

import csv
import io
import re
from collections.abc import Iterable

from clueless.v1 import record_pb2 as records
from clueless.v1.league_pb2 import TABLE_STATE_FINISHED, Season, Standing
from clueless.v1.record_pb2 import Person

POINTS = {records.FINISH_WON: 3, records.FINISH_LOST: 1}
SCORING = (
    "A win is 3 points. Any other game played to its end is 1, as is a table to which nobody else"
    " came. Leaving a game, missing it or having it voided is 0. Ties go to the most wins, and then"
    " to the most opponents' points: those of each opponent in each game, added up. Those still"
    " level share a rank."
)

_COLUMNS = ("points", "wins", "games", "opponents_points", "missed")
# A spreadsheet that is set to another separator would begin a cell in the middle of a name.
_FORMULA = re.compile(r"""(^|[,;\t\r\n])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


def standings_of(season: Season, members: Iterable[str]) -> list[Standing]:
    """Ranks these members, and anyone else who has had a table. Equals stay in that order."""
    lines = {player_id: Standing(person=Person(id=player_id)) for player_id in members}
    games = []
    for table in (table for each in season.rounds for table in each.tables):
        if table.state != TABLE_STATE_FINISHED:
            continue
        came = []
        for seat in table.seats:
            line = lines.setdefault(seat.person.id, Standing(person=Person(id=seat.person.id)))
            if seat.finish == records.FINISH_ABSENT:
                line.missed += 1
                continue
            came.append(line)
            line.games += 1
            line.wins += seat.finish == records.FINISH_WON
            line.points += POINTS.get(seat.finish, 0)
        games.append(came)
    for came in games:
        for line in came:
            line.opponents_points += sum(each.points for each in came) - line.points
    ranked = sorted(lines.values(), key=_merit, reverse=True)
    for at, line in enumerate(ranked):
        level = at and _merit(line) == _merit(ranked[at - 1])
        line.rank = ranked[at - 1].rank if level else at + 1
    return ranked


def _merit(line: Standing) -> tuple[int, int, int]:
    return line.points, line.wins, line.opponents_points


def as_csv(standings: Iterable[Standing]) -> str:
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(("rank", "name", *_COLUMNS))
    for line in standings:
        name = _FORMULA.sub(r"\1'", line.person.name)
        rows.writerow((line.rank, name, *(getattr(line, column) for column in _COLUMNS)))
    return text.getvalue()
