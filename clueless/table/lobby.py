"""Handles the commands of a table before the deal."""

from collections.abc import Iterable

from clueless import rules
from clueless.refusal import Refused
from clueless.rules.chance import Chance
from clueless.table import absences, arranged, assignment, permissions, rated, receipts, seating
from clueless.table.context import TableContext
from clueless.table.members import member_of, people, require_member
from clueless.table.settings import clock_seconds, read_settings
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.table_pb2 import (
    BOT_LEVEL_EASY,
    BOT_LEVEL_MEDIUM,
    STAGE_CLOSED,
    STAGE_LOBBY,
    STAGE_PLAYING,
    BotLevel,
    Member,
    Settings,
)

QUICK_MATCH_SEATS = 4
# A lobby remembers this many removed players, and the requests of this many who have gone.
MAX_FORMER_MEMBERS = 32


def open_table(context: TableContext) -> None:
    record, table, opening = context.record, context.table, context.command.open
    if table.stage:
        context.no_op = True
        return
    record.seed = opening.seed
    table.code = opening.code
    table.stage = STAGE_LOBBY
    table.created_ms = context.now_ms
    record.follows = opening.follows
    _apply_settings(context, opening.settings)
    if opening.HasField("arrangement"):
        _arrange(context)
        return
    if opening.quick_wait_ms:
        rated.require_unrated(table, "fill seats with bots")
        # A quick match has no host, so that no stranger can remove anyone, pause it or end it.
        table.capacity = min(table.capacity, QUICK_MATCH_SEATS)
        table.starts_ms = context.now_ms + opening.quick_wait_ms
    else:
        table.host = context.command.player_id
        record.hosting_since_ms = context.now_ms
    teams = {member.player_id: member.team for member in opening.returning}
    assignment.seat_person(context, opening.character, teams.get(context.command.player_id, 0))
    for member in opening.returning:
        if member.bot:
            assignment.seat_bot(context, member.bot, member.character)
        else:
            record.invited.append(member.player_id)


def _arrange(context: TableContext) -> None:
    record, table, arrangement = context.record, context.table, context.command.open.arrangement
    if len(arrangement.seats) > table.capacity:
        raise Refused(reasons.REASON_GAME_FULL, f"This edition has only {table.capacity} seats.")
    record.arrangement.CopyFrom(arrangement)
    record.invited.extend(seat.player_id for seat in arrangement.seats)
    table.league = arrangement.place.league
    table.capacity = len(arrangement.seats)
    table.starts_ms = context.now_ms + arrangement.wait_ms
    record.active_ms = context.now_ms


def _apply_settings(context: TableContext, chosen: Settings) -> None:
    table = context.table
    if table.edition_digest and chosen.HasField("rated") and chosen.rated != table.settings.rated:
        message = "Whether a game is rated is settled when it is created."
        raise Refused(reasons.REASON_NOT_ALLOWED, message)
    if table.settings.rated:
        chosen.rated = True
    settings = read_settings(context.book, chosen)
    # A client that is too old to know this setting must not let spectators in by leaving it out.
    if table.settings.no_spectators and not chosen.HasField("no_spectators"):
        settings.no_spectators = True
    table.settings.CopyFrom(settings)
    table.edition_digest = context.command.edition_digest
    in_teams = len(seating.TEAMS) * seating.TEAM_SIZE
    table.capacity = in_teams if chosen.teams else context.book.max_seats


def join_game(context: TableContext) -> None:
    record, player_id = context.record, context.command.player_id
    if member_of(context.table, player_id):
        context.no_op = True
        return
    permissions.require_join_game(context.facts, player_id)
    request = context.command.join_game
    if player_id in record.invited:
        # A returning player asks for their old character and team, which may be unavailable now.
        free = set(context.book.suspects) - seating.taken_characters(context.table)
        if request.character not in free:
            request.character = ""
        if not context.table.settings.teams:
            request.team = 0
        if player_id in record.not_coming:
            record.not_coming.remove(player_id)
    member = assignment.seat_person(context, request.character, request.team)
    # Someone who joins a team takes its character, and the log does not keep what was ignored.
    if request.character != member.character:
        request.character = ""


def start_if_complete(context: TableContext) -> None:
    """Deals a full quick match, or a table to which everyone who is invited and coming has come."""
    record, table = context.record, context.table
    if absences.left_out_of_deal(record):
        return
    if arranged.is_arranged(record):
        table.awaited[:] = arranged.awaited_names(record)
        if not table.awaited:
            _deal_to_those_who_came(context)
    elif table.starts_ms and not seating.has_room(table):
        _deal(context)
    elif record.invited and not absences.awaited(record):
        if len(seating.first_of_each_seat(table)) > 1:
            _deal(context)
            return
        # No opponent is coming, so the lobby becomes an ordinary one.
        if not record.open_to_all:
            context.add_notice(events.NOTICE_KIND_OPENED_TO_ALL)
        del record.invited[:]
        del record.not_coming[:]


def pick_character(context: TableContext) -> None:
    member = permissions.require_pick_character(context.facts, context.player_id)
    assignment.give_character(context, member, context.command.pick_character.character)
    context.add_notice(events.NOTICE_KIND_PICKED, member)


