"""A game of each edition on a real server, with a bot's choices typed on the keys."""

import random
from functools import partial

from clueless.detective import make_bot
from clueless.v1.table_pb2 import BOT_LEVEL_EXPERT
from clueless_client.connection.options import ConnectOptions
from clueless_client.connection.profile import Profile
from clueless_client.tui import navigation
from clueless_client.tui.dialogs.form import Form
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.screens.replay import ReplayScreen
from clueless_client.tui.screens.welcome import WelcomeScreen
from clueless_client.tui.table.end import EndView
from clueless_client.tui.table.game import GameView
from support.screens import LARGE, run_app


async def play_to_the_end(player):
    await player.at_stage(GameView)
    game, told, actions = player.game, 0, 0
    bot, rng = make_bot(BOT_LEVEL_EXPERT, game.book, game.view.seat), random.Random(1)
    while True:
        await player.until(lambda: game.must_act or game.is_over)
        if game.is_over:
            break
        for event in game.events[told:]:
            bot.observe(event)
        told, actions = len(game.events), actions + 1
        await player.play(bot.choose(game.view, rng))
    await player.at_stage(EndView)
    envelope = game.view.position.ending.envelope
    assert actions and game.view.position.ending.winner
    await player.sees("The seal holds", "Sure on", game.words.name(envelope.weapon))


async def test_a_newcomer_plays_clue_less_against_bots_from_home(server):
    navigator = partial(navigation.from_home, options=ConnectOptions(server.address))
    async with run_app(navigator) as player:
        await player.opens(WelcomeScreen)
        await player.press("enter")
        await player.sees("cannot be empty")
        await player.press(*"Zoe", "enter")
        await player.opens(HomeScreen)
        assert Profile().read().name == "Zoe"

        await player.press("p")
        await player.opens(Form)
        await player.press("down", "down", "left", "down", "down", "down", "left", "left")
        await player.sees("‹ expert ›", "‹ none ›")
        await player.press("enter")
        await play_to_the_end(player)
        code = player.game.code

        await player.press("q")
        home = await player.opens(HomeScreen)
        await player.until(lambda: home.games.found)
        await player.press("up")
        await player.sees("Your finished games", code)
        await player.press("enter")
        await player.opens(ReplayScreen)
        await player.press("end")
        await player.sees("★ Envelope", "wins!")
        await player.press("q")
        await player.opens(HomeScreen)
        await player.press("q")
        await player.until(lambda: not player.app.is_running)
    assert not player.app.exit_messages


async def test_a_host_plays_big_bang_and_a_rematch_begins_with_one_key(ann):
    async with ann(size=LARGE, edition="big-bang") as player:
        for seats in (2, 3, 4):
            await player.press("b")
            await player.choose("Expert")
            await player.sees(f"{seats} of 6")
        await player.press("s")
        await play_to_the_end(player)
        first = player.game

        await player.press("r")
        await player.until(lambda: player.table and player.game is not first)
        await player.at_stage(GameView)
        names = [sorted(m.name for m in game.table.members) for game in (first, player.game)]
        assert names[0] == names[1]
        code = player.game.code
    assert player.app.exit_messages == {
        code: f"Your seat is kept. Come back with:\n  clueless resume {code}"
    }
