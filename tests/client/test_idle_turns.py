"""A player may have the client take the steps that need no thought."""

import asyncio

import pytest

from clueless.v1.action_pb2 import Action
from clueless_client.connection.profile import Profile
from clueless_client.plain.table_loop import show_table
from clueless_client.presenter import routine
from clueless_client.presenter.followed import follow
from clueless_client.presenter.routine import Routine, routine_action
from clueless_client.tui.table import controller
from clueless_client.tui.table.game import GameView
from support.games import rulebook
from support.screens import run_app
from support.scripted_terminal import ScriptedTerminal
from support.seeded_table import CODE, SeededTable

BY_HAND = [Action(move="hall-lounge"), Action(end_turn=Action.Plain())]


@pytest.fixture(autouse=True)
def _no_pauses(home, monkeypatch):
    monkeypatch.setattr(routine, "PAUSE_SECONDS", (0.01, 0.01))
    monkeypatch.setattr(controller, "IGNORE_KEYS_SECONDS", 0)


@pytest.fixture
def table():
    return SeededTable(rulebook("clue-less"), character="scarlet").deal()


def actions(table):
    return [entry.command.act.action for entry in table.log if entry.command.HasField("act")]


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize("edition", ["clue-less", "classic", "big-bang"])
async def test_no_real_choice_is_ever_made_for_the_player(edition):
    table, taken = SeededTable(rulebook(edition)).deal(), 0
    async with follow(table, CODE, table.viewer) as game:
        for _ in range(60):
            if not table.play_until(lambda view: view.legal.ListFields(), at_random=True):
                break
            await game.wait_for_update(table.record.seq)
            if (action := routine_action(game)) is not None:
                others = [c for c in game.menu() if c.verb not in ("accuse", "end_turn")]
                assert [choice.action for choice in others] == ([action] if action.move else [])
                assert game.view.position.tokens[game.view.seat] not in game.book.rooms
                taken += 1
            table.play_once(at_random=True)
    assert taken


async def test_it_sends_only_what_the_keys_would_and_holds_back_while_the_player_is_busy(table):
    busy, entries = [], len(table.log)

    def is_busy():
        busy.append(len(actions(table)))
        return len(busy) <= 3

    async with follow(table, CODE, table.viewer) as game:
        steps = Routine(game, Profile())
        assert not steps.notice
        steps.enable(True)
        assert steps.notice == "You move in a moment, unless you accuse."
        running = asyncio.create_task(steps.run(is_busy))
        await until(lambda: table.position.turn.number == 2)
        running.cancel()
    assert busy == [0, 0, 0, 0, 1]
    assert actions(table) == BY_HAND
    assert len(table.log) == entries + 2


async def test_the_full_screen_client_has_it_in_the_menu_and_remembers_it(table):
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("m")
        assert not actions(table)
        await player.choose("Idle turns")
        await player.until(lambda: actions(table) == BY_HAND)
    assert Profile().read().end_idle_turns


async def test_the_first_move_needs_one_key_and_no_list(table):
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("enter")
        await player.sees("e End")
    assert actions(table) == BY_HAND[:1]


async def test_the_plain_client_has_a_command_for_it(table, capsys):
    terminal = ScriptedTerminal("idle end", then_end=False)
    showing = asyncio.create_task(show_table(table.session(), CODE, terminal))
    await until(lambda: actions(table) == BY_HAND)
    showing.cancel()
    await showing
    assert "ends by itself" in capsys.readouterr().out
