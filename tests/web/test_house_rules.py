"""House rules, the notepad's record, and turns that end by themselves."""

import re

from playwright.async_api import expect

from clueless.v1.table_pb2 import ASSIST_RECORD
from support.browsers import PHONE


async def test_house_rules_show_in_the_lobby_the_rules_the_replay_and_the_rematch(visit, client):
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.choose("Classic")
    await ann.press(re.compile("Play with friends"))
    await ann.touch(ann.dialog.get_by_text("House rules"))
    for option in ("One die", "Wins"):
        await ann.choose(option)
    assert await ann.accessibility_faults() + await ann.overflowing() == []
    await ann.press("Open the table")
    await expect(ann.text("House rule: one die")).to_be_visible()
    code = ann.code
    await client.join_game(code, character="plum")
    assert (await client.get_view(code)).view.table.settings.assist == ASSIST_RECORD
    await ann.text("2 of 6").wait_for()
    await ann.press("Deal the cards")
    assert await ann.wait_for_turn()
    await ann.press("How to play")
    await expect(ann.dialog).to_contain_text("roll one die")
    await ann.page.keyboard.press("Escape")
    assert await ann.answer_prompt() == "Roll"
    await expect(ann.text(re.compile(r"You rolled [1-6]\."))).to_be_visible()

    await client.resign(code)
    await expect(ann.ending).to_contain_text("Everyone else is out. You win!")
    await ann.touch(ann.page.get_by_role("link", name="Watch the replay"))
    await expect(ann.text("House rules: one die, the last player left wins.")).to_be_visible()
    await ann.page.go_back()
    await ann.press("Rematch")
    await expect(ann.page).not_to_have_url(re.compile(code))
    await expect(ann.text("House rule: one die")).to_be_visible()


async def test_an_idle_turn_ends_by_itself_once_the_player_asks(seat_at_table):
    ann = await seat_at_table()
    await expect(ann.page.get_by_role("columnheader", name="Plum Hal")).to_be_visible()
    await ann.press("Menu")
    await ann.page.get_by_label("End idle turns for me").check()
    await ann.page.keyboard.press("Escape")
    await expect(ann.text("You moved to the hallway")).to_be_visible()
    await expect(ann.text("Turn 2")).to_be_visible()
