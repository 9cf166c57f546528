"""The club's screens are accessible, fit a small phone, and show markup as text."""

import re

import pytest
from playwright.async_api import expect

from clueless.v1.league_pb2 import CreateLeagueRequest, CreateLeagueResponse
from clueless.v1.record_pb2 import GetProfileRequest, GetProfileResponse
from support.browsers import DESKTOP, PHONE
from support.quick_results import (
    LAST_SEAT_WINS,
    change_league,
    join_league_game,
    resign_once_dealt,
    win_rated_game,
)
from support.waiting import until

PASSWORD = "a long password"
TITLE = "<img src=t><b>League</b>" + "W" * 36
INJECTED = "body :is(img, script, b, i, u)"


@pytest.mark.parametrize(
    ("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "desktop"]
)
async def test_every_club_screen_is_accessible_and_fits(visit, player, device, scheme):
    own_name, other_name = scheme.ljust(32, "W"), f"<img src=n><b>{scheme}</b>"
    own, other = await player(own_name, PASSWORD), await player(other_name, PASSWORD)
    third = await player("<i>Third</i>")
    for pair in ((own, other), (other, own), (own, other)):
        await win_rated_game(*pair, edition="markup")
    request = CreateLeagueRequest(name=TITLE, settings={"game": {"house_rules": LAST_SEAT_WINS}})
    league = (await own.call(request, CreateLeagueResponse)).league
    for each in (own, other, third):
        await change_league(each, league.id, "JOIN", invitation=league.invitation)
        await change_league(each, league.id, "CHECK_IN")

    async def all_rated():
        ratings = (await own.call(GetProfileRequest(), GetProfileResponse)).profile.ratings
        return ratings and ratings[0].games == 3

    await until(all_rated)
    ann = await visit(device, color_scheme=scheme)
    faults = []

    async def check(screen, ready):
        await ready.first.wait_for()
        found = await ann.accessibility_faults() + await ann.overflowing()
        faults.extend(f"{screen}: {fault}" for fault in found)
        assert await ann.page.locator(INJECTED).count() == 0

    async def check_dialog(opener, ready):
        await ann.press(opener)
        await check(opener, ready)
        await ann.page.keyboard.press("Escape")

    await ann.page.goto(f"{ann.origin}/link")
    await check("device link", ann.button("Use the code"))
    await ann.follow("Home")
    await ann.press("I have an account")
    await check("login", ann.button("Log in"))
    await ann.fill("Your name", own_name)
    await ann.fill("Password", PASSWORD)
    await ann.press("Log in")

    await ann.follow(re.compile("Leaderboard"))
    await ann.page.get_by_label("Mystery").select_option("markup")
    await check("leaderboard", ann.link(other_name))
    await ann.follow(other_name)
    await check("profile", ann.page.locator(".history li"))
    await check_dialog("Report", ann.button("Send the report"))
    await ann.press("Block")
    await ann.button("Unblock").wait_for()

    await ann.follow("Home")
    await ann.follow(re.compile("Leagues"))
    await check("leagues", ann.text(TITLE))
    await check_dialog("New league", ann.button("Create the league"))
    await ann.follow(re.compile("League"))
    await ann.press("Seat a round")
    await check("awaited", ann.text(re.compile("Waiting for .*Third")))
    for each in (other, third):
        code = await join_league_game(each, league.id)
    for each in (other, third):
        await resign_once_dealt(each, code)
    await check("ending", ann.text("with 3 points"))
    await ann.follow("See the standings")
    await check("league", ann.page.get_by_role("img", name="QR code"))
    await expect(ann.page.get_by_role("heading", level=1)).to_contain_text(TITLE)

    await ann.page.goto(f"{ann.origin}/account")
    await check("account", ann.link(other_name))
    await check_dialog("Add a device", ann.page.get_by_role("img", name="QR code"))
    await ann.fill("Current password", PASSWORD)
    await ann.fill("New password", "another password")
    await ann.press("Change the password")
    await check("recovery code", ann.button("I have kept it"))
    assert not faults, "\n".join(faults)
