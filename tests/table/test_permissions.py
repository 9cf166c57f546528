"""A view lists a table command exactly when it would be accepted, and would do something.

The oracle sends every command to the table itself. Set TABLE_SEEDS for a longer search.
"""

import os
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from clueless.refusal import Refused
from clueless.table import absences, command_lists, commands, desk, permissions
from clueless.table.allowed import commands_from_view
from clueless.table.members import people
from clueless.table.rated import MAX_PAUSE_MS
from clueless.v1.service_pb2 import SendTeamChatRequest, WriteNotesRequest
from clueless.v1.stored_pb2 import Command, DeskRecord
from clueless.v1.table_pb2 import STAGE_FINISHED, STAGE_PLAYING
from clueless.v1.view_pb2 import TableCommand, TableCommands
from support.random_tables import (
    COMPETITIVE,
    PEOPLE,
    open_competitive_table,
    open_table,
    random_command,
)
from support.tables import Hosted

SEEDS = int(os.environ.get("TABLE_SEEDS", 6))
STEPS = 90
NAMES = [name.removeprefix("TABLE_COMMAND_").lower() for name in TableCommand.keys()[1:]]
SINCE_RELEASE = NAMES[NAMES.index("rematch") + 1 :]
SWITCHES = {"pause_game": {"paused": True}, "bar_spectators": {"barred": True}}
TABLES = [("clue-less", False), ("big-bang", False), ("big-bang", True)]


def names(listed):
    return {NAMES[command - 1] for command in listed.allowed}


def result_of(game, who, kind, request):
    """The record after a command, or None if it is refused."""
    command = Command(
        player_id=who,
        name=who,
        account=True,
        edition_digest=game.table.edition_digest,
        **{kind: request},
    )
    with suppress(Refused):
        return commands.apply(game.book, game.record, command, game.now_ms).record


def by_trying(game, who):
    """The list that comes of trying each command, with every argument that could matter."""
    record = game.record

    def accepted(kind, **request):
        return result_of(game, who, kind, request) is not None

    def changes(kind, **request):
        after = result_of(game, who, kind, request)
        return after is not None and (after.table, after.hurried) != (record.table, record.hurried)

    def writes(request):
        with suppress(Refused):
            return desk.write(game.book.edition, record, DeskRecord(), who, request, 0)

    def rematches():
        """The gateway checks the player, and tells the old game the new code unless it has it."""
        with suppress(Refused):
            member = permissions.require_rematch(permissions.facts_of(record), who)
            on_offer = record.table.rematch and not member.declined_rematch
            return on_offer or result_of(game, who, "offer_rematch", "MMMMMM")

    targets = [*(member.player_id for member in game.table.members), "zed"]
    removable = [each for each in targets if accepted("remove_player", player_id=each)]
    lendable = [each for each in targets if changes("lend_seat", player_id=each)]
    teams = [team for team in range(4) if changes("pick_team", team=team)]
    successors = [each for each in targets if accepted("transfer_host", player_id=each)]
    works = {
        "join_game": any(changes("join_game", team=team) for team in range(3)),
        "pick_character": any(accepted("pick_character", character=c) for c in game.book.suspects),
        "pick_team": teams,
        "add_bot": accepted("add_bot"),
        "remove_player": removable,
        "change_settings": accepted("change_settings", settings=game.table.settings),
        "start_game": accepted("start_game"),
        "resign": accepted("resign"),
        "leave_game": accepted("leave_game"),
        "set_auto_answer": any(changes("set_auto_answer", enabled=on) for on in (True, False)),
        "skip_to_end": changes("skip_to_end"),
        "pause_game": changes("pause_game", paused=True),
        "unpause_game": changes("pause_game", paused=False),
        "end_game": accepted("end_game"),
        "lend_seat": lendable,
        "reclaim_seat": changes("reclaim_seat"),
        "send_chat": accepted("send_chat", text="hello"),
        "send_team_chat": writes(SendTeamChatRequest(text="hello")),
        "write_notes": writes(WriteNotesRequest(notes="hello")),
        "rematch": rematches(),
        "transfer_host": successors,
        "set_clock": any(changes("set_clock", seconds=seconds) for seconds in (0, 60)),
        "bar_spectators": changes("bar_spectators", barred=True),
        "admit_spectators": changes("bar_spectators", barred=False),
        "decline_rematch": changes("decline_rematch"),
    }
    allowed = [f"TABLE_COMMAND_{name.upper()}" for name in NAMES if works[name]]
    return TableCommands(
        allowed=allowed, removable=removable, lendable=lendable, teams=teams, successors=successors
    )


