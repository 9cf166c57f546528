"""Gives the people and bots in a lobby their seats, characters and teams."""

from clueless.refusal import Refused
from clueless.table import permissions, rated, seating
from clueless.table.context import TableContext
from clueless.table.names import distinct_name
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.event_pb2 import NOTICE_KIND_JOINED
from clueless.v1.table_pb2 import BotLevel, Member, Table


def seat_person(context: TableContext, character: str, team: int) -> Member:
    command = context.command
    # Someone who left and rejoins may still have a stream open. No gateway will report them again,
    # so they must start as connected.
    connected = any(command.player_id in a.player_ids for a in context.record.attendance)
    if context.table.settings.rated:
        rated.require_account(command.account)
    if context.table.starts_ms and not context.record.invited:
        _keep_blocked_apart(context)
    else:
        del command.blocked[:]
    person = Member(
        player_id=command.player_id, name=command.name, connected=connected, account=command.account
    )
    return _seat(context, person, character, team)


def _keep_blocked_apart(context: TableContext) -> None:
    """The refusal is vague, so that nobody learns who has blocked them."""
    record, command = context.record, context.command
    seated = {member.player_id for member in context.table.members}
    if command.player_id in record.blocked or not seated.isdisjoint(command.blocked):
        raise Refused(reasons.REASON_NOT_ALLOWED, "This quick match has no seat for you.")
    record.blocked.extend(each for each in command.blocked if each not in record.blocked)


def seat_bot(context: TableContext, level: BotLevel.ValueType, character: str = "") -> None:
    rated.require_unrated(context.table, "add a bot")
    name = f"{BotLevel.Name(level).removeprefix('BOT_LEVEL_').title()} bot"
    player_id = f"bot-{context.record.seq}-{len(context.table.members)}"
    _seat(context, Member(player_id=player_id, name=name, bot=level), character, team=0)


def _seat(context: TableContext, newcomer: Member, character: str, team: int) -> Member:
    table = context.table
    permissions.require_free_seat(table)
    seated = [member.name for member in table.members]
    newcomer.name = distinct_name(newcomer.name, seated, context.command.claimed_names)
    if table.settings.teams:
        join_team(table, newcomer, team or seating.smaller_team(table))
    elif team:
        raise Refused(reasons.REASON_BAD_REQUEST, "This game has no teams.")
    table.members.append(newcomer)
    member = table.members[-1]
    # Someone who joins a team takes its character, and does not change it.
    if character and not member.character:
        give_character(context, member, character)
    context.add_notice(NOTICE_KIND_JOINED, member)
    return member


def give_character(context: TableContext, member: Member, character: str) -> None:
    book = context.book
    if character not in book.suspects:
        raise Refused(reasons.REASON_BAD_REQUEST, f"The characters are {', '.join(book.suspects)}.")
    seat = seating.seat_mates(context.table, member)
    if character != member.character and character in seating.taken_characters(context.table):
        raise Refused(reasons.REASON_CHARACTER_TAKEN, f"{book.name(character)} is already taken.")
    for mate in seat:
        mate.character = character


def join_team(table: Table, member: Member, team: int) -> None:
    if team not in seating.TEAMS:
        raise Refused(reasons.REASON_BAD_REQUEST, "The teams are 1 and 2.")
    if team == member.team:
        return
    permissions.require_place_in_team(table, team, bot=bool(member.bot))
    mates = seating.team_members(table, team)
    member.team = team
    member.character = mates[0].character if mates else ""


def regroup(table: Table) -> None:
    """Sorts everyone into teams, or out of them, after the host has changed that setting."""
    for member in table.members:
        member.team = 0
        member.character = ""
    if not table.settings.teams:
        return
    try:
        for member in sorted(table.members, key=lambda member: not member.bot):
            join_team(table, member, seating.smaller_team(table))
    except Refused:
        message = "These players do not fit into two teams, as a bot is a team by itself."
        raise Refused(reasons.REASON_GAME_FULL, message) from None
