"""Runs a league without a server. A person's id is their name, and only "gus" is a guest."""

from itertools import count

import pytest

from clueless.club import league, league_view
from clueless.club.league_permissions import Viewer
from clueless.refusal import Refused
from clueless.v1.league_pb2 import ChangeLeagueRequest, CreateLeagueRequest, LeagueAction
from clueless.v1.record_pb2 import GameResult
from clueless.v1.refusal_pb2 import Reason
from clueless.v1.stored_club_pb2 import LeagueRecord, PendingResult, PlayerRecord
from support.games import rulebook

INVITATION = "CFHJKLMQRWXY2345"
ACTIONS = [name.removeprefix("LEAGUE_ACTION_").lower() for name in LeagueAction.keys()[1:]]


def placings(text):
    """Reads placings such as "ann:won bob cat:left". Whoever has no finish has lost."""
    return [
        {"person": {"id": who}, "finish": f"FINISH_{(finish or 'lost').upper()}"}
        for who, _, finish in (each.partition(":") for each in text.split())
    ]


def result(text, **fields):
    return GameResult(placings=placings(text), **fields)


def viewer(who, invitation=""):
    return Viewer(who, who != "gus", invitation)


class Club:
    """Olga organises. The members have joined and checked in."""

    def __init__(self, members="", **settings):
        self.book = rulebook("clue-less")
        request = CreateLeagueRequest(name="Tuesdays", settings=settings)
        self.record = league.found("chess", viewer("olga"), request, self.book)
        self.record.invitation = INVITATION
        self.players = {"olga": PlayerRecord(password="hash")}
        self._codes = (f"G{number:05}" for number in count(1))
        self.arrive(members)

    @property
    def tables(self):
        """Returns the tables of the latest round."""
        return self.record.season.rounds[-1].tables

    @property
    def present(self):
        return {member.person.id for member in self.record.members if member.present}

    def seated(self, table):
        return [seat.person.id for seat in self.tables[table].seats]

    def view(self, who, invitation=""):
        contents = league_view.contents_of(self.record, self.record.season)
        return league_view.view_of(self.record, contents, viewer(who, invitation))

    def allowed(self, who, invitation=""):
        return {ACTIONS[action - 1] for action in self.view(who, invitation).allowed}

    def changed(self, who, action, *, invitation="", **fields):
        """Returns a changed copy of the record."""
        record = LeagueRecord.FromString(self.record.SerializeToString())
        request = ChangeLeagueRequest(action=f"LEAGUE_ACTION_{action.upper()}", **fields)
        around = league.Surroundings(self.players, self.book)
        league.apply(record, viewer(who, invitation), request, around)
        return record

    def do(self, who, action, **fields):
        """New tables get their codes at once."""
        self.record = self.changed(who, action, **fields)
        self.record.revision += 1
        for each in self.record.season.rounds[-1:]:
            for table in each.tables:
                table.code = table.code or next(self._codes)
        return self

    def refusal(self, who, action, **fields):
        with pytest.raises(Refused) as refused:
            self.changed(who, action, **fields)
        return Reason.Name(refused.value.reason).removeprefix("REASON_")

    def arrive(self, members):
        for who in members.split():
            self.players[who] = PlayerRecord(password="" if who == "gus" else "hash")
            self.do(who, "join", invitation=INVITATION).do(who, "check_in")
        return self

    def report(self, table, text, **fields):
        """Gives the league the result of one of the latest round's tables."""
        season = self.record.season
        place = {"season": season.number, "round": len(season.rounds) - 1, "table": table}
        fields = {"code": self.tables[table].code, "ended_ms": 1, **fields}
        pending = PendingResult(result=result(text, **fields), place=place)
        league.take_result(self.record, pending, has_replay=bool(fields["ended_ms"]))
        return self

    def play_round(self):
        """Seats a round, in which whoever goes first wins."""
        for table in range(len(self.do("olga", "seat_round").tables)):
            first, *rest = self.seated(table)
            self.report(table, " ".join([f"{first}:won", *rest]))
        return self
