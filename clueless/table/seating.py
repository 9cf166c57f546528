"""Looks up a table's seats, characters and teams. Nothing here changes the table."""

from collections.abc import Collection

from clueless.v1.table_pb2 import Member, Table

TEAMS = (1, 2)
TEAM_SIZE = 3


def has_room(table: Table) -> bool:
    if table.settings.teams:
        return any(places_in(table, team) for team in TEAMS)
    return len(table.members) < table.capacity


def taken_characters(table: Table) -> set[str]:
    return {member.character for member in table.members if member.character}


def seat_mates(table: Table, member: Member) -> list[Member]:
    """Returns everyone at this member's seat, including the member."""
    return team_members(table, member.team) if member.team else [member]


def first_of_each_seat(table: Table, without: Collection[str] = ()) -> list[Member]:
    """Returns the first member of each seat, in the order of joining, ignoring some player ids."""
    seats: dict[int | str, Member] = {}
    for member in table.members:
        if member.player_id not in without:
            seats.setdefault(member.team or member.player_id, member)
    return list(seats.values())


def team_members(table: Table, team: int) -> list[Member]:
    return [member for member in table.members if member.team == team]


def places_in(table: Table, team: int) -> int:
    """Returns how many more people can join a team. Nobody can join a bot."""
    mates = team_members(table, team)
    return 0 if any(mate.bot for mate in mates) else TEAM_SIZE - len(mates)


def smaller_team(table: Table) -> int:
    return max(TEAMS, key=lambda team: places_in(table, team))