def pick_team(context: TableContext) -> None:
    team = context.command.pick_team.team
    member = permissions.require_pick_team(context.facts, context.player_id, team)
    assignment.join_team(context.table, member, team)
    context.add_notice(events.NOTICE_KIND_PICKED, member)


def add_bot(context: TableContext) -> None:
    permissions.require_host_in_lobby(context.table, context.player_id)
    request = context.command.add_bot
    if request.level not in BotLevel.values():
        raise Refused(reasons.REASON_BAD_REQUEST, "A bot is easy, medium or expert.")
    permissions.require_add_bot(context.facts, context.player_id)
    assignment.seat_bot(context, request.level or BOT_LEVEL_EASY, request.character)


def remove_player(context: TableContext) -> None:
    target_id = context.command.remove_player.player_id
    member = permissions.require_remove_player(context.facts, context.player_id, target_id)
    if not member.bot:
        context.record.removed.append(member.player_id)
        del context.record.removed[:-MAX_FORMER_MEMBERS]
    context.add_notice(events.NOTICE_KIND_REMOVED, member)
    unseat(context, member)


def unseat(context: TableContext, member: Member) -> None:
    table, kept = context.table, context.record.receipts
    context.record.disconnected_ms.pop(member.player_id, None)
    if member.player_id in context.record.invited:
        context.record.not_coming.append(member.player_id)
    table.members.remove(member)
    gone = sorted(
        (player_id for player_id in kept if not member_of(table, player_id)),
        key=lambda player_id: receipts.newest_seq(kept[player_id]),
    )
    for player_id in gone[:-MAX_FORMER_MEMBERS]:
        del kept[player_id]
    if not people(table) and not arranged.is_arranged(context.record):
        close(context)


def close(context: TableContext) -> None:
    context.table.stage = STAGE_CLOSED
    if arranged.is_arranged(context.record):
        # Nobody may have done anything here for days, and the league has yet to hear of the end.
        context.record.active_ms = context.now_ms
    _stop_waiting(context)
    del context.record.attendance[:]
    context.add_notice(events.NOTICE_KIND_CLOSED)


def change_settings(context: TableContext) -> None:
    permissions.require_change_settings(context.facts, context.player_id)
    table = context.table
    edition, teams = table.settings.edition, table.settings.teams
    chosen = context.command.change_settings.settings
    rated.require_agreed_clock(context.record, chosen)
    _apply_settings(context, chosen)
    if len(table.members) > table.capacity:
        raise Refused(reasons.REASON_GAME_FULL, f"That leaves only {table.capacity} seats.")
    if teams != table.settings.teams:
        assignment.regroup(table)
    for member in table.members:
        if edition != table.settings.edition or member.character not in context.book.suspects:
            member.character = ""
    context.add_notice(events.NOTICE_KIND_SETTINGS_CHANGED)


def start_game(context: TableContext) -> None:
    permissions.require_start_game(context.facts, context.player_id)
    _drop(context, permissions.left_out_by(context.facts, context.player_id))
    _deal(context)


def fill_and_start(context: TableContext) -> None:
    permissions.require_lobby(context.table)
    if arranged.is_arranged(context.record):
        _deal_to_those_who_came(context)
        return
    _drop(context, absences.left_out_of_deal(context.record))
    if context.table.stage == STAGE_CLOSED:
        return
    while seating.has_room(context.table):
        assignment.seat_bot(context, BOT_LEVEL_MEDIUM)
    _deal(context)


def _deal_to_those_who_came(context: TableContext) -> None:
    if len(context.table.members) > 1:
        _deal(context)
    else:
        context.record.arrangement.lapsed = True
        close(context)


def _stop_waiting(context: TableContext) -> None:
    context.table.starts_ms = 0
    del context.table.awaited[:]
    del context.record.blocked[:]


def drop_absent(context: TableContext) -> None:
    permissions.require_lobby(context.table)
    times = absences.drop_ms(context.record)
    permissions.require_due(min(times.values(), default=None), context.now_ms)
    _drop(context, [player_id for player_id, at_ms in times.items() if at_ms <= context.now_ms])


def _drop(context: TableContext, player_ids: Iterable[str]) -> None:
    for player_id in player_ids:
        member = require_member(context.table, player_id)
        context.add_notice(events.NOTICE_KIND_DROPPED, member)
        unseat(context, member)


def _deal(context: TableContext) -> None:
    book, table, seed = context.book, context.table, context.record.seed
    taken = seating.taken_characters(table)
    free = Chance(seed, "characters").shuffled([c for c in book.suspects if c not in taken])
    in_order = arranged.is_arranged(context.record)
    seats = (
        arranged.in_turn_order(context.record) if in_order else seating.first_of_each_seat(table)
    )
    for member in seats:
        if not member.character:
            assignment.give_character(context, member, free.pop())
    table.stage = STAGE_PLAYING
    _stop_waiting(context)
    table.clock_seconds = clock_seconds(table.settings, len(people(table)))
    characters = [member.character for member in seats]
    deck = not table.settings.no_deck
    context.apply_step(rules.deal(book, characters, seed, deck=deck, in_order=in_order))
