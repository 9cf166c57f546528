"""Making moves, in seeded games."""

import threading

import pytest

from clueless.detective import Notepad
from clueless.rules import every_action
from clueless.v1.position_pb2 import PHASE_PICK_ROOM, PHASE_SHOW_ANY
from clueless.v1.table_pb2 import ASSIST_FULL
from clueless_client.presenter.followed import follow
from clueless_client.tui.dialogs.choose import Choose
from clueless_client.tui.dialogs.confirm import Confirm
from clueless_client.tui.dialogs.trio import TrioPicker
from clueless_client.tui.table import aim, controller
from clueless_client.tui.table.game import GameView
from support.games import rulebook
from support.screens import run_app
from support.seeded_table import CODE, SeededTable, first_table


def has_rolled(view):
    return view.position.turn.roll > 4 and view.legal.move


def last_action(table):
    return table.log[-1].command.act.action


# The whole games cover the rest.
RARE = {
    "draw": ("draw", {}, lambda view: view.legal.draw),
    "power": ("use_power", {}, lambda view: view.legal.use_power),
    "look": ("look", {"bots": 0}, lambda view: view.legal.look),
    "pick a seat": ("pick_seat", {"character": "bernadette"}, lambda view: view.legal.pick_seat),
    "name a card": ("name_card", {}, lambda view: view.legal.name_card),
    "any room": ("suggest", {"character": "howard"}, lambda view: len(view.legal.suggest) > 1),
    "any card": ("show", {}, lambda v: v.legal.show and v.position.prompt.phase == PHASE_SHOW_ANY),
    "go": ("move", {}, lambda v: v.legal.move and v.position.prompt.phase == PHASE_PICK_ROOM),
}


@pytest.mark.parametrize("case", RARE)
async def test_the_rarer_actions_can_be_made(case):
    verb, options, condition = RARE[case]
    table = first_table("big-bang", condition, at_random=True, **options)
    actions = [a for a in every_action(table.book, table.view.legal) if a.HasField(verb)][:11]
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.play(actions[-1])
    assert last_action(table) == actions[-1]


@pytest.mark.parametrize("edition", ["clue-less", "big-bang", "classic", "lighthouse"])
async def test_the_arrows_reach_every_destination(edition):
    table, checked = SeededTable(rulebook(edition), bots=1).deal(), 0
    async with follow(table, CODE, table.viewer) as game:
        while table.play_until(lambda view: len(view.legal.move) > 1):
            await game.wait_for_update(table.record.seq)
            places = {choice.target for choice in game.menu() if choice.verb == "move"}
            found, queue = set(), [game.view.position.tokens[game.view.seat]]
            for start in queue:
                for way in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    place = aim.next_place(game, start, way, places)
                    if place and place not in found:
                        found.add(place)
                        queue.append(place)
            assert found == places
            checked += 1
            table.play_once()
    assert checked


async def test_the_mouse_or_an_arrow_points_and_enter_goes():
    table = first_table("clue-less", lambda view: {"hall", "lounge"} <= set(view.legal.move))
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        board = player.table.view.board
        await player.pilot.hover(board, offset=board.region_of("lounge").offset)
        await player.sees("Enter Move to the Lounge")
        await player.pilot.hover(player.table.view.story)
        await player.sees("Enter Go to…")
        await player.press("left")
        await player.sees("Enter Move to the Hall")
        await player.press("enter")
        await player.sees("You moved to the Hall.")


async def test_a_click_on_a_far_room_moves_towards_it():
    table = first_table("big-bang", has_rolled)
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        towards = [choice for choice in player.game.menu() if choice.towards][-1]
        await player.click_place(towards.target)
        await player.until(lambda: last_action(table) == towards.action)


async def test_a_board_larger_than_its_panel_scrolls_to_the_move():
    table = first_table("big-bang", has_rolled)
    async with run_app(table.navigator(), (60, 18)) as player:
        view = await player.at_stage(GameView)
        await player.press(*["down"] * 4, *["right"] * 4)
        place = view.board.region_of(view.aimed.action.move)
        await player.until(lambda: view.board.window_region.overlaps(place))
        assert view.board.scroll_offset != (0, 0)


async def test_an_accusation_shows_the_marks_and_takes_more_than_enter():
    table = first_table("clue-less", lambda view: view.legal.accuse)
    seq, mine = table.record.seq, table.view.hand[0]
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("a")
        picker = await player.opens(TrioPicker)
        assert player.text.count("yours") == len(table.view.hand)
        picker.columns[0].point_at(mine)
        await player.press(*["enter"] * 5)
        await player.opens(Confirm)
        await player.sees(f"Your notepad has crossed off {table.book.name(mine)}!")
        await player.press("escape")
        await player.until(lambda: not player.table.view.moving)
    assert table.record.seq == seq


async def test_a_picker_that_the_game_overtakes_closes_and_its_enter_plays_nothing(monkeypatch):
    monkeypatch.setattr(controller, "IGNORE_KEYS_SECONDS", 1_000)
    table = first_table("big-bang", has_rolled)
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("g")
        await player.opens(Choose)
        table.play_once()
        assert table.play_until(lambda view: view.legal.roll)
        seq = table.record.seq
        await player.sees("The game has moved on.", "Your turn.")
        assert player.table.is_active
        await player.press("enter", "n")
        await player.sees("Rub out")
        assert table.record.seq == seq and not player.table.view.moving


async def test_my_turn_rings_but_leaves_my_typing_alone():
    table = first_table("clue-less", lambda view: view.position.turn.number and not view.legal.move)
    table.play_until(lambda view: not view.HasField("legal"))
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("c", "s")
        assert player.bells == 0
        table.play_until(lambda view: view.legal.end_turn)
        seq = table.record.seq
        await player.sees("e End turn")
        await player.press("e", "a", "tab", "q")
        await player.sees("To the table: seaq")
        assert player.bells and table.record.seq == seq

        table.play_until(lambda view: False)
        await player.sees("Rematch")
        await player.press("r")
        await player.sees("To the table: seaqr")


async def test_the_screen_answers_while_the_notepad_counts(monkeypatch):
    release, sheet = threading.Event(), Notepad.sheet

    def slow(notepad, assist):
        assert assist != ASSIST_FULL or release.wait(60)
        return sheet(notepad, assist)

    table = first_table("clue-less", lambda view: view.legal.move, assist=ASSIST_FULL)
    monkeypatch.setattr(Notepad, "sheet", slow)
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)
        await player.press("n")
        await player.sees("Rub out")
        assert "%" not in player.text
        release.set()
        await player.sees("%", "deals")
        await player.press("escape", "h")
        await player.sees("Hint: Move to")
        await player.press("enter")
        await player.sees("You moved")
