"""What people do at a table on a real server, other than move."""

import pytest

from clueless.v1.table_pb2 import ASSIST_FULL, Settings
from clueless_client.problem import Problem
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.dialogs.form import Form
from clueless_client.tui.dialogs.notes import Notes
from clueless_client.tui.table.end import EndView
from clueless_client.tui.table.game import GameView
from support.relay import Relay


async def from_the_menu(player, label):
    await player.until(lambda: player.table.is_active)
    await player.press("m")
    await player.choose(label)


async def start_with(player, friend):
    await friend.join_game(player.game.code)
    await player.sees("2 of 6")
    await player.press("s")
    await player.at_stage(GameView)


async def test_a_host_arranges_the_lobby(ann, bob):
    async with ann() as player:
        game = player.game
        await player.sees(f"clueless join {game.code} --server 127.0.0.1:")
        await player.press("s")
        await player.sees("A game needs at least two players.")
        player.app.clear_notifications()

        await bob.join_game(game.code, character="plum")
        await player.sees("Professor Plum taken")
        await player.click_on("Mrs. White")
        await player.sees("Mrs. White ✓ you")

        await player.press("o")
        await player.opens(Form)
        await player.press("right", "down", "right", "down", "right", "down", "right")
        await player.press("down", "right", "right", "down", "down", "right", "down", "right")
        await player.sees("one die (house rule)")
        await player.press("enter")
        await player.sees("The Big Bang Theory", "Change team")
        assert game.table.settings == Settings(
            edition="big-bang",
            clock_seconds=30,
            private=True,
            teams=True,
            assist=ASSIST_FULL,
            no_deck=True,
            bot_pause_ms=0,
            house_rules={"dice": 1},
        )

        await player.press("t")
        await player.until(lambda: game.me.team == 2)
        await player.press("x")
        await player.choose("Bob")
        await player.confirm()
        await player.sees("The host removed Bob.")


async def test_teammates_share_chat_marks_and_notes(ann, bob):
    async with ann(edition="big-bang", teams=True) as player:
        game = player.game
        await bob.join_game(game.code, team=1)
        await game.client.add_bot(game.code)
        await player.press("s")
        await player.at_stage(GameView)

        await player.press("t", *"psst", "enter", "escape", "n", "space", "space", "down", "enter")
        await player.opens(Entry)
        await player.press(*"[b]", "enter")
        await player.sees("Your mark: [b]")
        await player.press("escape", "w")
        await player.opens(Notes)
        await bob.write_notes(game.code, notes="from Bob")
        await player.until(lambda: game.desk.notes)
        await player.press(*"mine", "escape")
        await player.until(lambda: "mine" in game.desk.notes)

        desk = (await bob.get_view(game.code)).desk
        assert [message.chat.text for message in desk.team_chat] == ["psst"]
        assert {(m.card, m.holder, m.symbol) for m in desk.marks} == {
            ("leonard", "envelope", "×"),
            ("penny", "envelope", "[b]"),
        }
        assert desk.notes == "mine\nfrom Bob"


async def test_a_host_pauses_lends_a_seat_and_ends_the_game(ann, bob):
    async with ann() as player:
        await start_with(player, bob)
        await from_the_menu(player, "Pause")
        await player.sees("The game is paused.")
        await player.press("k")
        await player.sees("Your turn.")
        await from_the_menu(player, "Turn auto-answer on")
        await player.until(lambda: player.game.me.auto_answer)
        await from_the_menu(player, "Lend a seat")
        await player.sees("Lend whose seat")
        await player.choose("Bob")
        await player.sees("A bot is playing for Bob.")
        await from_the_menu(player, "End the game")
        await player.confirm()
        await player.at_stage(EndView)
        await player.sees("The game was called off.")


