"""Rated games, a league's evening and moderation on the full screen, with a real server."""

import asyncio
from functools import partial

import pytest
from textual.events import Paste

from clueless.v1 import league_pb2 as leagues
from clueless.v1.account_pb2 import RegisterRequest, RegisterResponse
from clueless_client import Client
from clueless_client.connection.connecting import connect
from clueless_client.connection.options import ConnectOptions
from clueless_client.presenter.moderation import get_account
from clueless_client.tui import navigation
from clueless_client.tui.dialogs.entry import Entry
from clueless_client.tui.dialogs.form import Form
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.screens.league import LeagueScreen
from clueless_client.tui.table.end import EndView
from clueless_client.tui.table.game import GameView
from clueless_client.tui.table.lobby import LobbyView
from support.devices import PASSWORD, register, unique
from support.screens import run_app
from support.waiting import until


@pytest.fixture
async def account(server):
    """These options sign in as an account."""
    options = ConnectOptions(server.address, unique("Ann"))
    async with connect(options, pytest.fail) as session:
        await session.client.call(RegisterRequest(password=PASSWORD), RegisterResponse)
    return options


async def test_home_hosts_a_rated_game_and_looks_for_one(account, server):
    async with (
        run_app(partial(navigation.from_home, options=account)) as player,
        Client(server.address) as rival,
    ):
        await player.sees("●")
        await player.press("h")
        await player.choose("Rated")
        await player.at_stage(LobbyView)
        await player.sees("Rated  Lobby")
        await player.press("o")
        await player.opens(Form)
        await player.press("down", "right", "right", "enter")
        await player.until(lambda: player.game.table.settings.clock_seconds == 30)
        assert player.game.table.settings.rated
        await player.press("q")

        await player.opens(HomeScreen)
        await player.press("m")
        await player.choose("Rated: Clue-Less")
        await player.sees("Looking for a rated game")
        await player.press("escape")
        await player.opens(HomeScreen)

        await player.press("m")
        await player.choose("Rated: The Big Bang")
        await register(rival, "Bob")
        code = await rival.quick_match("big-bang", rated=True)
        await player.at_stage(GameView)
        await player.sees(f"{code}  Rated")


async def test_a_league_takes_its_member_from_round_to_round(account, bob, server):
    async with connect(account, pytest.fail) as session:
        settings = {"game": {"house_rules": {"last_seat_wins": True}}}
        request = leagues.CreateLeagueRequest(name="[b]Tuesdays", settings=settings)
        league = (await session.client.call(request, leagues.CreateLeagueResponse)).league

        async def change(client, action):
            request = leagues.ChangeLeagueRequest(
                league=league.id, action=f"LEAGUE_ACTION_{action}", invitation=league.invitation
            )
            return (await client.call(request, leagues.ChangeLeagueResponse)).league

        cy = bob.guest()
        await cy.sign_in("Cy")
        for member in (bob, cy):
            await change(member, "JOIN")
            await change(member, "CHECK_IN")
        navigator = partial(
            navigation.play_league, options=account, find=lambda _: asyncio.sleep(0, league)
        )
        async with run_app(navigator) as player:
            await player.sees("[b]Tuesdays: Season 1", "Checked in, 3 of 3", "s Seat a round")
            await player.press("s")
            await player.at_stage(LobbyView)
            first = player.game.code
            await bob.join_game(first)
            await player.sees("Waiting for Cy. The game starts when they come")
            await cy.join_game(first)
            for member in (bob, cy):
                await member.resign(first)
            await player.at_stage(EndView)

            async def seats_a_round():
                request = leagues.GetLeagueRequest(league=league.id)
                answer = await session.client.call(request, leagues.GetLeagueResponse)
                return leagues.LEAGUE_ACTION_SEAT_ROUND in answer.league.allowed

            await until(seats_a_round)
            await change(session.client, "SEAT_ROUND")
            await player.at_stage(LobbyView)
            assert player.game.code != first and player.game.me

            await change(session.client, "START_TABLES")
            await player.opens(LeagueScreen)
            await player.sees("(you)", "Round 2")
            await player.press("q")
            await player.until(lambda: not player.app.is_running or player.app._exit)
        assert [*player.app.exit_messages.values()] == ["You are checked out of [b]Tuesdays."]


async def test_the_menu_and_the_chat_line_mute_block_and_report(ann, bob):
    async with ann() as player:
        code, client = player.game.code, player.game.client
        await bob.join_game(code)
        await bob.send_chat(code, "fools")
        await player.sees("Bob: fools")
        await player.press("m")
        await player.choose("Mute, block or report")
        await player.choose("Bob")
        await player.sees("hide a player's chat")
        await player.choose("Report")
        await player.opens(Entry)
        player.app.post_message(Paste("Insults"))
        await player.press("enter")
        await player.sees("You have reported Bob")

        await player.press("m")
        await player.choose("Mute, block or report")
        await player.choose("Bob")
        await player.sees("hide a player's chat")
        await player.choose("Block")
        await player.sees("Bob is blocked")
        assert [each.id for each in (await get_account(client)).blocked] == [bob.player.id]

        await player.press("c")
        player.app.post_message(Paste("/unblock bob"))
        await player.press("enter")
        await player.sees("Bob is no longer blocked")
        assert not any("unblock" in line.text for line in player.game.story)