def check(game, who):
    """Checks one viewer's list in every way that it is made, and returns its commands' names."""
    record, view = game.record, game.view(who)
    assert view.HasField("commands") and view.commands == by_trying(game, who)
    if game.log[-1].seq == record.seq:
        assert game.told(who).view == view

    guessed = commands_from_view(view, who)
    not_shown = {
        "join_game": who in record.removed or (record.invited and who not in record.invited),
        "send_chat": record.chats >= permissions.MAX_CHATS,
        "skip_to_end": record.hurried,
        "pause_game": record.paused_total_ms >= MAX_PAUSE_MS,
        "start_game": absences.left_out_of_deal(record),
    }
    for command in set(guessed.allowed) - set(view.commands.allowed):
        assert not_shown[NAMES[command - 1]]
        guessed.allowed.remove(command)
    released = TableCommands()
    released.CopyFrom(view.commands)
    released.allowed[:] = [
        each for each in released.allowed if NAMES[each - 1] not in SINCE_RELEASE
    ]
    released.ClearField("successors")
    assert guessed == released
    return names(view.commands)


def next_command(game, rng, settings):
    """A random command, with more of those that put people out than chance alone would give."""
    seated = [member.player_id for member in people(game.table)]
    if game.table.stage == STAGE_PLAYING and seated and rng.random() < 0.15:
        kind = rng.choice(["resign", "skip_to_end", "set_auto_answer", *SWITCHES])
        request = SWITCHES.get(kind, {})
        return Command(player_id=rng.choice(seated), **{kind: request})
    if game.table.stage == STAGE_FINISHED and seated and rng.random() < 0.4:
        offer = rng.choice([{"offer_rematch": "MMMMMM"}, {"decline_rematch": {}}])
        return Command(player_id=rng.choice(seated), **offer)
    return random_command(game.wait(rng.random()), rng, settings)


def random_states(game, rng, settings):
    """Yields a game after each accepted command, and now and then at the limit of log or chat."""
    for step in range(STEPS):
        command = Command(call_off={}) if step == STEPS - 10 else next_command(game, rng, settings)
        try:
            if not (command and game.apply(command).entry):
                continue
        except Refused:
            continue
        yield game
        if rng.random() < 0.2:
            record = game.record
            field, limit = rng.choice(
                [("seq", permissions.MAX_ENTRIES), ("chats", permissions.MAX_CHATS)]
            )
            real = getattr(record, field)
            setattr(record, field, limit - rng.choice([0, 0, 1]))
            yield game
            setattr(record, field, real)


def test_a_command_is_listed_exactly_when_it_would_be_accepted():
    listed, unlisted = set(), set()
    for edition, teams in TABLES:
        for seed in range(SEEDS):
            rng, settings = random.Random(seed), {"teams": teams}
            opened = open_table(edition, settings, seed)
            for game in random_states(opened, random.Random(f"{edition} {teams} {seed}"), settings):
                for who in {
                    game.table.host or "zed",
                    game.table.deputy or "zed",
                    *rng.sample([*PEOPLE, "zed"], 2),
                }:
                    found = check(game, who)
                    listed |= found
                    # A stranger lacks nearly everything, so only members count as evidence here.
                    unlisted |= set(NAMES) - found if game.member(who) else {"leave_game"} - found
    assert listed == unlisted == set(NAMES)


