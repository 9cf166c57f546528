"""Random commands, sensible and not, at tables of every edition and option.

Set TABLE_SEEDS for a longer search.
"""

import os
import random
from collections import Counter

import pytest

from clueless import editions
from clueless.refusal import Refused
from clueless.table import commands, visibility
from clueless.table.members import bot_for, people
from clueless.table.schedule import TimerKind
from clueless.v1.stored_pb2 import Command, GameRecord
from clueless.v1.table_pb2 import STAGE_LOBBY, STAGE_PLAYING
from support.games import EXAMPLES, random_action, rulebook
from support.tables import Hosted, book_for

EDITIONS = list(editions.available(EXAMPLES))
PEOPLE = ["ann", "bob", "cat", "dan", "eve", "fay", "gus"]
GATEWAYS = ["east", "west", "north"]
SEEDS = int(os.environ.get("TABLE_SEEDS", 6))
STEPS = 200

IN_THE_LOBBY = {"join_game": 12, "pick_character": 3, "pick_team": 3, "add_bot": 3, "start_game": 2}
IN_PLAY = {"act": 40, "chore": 25, "attend": 8, "pause_game": 4, "lend_seat": 3}
RARE = {"resign": 0.4, "leave_game": 0.4, "end_game": 0.05, "call_off": 0.05, "fill_and_start": 0}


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


def open_table(edition, settings, seed):
    """By turns: a hosted game, a rematch and, where its fixed settings allow, a quick match."""
    returning = [{"player_id": "ann"}, {"player_id": "bob"}, {"bot": 1}]
    quick = {} if settings["teams"] else {"quick_wait_ms": 9000}
    opening = [{}, {"returning": returning}, quick][seed % 3]
    return Hosted(edition, seed=seed, opening=opening, **settings)


def random_command(game, rng, settings):
    favoured = IN_THE_LOBBY if game.table.stage == STAGE_LOBBY else IN_PLAY
    weights = dict.fromkeys(sorted(commands.HANDLERS), 0.6) | RARE | favoured
    (kind,) = rng.choices(list(weights), list(weights.values()))
    seated = [member.player_id for member in people(game.table)] or PEOPLE
    who = rng.choice([game.table.host or "ann", rng.choice(seated), rng.choice(PEOPLE)])
    if kind == "chore":
        return chore(game, rng)
    if kind in ("attend", "bot_act", "time_out", "restart_clock", "fill_and_start", "call_off"):
        who = ""
    elif kind == "join_game":
        who = rng.choice(PEOPLE)
    elif kind == "act" and rng.random() < 0.9:
        who = rng.choice(able_to_act(game) or [who])
    edition = game.table.edition_digest if rng.random() < 0.8 else rng.choice(EDITIONS)
    return Command(
        player_id=who,
        name=who.title(),
        request_id=str(rng.randrange(400)),
        edition_digest=edition if kind == "change_settings" else "",
        **{kind: random_request(game, rng, kind, settings)},
    )


def random_request(game, rng, kind, settings):
    if kind == "offer_rematch":
        return "MMMMMM"
    if kind in ("act", "bot_act") and game.table.stage == STAGE_PLAYING:
        return game.answer(random_action(game.book, game.record.state, rng, rashness=0.04))
    fields = {
        "character": rng.choice(["", "", "nobody", *game.book.suspects]),
        "team": rng.choice([0, 0, 0, 0, 1, 2, 3]),
        "level": rng.randrange(5),
        "player_id": rng.choice([m.player_id for m in game.table.members] + ["zed"]),
        "settings": settings | rng.choice([{}, {}, {"teams": not settings["teams"]}]),
        "enabled": rng.random() < 0.5,
        "paused": rng.random() < 0.3,
        "text": rng.choice(["hello", ""]),
        "gateway": rng.choice(GATEWAYS),
        "player_ids": rng.sample(PEOPLE, rng.randrange(5)),
    }
    known = Command.DESCRIPTOR.fields_by_name[kind].message_type.fields_by_name
    return {name: value for name, value in fields.items() if name in known}


def chore(game, rng):
    """What the server would do once it is due. None if that is to delete the game."""
    due = game.due
    if due.kind is TimerKind.EXPIRE:
        return None
    game.now_ms = max(game.now_ms, due.at_ms)
    kind = {TimerKind.BOT_MOVE: "bot_act", TimerKind.TIME_OUT: "time_out"}.get(
        due.kind, "fill_and_start"
    )
    return Command(**{kind: random_request(game, rng, kind, {"teams": False})})


def able_to_act(game):
    return [who for who in PEOPLE if game.view(who).legal.ListFields()]


def check_it_can_go_on(game, rng):
    table, now_ms = game.table, game.now_ms
    assert not table.host or game.member(table.host) in people(table)
    if command := chore(game, rng):
        assert commands.apply(game.book, game.record, command, game.now_ms).entry
    elif table.stage == STAGE_LOBBY or table.paused:
        assert table.host
    elif table.stage == STAGE_PLAYING:
        assert able_to_act(game) and not table.clock_seconds
    game.now_ms = now_ms
    if table.deadline_ms:
        assert table.deadline_ms <= now_ms + 1000 * table.clock_seconds
        assert not bot_for(table, game.prompt.seat)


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
        game = open_table(edition, settings, seed)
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
            check_the_seating(game)
            check_secrets_are_kept(game, entry)
        for entry in game.log:
            check_secrets_are_kept(game, entry)
        check_the_log_replays(game)
    assert accepted["act"] + accepted["bot_act"] > 50 and len(accepted) > 10
