"""Random commands, sensible and not, at tables of every edition and option.

Set TABLE_SEEDS for a longer search.
"""

import os
import random
from collections import Counter

import pytest

from clueless.club.ratings import rate
from clueless.refusal import Refused
from clueless.table import commands, visibility
from clueless.table.members import bot_for, people
from clueless.table.rated import MAX_PAUSE_MS
from clueless.table.schedule import Retention, next_due
from clueless.v1.position_pb2 import OUTCOME_CALLED_OFF
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING
from support.games import rulebook
from support.random_tables import (
    COMPETITIVE,
    EDITIONS,
    PEOPLE,
    able_to_act,
    open_competitive_table,
    open_table,
    random_command,
    timer_command,
)
from support.tables import book_for

SEEDS = int(os.environ.get("TABLE_SEEDS", 6))
STEPS = 200


def every_option():
    return [
        pytest.param(
            edition,
            {"teams": teams, "no_deck": no_deck, "clock_seconds": clock},
            id=f"{edition}{'-teams' * teams}{'-no-deck' * no_deck}-clock-{clock}",
        )
        for edition in EDITIONS
        for teams in {False, rulebook(edition).edition.mechanisms.teams}
        for no_deck in {False, bool(rulebook(edition).edition.deck)}
        for clock in (0, 60)
    ]


def check_it_can_go_on(game, rng):
    table, now_ms = game.table, game.now_ms
    assert not table.host or game.member(table.host) in people(table)
    if command := timer_command(game, rng):
        after = commands.apply(game.book, game.record, command, game.now_ms)
        # A timer that left the same thing due would never be armed again.
        assert after.entry
        assert command.HasField("bot_act") or next_due(after.record, Retention()) != game.due
    elif table.stage == STAGE_LOBBY or table.paused:
        assert table.host
    elif table.stage == STAGE_PLAYING:
        assert able_to_act(game) and not table.clock_seconds
    game.now_ms = now_ms
    if table.deadline_ms:
        assert table.deadline_ms <= now_ms + 1000 * table.clock_seconds
        assert not bot_for(table, game.prompt.seat)


def check_who_has_the_powers(game):
    table, out = game.table, {seat.character for seat in game.position.seats if seat.out}
    playing = [m.player_id for m in people(table) if not m.resigned and m.character not in out]
    if table.host and playing and table.stage in (STAGE_LOBBY, STAGE_PLAYING):
        assert table.host in playing and table.deputy in ("", *playing)
    if table.deputy:
        assert game.member(table.deputy).connected and not game.member(table.host).connected


def check_the_seating(game):
    table, record = game.table, game.record
    assert len(table.members) <= table.capacity and record.ByteSize() < 4096
    assert len({m.player_id for m in table.members}) == len({m.name for m in table.members})
    seats = {(m.team or m.player_id, m.character) for m in table.members}
    characters = [character for _, character in seats if character]
    assert len(seats) == len(dict(seats)) and len(characters) == len(set(characters))
    assert all(bool(m.team) == table.settings.teams for m in table.members)
    assert all(size <= 3 for team, size in Counter(m.team for m in table.members).items() if team)
    if table.stage in (STAGE_LOBBY, STAGE_PLAYING):
        present = {who for gateway in record.attendance for who in gateway.player_ids}
        assert all(m.connected == (m.player_id in present) for m in people(table))


def check_secrets_are_kept(game, entry):
    hands = {hand.seat: list(hand.cards) for hand in game.record.state.deal.hands}
    for who in PEOPLE:
        mine = [m.character for m in game.table.members if m.player_id == who and not m.left]
        seat = mine[0] if mine and hands else None
        update = game.told(who, entry)
        assert list(update.events) == [e for e in entry.events if e.public or seat in e.audience]
        assert game.record.seed not in update.SerializeToString()
        if update.HasField("view"):
            assert list(update.view.hand) == hands.get(seat, [])
            assert seat == game.prompt.seat or not update.view.HasField("legal")
    assert game.record.seed not in visibility.listed(game.record).SerializeToString()


def check_updates_forget_nothing(game, viewers):
    """Viewers are kept while the basis stays the same, and must still give each their own view."""
    basis, parts = (
        visibility.basis_of(game.record),
        visibility.update_parts(game.record, game.log[-1]),
    )
    if viewers is None or viewers.basis != basis:
        viewers = visibility.Viewers(basis)
    for who in PEOPLE:
        update = WatchResponse.FromString(viewers.response_for(who, parts)).news.update
        assert update.view == game.view(who) and update == game.told(who)
    return viewers