@pytest.mark.parametrize("table", COMPETITIVE)
def test_a_rated_or_an_arranged_table_lists_what_it_would_accept(table):
    listed, rng = set(), random.Random(table)
    for seed in range(SEEDS // 3):
        opened = open_competitive_table(table, "clue-less", seed)
        for game in random_states(opened, rng, {"teams": False}):
            listed |= check(game, game.table.host or "ann") | check(game, rng.choice(PEOPLE))
    assert "resign" in listed and not listed & {"add_bot", "lend_seat", "set_clock"}


def test_a_pause_is_not_offered_once_a_rated_games_are_used_up():
    game = Hosted.playing("ann bob", rated=True)
    assert "pause_game" in check(game, "ann")
    game.do("ann", "pause_game", {"paused": True}).run_timer()
    assert "pause_game" not in check(game, "ann")


def test_whoever_was_removed_or_not_invited_is_not_offered_a_seat():
    game = Hosted().do("bob", "join_game").do("ann", "remove_player", {"player_id": "bob"})
    assert (check(game, "zed"), check(game, "bob")) == ({"join_game"}, set())
    game = Hosted(opening={"returning": [{"player_id": "ann"}, {"player_id": "bob"}]})
    assert (check(game, "zed"), check(game, "bob")) == (set(), {"join_game"})


def test_skipping_is_offered_once_every_person_is_out_and_until_it_is_done():
    game = Hosted.playing("ann:scarlet bot bot")
    assert "skip_to_end" not in check(game, "ann")
    assert "skip_to_end" in check(game.accuse("ann", rightly=False), "ann")
    assert "skip_to_end" in check(game.do("ann", "set_auto_answer", {"enabled": True}), "ann")
    assert "skip_to_end" not in check(game.do("ann", "skip_to_end"), "ann")
    assert "skip_to_end" in check(game.do("ann", "pause_game", {"paused": True}), "ann")


def test_a_full_log_leaves_only_the_ways_to_the_end():
    game = Hosted.playing("ann bob").do("ann", "pause_game", {"paused": True})
    game.record.seq = permissions.MAX_ENTRIES
    assert check(game, "ann") == {"unpause_game", "resign", "leave_game", "end_game", "write_notes"}
    assert check(game.do("ann", "end_game"), "ann") == {"leave_game", "write_notes"}


@pytest.mark.parametrize(
    ("who", "sentence"), [("zed", "for the game's players"), ("ann", "follows a finished game")]
)
def test_a_rematch_needs_a_seat_at_a_finished_game(who, sentence):
    game = Hosted.playing("ann bob")
    with pytest.raises(Refused, match=sentence):
        permissions.require_rematch(permissions.facts_of(game.record), who)
    facts = permissions.facts_of(game.do("ann", "end_game").record)
    assert permissions.require_rematch(facts, "bob").name == "Bob"


def test_the_list_is_the_same_whatever_the_deal():
    games = [Hosted.playing("ann:scarlet bob:plum", seed=seed) for seed in (1, 2)]
    assert games[0].hand("ann") != games[1].hand("ann")
    assert permissions.facts_of(games[0].record) == permissions.facts_of(games[1].record)


def test_neither_a_move_nor_another_spectator_computes_a_list_again(monkeypatch):
    game = Hosted.playing("ann:scarlet bob:plum")
    before = [game.view(who).commands for who in ("ann", "bob", "zed")]
    monkeypatch.delattr(command_lists, "allowed_commands")
    game.wait(5).act("ann", "end_turn")
    assert [game.told(who).view.commands for who in ("ann", "bob", "yan")] == before


def test_a_client_can_import_the_conditions_without_the_rest_of_the_game():
    code = "import sys, clueless.table.permissions; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"clueless.rules", "clueless.editions", "numpy", "pydantic", "grpc"} & set(loaded)
