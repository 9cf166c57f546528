"""The commands of a table before the deal."""

from clueless import rules
from clueless.refusal import Refused
from clueless.rules.chance import Chance
from clueless.table import seating
from clueless.table.members import member_of, people
from clueless.table.settings import clock_seconds, read_settings
from clueless.table.sitting import Sitting
from clueless.v1 import event_pb2 as events
from clueless.v1 import refusal_pb2 as why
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
# How many people who are gone a lobby remembers: whom the host removed, and whose requests.
REMEMBERED = 32


def open_table(sitting: Sitting) -> None:
    record, table, opening = sitting.record, sitting.table, sitting.command.open
    if table.stage:
        sitting.needless = True
        return
    record.seed = opening.seed
    table.code = opening.code
    table.stage = STAGE_LOBBY
    table.created_ms = sitting.now_ms
    _adopt(sitting, opening.settings)
    if opening.quick_wait_ms:
        # Among strangers nobody is host, so nobody can remove, pause or end.
        table.capacity = min(table.capacity, QUICK_MATCH_SEATS)
        table.starts_ms = sitting.now_ms + opening.quick_wait_ms
    else:
        table.host = sitting.command.player_id
    teams = {member.player_id: member.team for member in opening.returning}
    seating.seat_person(sitting, opening.character, teams.get(sitting.command.player_id, 0))
    for member in opening.returning:
        if member.bot:
            seating.seat_bot(sitting, member.bot, member.character)
        else:
            record.invited.append(member.player_id)
    _start_if_complete(sitting)


def _adopt(sitting: Sitting, chosen: Settings) -> None:
    table = sitting.table
    table.settings.CopyFrom(read_settings(sitting.book, chosen))
    table.edition_digest = sitting.command.edition_digest
    in_teams = len(seating.TEAMS) * seating.TEAM_SIZE
    table.capacity = in_teams if chosen.teams else sitting.book.max_seats


def join_game(sitting: Sitting) -> None:
    record, player_id = sitting.record, sitting.command.player_id
    if member_of(sitting.table, player_id):
        sitting.needless = True
        return
    sitting.require_lobby()
    if player_id in record.removed:
        raise Refused(why.REASON_NOT_ALLOWED, "The host removed you from this game.")
    character, team = sitting.command.join_game.character, sitting.command.join_game.team
    if record.invited:
        if player_id not in record.invited:
            raise Refused(why.REASON_NOT_ALLOWED, "This rematch is for the last game's players.")
        # They ask for their old place, which the lobby may have changed since.
        if character not in set(sitting.book.suspects) - seating.taken_characters(sitting.table):
            character = ""
        team = team if sitting.table.settings.teams else 0
    seating.seat_person(sitting, character, team)
    _start_if_complete(sitting)


def _start_if_complete(sitting: Sitting) -> None:
    table, invited = sitting.table, sitting.record.invited
    all_back = invited and all(member_of(table, player_id) for player_id in invited)
    if (all_back and len(_seats(sitting)) > 1) or (table.starts_ms and not seating.has_room(table)):
        _deal(sitting)
    elif all_back:
        # Their opponents left the last game, so they need new ones.
        del invited[:]


def pick_character(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_lobby()
    seating.give_character(sitting, member, sitting.command.pick_character.character)
    sitting.notice(events.NOTICE_KIND_PICKED, member)


def pick_team(sitting: Sitting) -> None:
    member = sitting.caller()
    sitting.require_lobby()
    if not sitting.table.settings.teams:
        raise Refused(why.REASON_NOT_ALLOWED, "This game has no teams.")
    seating.join_team(sitting.table, member, sitting.command.pick_team.team)
    sitting.notice(events.NOTICE_KIND_PICKED, member)


def add_bot(sitting: Sitting) -> None:
    sitting.host()
    sitting.require_lobby()
    request = sitting.command.add_bot
    if request.level not in BotLevel.values():
        raise Refused(why.REASON_BAD_REQUEST, "A bot is easy, medium or expert.")
    seating.seat_bot(sitting, request.level or BOT_LEVEL_EASY, request.character)


def remove_player(sitting: Sitting) -> None:
    host = sitting.host()
    sitting.require_lobby()
    member = sitting.named(sitting.command.remove_player.player_id)
    if member.player_id == host.player_id:
        raise Refused(why.REASON_NOT_ALLOWED, "To give up your own seat, leave the game.")
    if not member.bot:
        sitting.record.removed.append(member.player_id)
        del sitting.record.removed[:-REMEMBERED]
    sitting.notice(events.NOTICE_KIND_REMOVED, member)
    unseat(sitting, member)


def unseat(sitting: Sitting, member: Member) -> None:
    table, receipts = sitting.table, sitting.record.receipts
    table.members.remove(member)
    gone = sorted(
        (player_id for player_id in receipts if not member_of(table, player_id)),
        key=lambda player_id: receipts[player_id].seqs[-1],
    )
    for player_id in gone[:-REMEMBERED]:
        del receipts[player_id]
    if not people(table):
        close(sitting)


def close(sitting: Sitting) -> None:
    sitting.table.stage = STAGE_CLOSED
    sitting.table.starts_ms = 0
    del sitting.record.attendance[:]
    sitting.notice(events.NOTICE_KIND_CLOSED)


def change_settings(sitting: Sitting) -> None:
    sitting.host()
    sitting.require_lobby()
    table = sitting.table
    edition, teams = table.settings.edition, table.settings.teams
    _adopt(sitting, sitting.command.change_settings.settings)
    if len(table.members) > table.capacity:
        raise Refused(why.REASON_GAME_FULL, f"That leaves only {table.capacity} seats.")
    if teams != table.settings.teams:
        seating.regroup(table)
    for member in table.members:
        if edition != table.settings.edition or member.character not in sitting.book.suspects:
            member.character = ""
    sitting.notice(events.NOTICE_KIND_SETTINGS_CHANGED)


def start_game(sitting: Sitting) -> None:
    sitting.host()
    sitting.require_lobby()
    if len(_seats(sitting)) < 2:
        needs = "someone in each team" if sitting.table.settings.teams else "at least two players"
        raise Refused(why.REASON_TOO_FEW_SEATS, f"A game needs {needs}. Wait, or add a bot.")
    _deal(sitting)


def fill_and_start(sitting: Sitting) -> None:
    sitting.require_lobby()
    while seating.has_room(sitting.table):
        seating.seat_bot(sitting, BOT_LEVEL_MEDIUM)
    _deal(sitting)


def _seats(sitting: Sitting) -> list[Member]:
    """The first member of each seat, in the order of joining."""
    seats: dict[int | str, Member] = {}
    for member in sitting.table.members:
        seats.setdefault(member.team or member.player_id, member)
    return list(seats.values())


def _deal(sitting: Sitting) -> None:
    book, table, seed = sitting.book, sitting.table, sitting.record.seed
    taken = seating.taken_characters(table)
    free = Chance(seed, "characters").shuffled([c for c in book.suspects if c not in taken])
    seats = _seats(sitting)
    for member in seats:
        if not member.character:
            seating.give_character(sitting, member, free.pop())
    table.stage = STAGE_PLAYING
    table.starts_ms = 0
    table.clock_seconds = clock_seconds(table.settings, len(people(table)))
    characters = [member.character for member in seats]
    sitting.take(rules.deal(book, characters, seed, deck=not table.settings.no_deck))
