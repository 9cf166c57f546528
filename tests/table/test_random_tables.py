"""Random commands, sensible and not, at tables of every edition and option.

Set TABLE_SEEDS for a longer search.
"""

import os
import random
from collections import Counter

import pytest

from clueless.refusal import Refused
from clueless.table import commands, visibility
from clueless.table.members import bot_for, people
from clueless.table.schedule import Retention, next_due
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.stored_pb2 import GameRecord
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING
from support.games import rulebook
from support.random_tables import (
    EDITIONS,
    PEOPLE,
    able_to_act,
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


def check_the_encoder_forgets_nothing(game, earlier):
    """An encoder reuses parts of the one before, and must still give each viewer's own view."""
    encoder = visibility.UpdateEncoder(game.record, game.log[-1], game.now_ms, earlier)
    for who in PEOPLE:
        update = WatchResponse.FromString(encoder.response_for(who)).news.update
        assert update.view == game.view(who) and update == game.told(who)
    return encoder


def check_the_log_replays(game):
    record = GameRecord()
    for entry in game.log:
        book = book_for(entry.command, record)
        _, record, again = commands.apply(book, record, entry.command, entry.at_ms)
        assert again == entry
    assert record == game.record


@pytest.mark.parametrize(("edition", "settings"), every_option())
def test_random_commands_never_break_a_table(edition, settings):
    accepted = Counter()
    for seed in range(SEEDS):
        rng = random.Random(f"{edition} {settings} {seed}")
        game, encoder = open_table(edition, settings, seed), None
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
            accepted[command.WhichOneof("kind")] += 1
            check_it_can_go_on(game, rng)
            check_who_has_the_powers(game)
            check_the_seating(game)
            check_secrets_are_kept(game, entry)
            encoder = check_the_encoder_forgets_nothing(game, encoder)
        for entry in game.log:
            check_secrets_are_kept(game, entry)
        check_the_log_replays(game)
    assert accepted["act"] + accepted["bot_act"] > 50 and len(accepted) > 10