async def test_a_host_sets_the_clock_bars_spectators_hands_on_and_declines_a_rematch(ann, bob):
    async with ann(clock_seconds=0) as player:
        code = player.game.code
        await start_with(player, bob)
        await from_the_menu(player, "Set the clock")
        await player.sees("Time for a turn")
        await player.choose("5 minutes")
        await player.sees("You set the clock to 5 minutes a turn.")
        await from_the_menu(player, "Bar spectators")
        await player.sees("You barred spectators.")
        await from_the_menu(player, "Change the host")
        await player.sees("Who will be the host?")
        await player.choose("Bob")
        await player.sees("Bob became the host.")
        await bob.end_game(code)
        await bob.rematch(code)
        await player.sees("Join Bob in a rematch", "d Decline")
        await player.until(lambda: not player.table.controller.ignoring_keys)
        await player.press("d")
        await player.until(lambda: player.game.me.declined_rematch)


async def test_a_player_who_timed_out_takes_the_seat_back(ann, bob):
    async with ann(clock_seconds=1, bot_pause_ms=60_000) as player:
        await start_with(player, bob)
        await player.sees("A bot is playing for you.", "k Take your seat back")
        await player.press("k")
        await player.until(lambda: any("You took the seat" in x.text for x in player.game.story))
        await player.game.client.end_game(player.game.code)


async def test_a_player_who_resigns_can_skip_to_the_end(ann):
    async with ann(bot_pause_ms=60_000) as player:
        await player.game.client.add_bot(player.game.code)
        await player.press("s")
        await player.at_stage(GameView)
        await from_the_menu(player, "Resign")
        await player.confirm()
        await player.click_on("Skip to the end")
        await player.at_stage(EndView)
        assert player.game.view.position.ending.winner


async def test_leaving_gives_the_seat_up(ann, bob):
    async with ann() as player:
        code = player.game.code
        await start_with(player, bob)
        await from_the_menu(player, "Leave")
        await player.confirm()
        await player.until(lambda: not player.app.is_running)
    assert not player.app.exit_messages
    assert (await bob.get_view(code)).view.table.members[0].left


async def test_someone_who_is_removed_is_told(ann, bob):
    code = await bob.create_game()

    async def join(session):
        await session.client.join_game(code)
        return code

    with pytest.raises(Problem, match="no longer have a seat"):
        async with ann(join) as player:
            await player.press("question_mark")
            await bob.remove_player(code, player.game.player_id)
            await player.until(lambda: not player.app.is_running)


async def test_a_spectator_sees_no_hand_and_cannot_chat(ann, bob):
    code = await bob.create_game(character="scarlet")
    await bob.add_bot(code)
    await bob.start_game(code)

    async def watch(_):
        return code

    async with ann(watch) as player:
        await player.sees("Watching", "Waiting for Miss Scarlet (Bob)")
        assert "Your hand" not in player.text
        await player.press("c")
        await player.sees("Spectators can read the chat")
        await bob.end_game(code)
        await player.sees("Sure on")
        assert "Rematch" not in player.text


async def test_a_lost_connection_shows_a_banner_and_mends_itself(ann, bob, server):
    async with Relay(server.port) as relay, ann(address=relay.address) as player:
        await start_with(player, bob)
        relay.refusing = True
        relay.cut()
        await player.sees("Connection lost.")
        await bob.send_chat(player.game.code, "still there?")
        relay.refusing = False
        await player.sees("Bob: still there?")
        await player.sees_no("Connection lost.")


async def test_a_guest_who_is_cut_off_sees_no_clock_and_is_told_to_ask_the_host(ann, bob, server):
    code = await bob.create_game(Settings(clock_seconds=3 * 86_400))

    async def join(session):
        await session.client.join_game(code)
        await bob.start_game(code)
        return code

    async with Relay(server.port) as relay, ann(join, address=relay.address) as player:
        await player.sees("hours left")
        relay.refusing = True
        relay.cut()
        await player.sees("ask them to run `clueless resume`")
        await player.sees_no("hours left")
        relay.refusing = False
        await player.sees("hours left")
