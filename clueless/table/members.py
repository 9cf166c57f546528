"""Finds who is at a table, and who plays for each seat."""

from collections.abc import Collection

from clueless.refusal import Refused
from clueless.v1.refusal_pb2 import REASON_NO_SUCH_PLAYER, REASON_NOT_SEATED
from clueless.v1.table_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_UNSPECIFIED, BotLevel, Member, Table


def member_of(table: Table, player_id: str) -> Member | None:
    """Returns the player's place at the table, or None if they have none or have left."""
    for member in table.members:
        if member.player_id == player_id:
            return None if member.left else member
    return None


def require_member(table: Table, player_id: str) -> Member:
    member = member_of(table, player_id)
    if member is None:
        raise Refused(REASON_NOT_SEATED, "You have no seat in this game.")
    return member


def require_target(table: Table, player_id: str) -> Member:
    """Returns the member whom a request names."""
    member = member_of(table, player_id)
    if member is None:
        raise Refused(REASON_NO_SUCH_PLAYER, "That player is not at this table.")
    return member


def people(table: Table) -> list[Member]:
    """Returns the people who have not left. Bots are not people."""
    return [member for member in table.members if not member.bot and not member.left]


def acting_members(table: Table, seat: str) -> list[Member]:
    """Returns the people, or the bot, who may still act for a seat."""
    return [m for m in table.members[:] if m.character == seat and not m.resigned]


def bot_for(table: Table, seat: str) -> BotLevel.ValueType:
    """Returns the level of the bot that acts for a seat, or 0 if a person does."""
    level = BOT_LEVEL_UNSPECIFIED
    for member in acting_members(table, seat):
        if not member.bot and not member.away:
            return BOT_LEVEL_UNSPECIFIED
        level = member.bot or BOT_LEVEL_EASY
    return level


def is_playing(member: Member, seats_out: Collection[str]) -> bool:
    return not member.resigned and member.character not in seats_out


def possible_hosts(table: Table, seats_out: Collection[str]) -> list[Member]:
    """Returns the people who are still playing, or all of them if none is, longest seated first."""
    everyone = people(table)
    return [member for member in everyone if is_playing(member, seats_out)] or everyone
