"""The ways from Home to a table, on a real server."""

from contextlib import asynccontextmanager
from functools import partial

import pytest
from textual.events import Paste

from clueless.v1.table_pb2 import Settings
from clueless_client.connection.options import ConnectOptions
from clueless_client.tui import navigation
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.home.servers import read_invitation
from clueless_client.tui.table.game import GameView
from clueless_client.tui.table.lobby import LobbyView
from support.relay import Relay
from support.screens import run_app


@asynccontextmanager
async def at_home(address):
    navigator = partial(navigation.from_home, options=ConnectOptions(address, "Ann"))
    async with run_app(navigator) as player:
        await player.opens(HomeScreen)
        yield player


async def test_a_new_game_appears_by_itself_and_a_click_joins_it(server, bob):
    async with at_home(server.address) as player:
        await player.sees(f"● {server.address}")
        code = await bob.create_game()
        await player.click_on(code)
        await player.at_stage(LobbyView)
        assert player.game.me

        await bob.end_game(code)
        await player.opens(HomeScreen)
        await player.sees("The lobby closed without a game.")


@pytest.mark.parametrize("form", ["clueless join {0} --server {1.address}", "{1.web_url}/g/{0}"])
async def test_a_pasted_invitation_joins_a_game_on_another_server(server, bob, form):
    code = await bob.create_game(Settings(private=True))
    async with Relay(server.port) as gone:
        gone.refusing = True
        async with at_home(gone.address) as player:
            await player.sees(f"○ {gone.address}")
            await player.press("j")
            await player.opens(Entry)
            await player.press("enter")
            await player.sees("Type the game's code.")
            player.app.post_message(Paste(form.format(code, server)))
            await player.press("enter")
            await player.at_stage(LobbyView)
            assert player.game.code == code and player.game.me


async def test_hosting_and_a_quick_match(server):
    async with at_home(server.address) as player:
        await player.sees("●")
        await player.press("h")
        await player.choose(f"On {server.address}")
        await player.at_stage(LobbyView)
        assert player.game.is_host
        await player.press("q")
        await player.sees("Your games", "1 of 6 seats taken")

        await player.press("m")
        await player.choose("The Big Bang")
        await player.at_stage(GameView)
        assert len(player.game.table.members) == 4


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("abc def", ("abc def", "", False)),
        ("it's", ("it's", "", False)),
        ("clueless join ABCDEF --server '[::1]:7' --tls", ("ABCDEF", "[::1]:7", True)),
        ("clueless watch ABCDEF --server", ("ABCDEF", "", False)),
    ],
)
def test_reading_an_invitation(typed, read):
    assert read_invitation(typed) == read
