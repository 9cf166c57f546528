"""A board that is larger than the window, and a table of ten."""

import re

from clueless_client.tui.table.game import GameView
from clueless_client.tui.table.lobby import LobbyView
from support.games import rulebook
from support.screens import run_app
from support.seeded_table import SeededTable, first_table


async def test_the_board_follows_my_token():
    table = SeededTable(rulebook("classic"), character="scarlet").deal()
    async with run_app(table.navigator()) as player:
        board = (await player.at_stage(GameView)).board

        def in_view():
            window = board.size.region.translate(board.scroll_offset)
            return window.overlaps(board.region_of(table.position.tokens["scarlet"]))

        offsets = set()
        for turn in range(2, 30, 4):
            assert table.play_until(lambda v, n=turn: v.position.turn.number >= n, at_random=True)
            await player.sees(f"Turn {turn}")
            await player.until(in_view)
            offsets.add(board.scroll_offset)
    assert len(offsets) > 2


async def test_one_key_shows_the_whole_board_where_a_room_can_be_clicked():
    book = rulebook("classic")
    table = first_table("classic", lambda v: v.position.turn.roll and "lounge" in v.legal.move)
    async with run_app(table.navigator()) as player:
        await player.at_stage(GameView)

        def rooms_shown():
            board = "\n".join(line[:49] for line in player.text.split("\n")[1:16])
            return sum(book.cards[room].short_name in board for room in book.rooms)

        await player.sees("b Map")
        assert rooms_shown() < 9
        await player.press("b")
        await player.until(lambda: rooms_shown() == 9)
        await player.click_place("lounge")
        await player.until(lambda: table.position.tokens[table.view.seat] == "lounge")
        await player.press("b")
        await player.until(lambda: rooms_shown() < 9)


async def test_a_small_lobby_lists_ten_players():
    async with run_app(SeededTable(rulebook("crowd"), bots=8).navigator()) as player:
        await player.at_stage(LobbyView)
        await player.until(lambda: re.search(r"Judge.*Easy bot 8", player.text))
