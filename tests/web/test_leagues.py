"""A league's night, as its organiser and a member see it."""

import csv
import io
import re

from playwright.async_api import expect

from support.browsers import PHONE
from support.quick_results import change_league, join_league_game, resign_once_dealt

PASSWORD = "a long password"


async def test_a_night_of_two_rounds(visit, player):
    olga = await (await visit()).resume_as(await player("Olga", PASSWORD))
    await olga.follow(re.compile("Leagues"))
    await olga.press("New league")
    await olga.fill("The league's name", "Thursdays")
    await olga.page.get_by_label("Turn clock").select_option("0")
    await olga.press("Create the league")
    await olga.is_refused("needs a clock", 400)
    await olga.page.get_by_label("Turn clock").select_option("600")
    await olga.touch(olga.dialog.get_by_text("House rules"))
    await olga.choose("Wins")
    await olga.press("Create the league")
    link = await olga.page.get_by_label("Invitation link").input_value()
    league, invitation = link.split("/")[-2:]

    ann = await visit(PHONE)
    await ann.page.goto(link)
    await ann.fill("Your name", "Ann")
    await ann.press("Come in")
    await expect(ann.text("Olga invites you to Thursdays")).to_be_visible()
    await expect(ann.text("The last player left: wins")).to_be_visible()
    await ann.press("Join the league")
    await expect(ann.page).to_have_url(f"{ann.origin}/l/{league}")
    await ann.press("Check in")
    bob, cal = await player("=Bob"), await player("Cal")
    for each in (bob, cal):
        await change_league(each, league, "JOIN", invitation=invitation)
    await olga.press("Check in =Bob")
    await expect(olga.text("2 of 4 checked in")).to_be_visible()
    await expect(olga.button("Seat a round")).to_have_count(0)
    await olga.press("Check in Cal")
    await olga.press("Seat a round")

    code = await join_league_game(bob, league)
    await expect(ann.text("Waiting for Cal.")).to_be_visible()
    await expect(ann.page.get_by_role("timer")).to_be_visible()
    assert ann.code == code

    # Going back is her own choice, so not even a reload sends her to the table again.
    await ann.follow("Back to the league")
    await expect(ann.button("Go to your game")).to_be_visible()
    await ann.page.reload()
    await expect(ann.button(re.compile("Void|Stop waiting|Replace the link"))).to_have_count(0)
    await ann.press("Go to your game")
    await cal.join_game(code)
    for each in (bob, cal):
        await resign_once_dealt(each, code)
    await expect(ann.ending).to_contain_text("You are number 1, with 3 points")
    leader = olga.page.get_by_role("table", name="Standings").locator("tbody tr").first
    await expect(leader.locator("th, td")).to_have_text(["1", "Ann", "3", "1", "0", "1", "0"])
    rows = csv.DictReader(io.StringIO(await olga.download("Download as CSV")))
    assert {row["name"]: row["points"] for row in rows} == {"Ann": "3", "'=Bob": "0", "Cal": "0"}

    await olga.press("Seat a round")
    second = await join_league_game(bob, league)
    await expect(ann.text("Waiting for Cal.")).to_be_visible()
    assert ann.code == second != code
    await olga.confirm("Stop waiting")
    await expect(ann.page.get_by_role("tab", name="Board")).to_be_visible()
    await olga.press(f"Void {second}")
    await olga.press("Void the game")
    await expect(ann.ending).to_contain_text("called off")

    await olga.press("Begin a new season")
    await olga.fill("The season's name", "Winter")
    await olga.press("Begin it")
    await ann.follow("See the standings")
    await expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Winter")
    await ann.page.get_by_label("Season").select_option(label="Season 1")
    await ann.follow(f"Replay {code}")
    await expect(ann.text("The cards are dealt")).to_be_visible()
    assert any(url.endswith("/GetLeagueReplay") for url in ann.urls)
    await ann.follow("Back to the league")

    await olga.press("Change the settings")
    await olga.fill("The league's name", "Fridays")
    await olga.press("Save")
    await expect(ann.page.get_by_role("heading", level=1)).to_contain_text("Fridays")
    await olga.press("More about Ann")
    await olga.confirm("Remove from the league")
    await ann.is_refused("no such league", 404)
    await olga.confirm("Replace the link")
    await expect(olga.page.get_by_label("Invitation link")).not_to_have_value(link)
    await ann.page.goto(link)
    await ann.is_refused("ask for a new link", 404)
    await olga.confirm("Delete the league")
    await expect(olga.text("You are in no league")).to_be_visible()