def check_the_log_replays(game):
    record = GameRecord()
    for entry in game.log:
        book = book_for(entry.command, record)
        _, record, again = commands.apply(book, record, entry.command, entry.at_ms)
        assert again == entry
    assert record == game.record


def check_a_rated_game_is_fair(game, kind):
    table = game.table
    assert table.settings.rated and all(m.account and not m.bot for m in table.members)
    assert kind not in ("lend_seat", "set_clock", "add_bot")
    if game.position.ending.outcome == OUTCOME_CALLED_OFF:
        assert any(entry.command.HasField("call_off") for entry in game.log)
    if table.stage == STAGE_PLAYING:
        assert table.clock_seconds and (
            not table.paused or game.record.held or pause_is_short(game)
        )


def pause_is_short(game):
    return game.due.at_ms <= game.record.paused_since_ms + MAX_PAUSE_MS


def check_an_arranged_table_keeps_its_seats(game):
    table, kept = game.table, [seat.player_id for seat in game.record.arrangement.seats]
    assert not table.host and {m.player_id for m in table.members} <= set(kept)
    assert bool(table.awaited) == bool(table.starts_ms) == (table.stage == STAGE_LOBBY)
    if game.record.HasField("state"):
        players = {m.character: m.player_id for m in table.members}
        in_turn = [players[seat.character] for seat in game.position.seats]
        assert in_turn == [each for each in kept if each in in_turn]


def check_the_result(game):
    """Only someone who played the winning seat themselves, to the end, has won."""
    winners = [who for who, finish in game.finishes.items() if finish == "won"]
    seats = [m for m in game.table.members if m.character == game.position.ending.winner]
    assert winners == [m.player_id for m in seats if not m.away and not m.resigned]
    assert game.summary.ended_ms == game.now_ms
    if game.summary.rated:
        assert rate(game.summary, {}).keys() == {m.player_id for m in game.table.members}


def accepted_at_random(game, rng, settings):
    """Checks what holds of every table, and yields the kind of each command that is accepted."""
    viewers = None
    for _ in range(STEPS):
        command = random_command(game.wait(rng.random()), rng, settings)
        before, copy = game.record, GameRecord.FromString(game.record.SerializeToString())
        try:
            entry = command and game.apply(command).entry
        except Refused as refusal:
            assert refusal.reason and refusal.message.endswith(".")
            entry = None
        assert before == copy
        if not entry:
            assert game.record is before
            continue
        check_it_can_go_on(game, rng)
        check_who_has_the_powers(game)
        check_the_seating(game)
        check_secrets_are_kept(game, entry)
        viewers = check_updates_forget_nothing(game, viewers)
        yield command.WhichOneof("kind")
    for entry in game.log:
        check_secrets_are_kept(game, entry)
    check_the_log_replays(game)


@pytest.mark.parametrize(("edition", "settings"), every_option())
def test_random_commands_never_break_a_table(edition, settings):
    accepted = Counter()
    for seed in range(SEEDS):
        rng = random.Random(f"{edition} {settings} {seed}")
        accepted.update(accepted_at_random(open_table(edition, settings, seed), rng, settings))
    assert accepted["act"] + accepted["bot_act"] > 50 and len(accepted) > 10


@pytest.mark.parametrize("table", COMPETITIVE)
def test_random_commands_never_break_a_rated_or_an_arranged_table(table):
    accepted = Counter()
    for seed in range(SEEDS):
        game = open_competitive_table(table, EDITIONS[seed % len(EDITIONS)], seed)
        stage = game.table.stage
        for kind in accepted_at_random(game, random.Random(f"{table} {seed}"), {"teams": False}):
            accepted[kind] += 1
            if "rated" in table:
                check_a_rated_game_is_fair(game, kind)
            if game.record.HasField("arrangement"):
                check_an_arranged_table_keeps_its_seats(game)
            if stage != game.table.stage == STAGE_FINISHED:
                check_the_result(game)
                accepted["an ending"] += 1
            stage = game.table.stage
    assert accepted["act"] + accepted["bot_act"] > 50 and accepted["an ending"]
