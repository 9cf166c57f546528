"""Rated games, the leaderboard and profiles."""

import re

from playwright.async_api import expect

from clueless.v1.record_pb2 import GetLeaderboardRequest, GetLeaderboardResponse
from support.browsers import PHONE
from support.quick_results import win_rated_game
from support.waiting import until

PASSWORD = "a long password"


async def test_a_rated_match_is_for_accounts_and_can_be_called_off(visit, player):
    guest = await (await visit()).sign_in("Ann")
    await guest.press(re.compile("Rated match"))
    await guest.is_refused("accounts", 403)
    await guest.press("Go back")
    await guest.press(re.compile("Play with friends"))
    await guest.page.get_by_role("checkbox", name="Rated").check()
    await guest.press("Open the table")
    await guest.is_refused("accounts", 403)

    fay = await (await visit(PHONE)).resume_as(await player("Fay", PASSWORD))
    gus = await (await visit()).resume_as(await player("Gus", PASSWORD))
    asked = []
    fay.page.on("request", lambda call: "QuickMatch" in call.url and asked.append(call))
    await fay.press(re.compile("Rated match"))
    await until(lambda: len(asked) >= 2)
    assert asked[0].post_data_buffer == asked[1].post_data_buffer
    async with fay.page.expect_event("requestfailed", lambda call: "QuickMatch" in call.url):
        await fay.press("Stop looking")

    for each in (fay, gus):
        await each.press(re.compile("Rated match"))
    await expect(fay.page.get_by_role("heading", level=1)).to_contain_text("Turn 1 · rated")
    await gus.from_menu("Resign")
    await expect(gus.dialog).to_contain_text("rated loss")
    await gus.press("Resign", gus.dialog)
    await expect(fay.button(re.compile("out · Gus"))).to_be_visible()


async def test_the_leaderboard_pages_and_leads_to_profiles_and_replays(visit, player):
    best, second, *rest = [await player(f"Ranked {n} {'x' * n}", PASSWORD) for n in range(21)]
    for start in range(0, len(rest), 7):
        await win_rated_game(best, *rest[start : start + 7], edition="crowd")
    for _ in range(8):
        code = await win_rated_game(best, second, edition="crowd")

    async def all_counted():
        board = await best.call(GetLeaderboardRequest(edition="crowd"), GetLeaderboardResponse)
        return board.mine.games == 11

    await until(all_counted)
    ann = await (await visit(PHONE)).resume_as(best)
    await ann.follow(re.compile("Leaderboard"))
    await ann.page.get_by_label("Mystery").select_option("crowd")
    await expect(ann.text("You are number 1 of 21, with a rating of")).to_be_visible()
    rows = ann.page.locator("tbody tr")
    await expect(rows).to_have_count(20)
    await expect(rows.filter(has_text="provisional")).to_have_count(19)
    await ann.press("Next page")
    await expect(rows).to_have_count(1)
    await ann.touch(rows.get_by_role("link"))
    await expect(ann.button("Mute")).to_be_visible()
    await ann.page.go_back()
    await expect(ann.text("Page 2 of 2")).to_be_visible()
    await ann.press("Find me")
    await ann.follow("Ranked 0")

    await expect(ann.page.get_by_role("img", name="The rating went from")).to_be_visible()
    await expect(ann.page.locator(".totals")).to_have_text(
        "Among people11 games, 11 winsWith bots0 games, 0 wins"
    )
    rival = ann.page.get_by_role("row", name="Ranked 1 x")
    await expect(rival.get_by_role("cell")).to_have_text(["8", "8", "0"])
    await expect(ann.button("Mute")).to_have_count(0)
    results = ann.page.locator(".history li")
    await expect(results).to_have_count(10)
    await expect(results.first).to_contain_text(re.compile(r"Won rating \+\d+"))
    await ann.press("Show more")
    await expect(results).to_have_count(11)
    await expect(ann.button("Show more")).to_have_count(0)
    await ann.follow(f"Replay {code}")
    await expect(ann.text("The cards are dealt")).to_be_visible()
