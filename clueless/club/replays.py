"""A league's replay is kept without names, so that a player who is deleted leaves none behind."""

from collections.abc import Iterable

from clueless.v1.record_pb2 import Person
from clueless.v1.table_pb2 import Member
from clueless.v1.view_pb2 import Replay


def people_in(replay: Replay) -> list[Member]:
    events = (event for update in replay.updates for event in update.events)
    noticed = (event.notice.member for event in events if event.notice.HasField("member"))
    return [member for member in (*replay.table.members, *noticed) if not member.bot]


def make_anonymous(replay: Replay) -> None:
    for member in people_in(replay):
        member.name = ""


def name_people(replay: Replay, people: Iterable[Person]) -> None:
    names = {person.id: person.name for person in people}
    for member in people_in(replay):
        member.name = names[member.player_id]
