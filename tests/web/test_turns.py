"""The parts of a turn that a whole game may never reach."""

import re

import pytest
from playwright.async_api import expect

from support.browsers import PHONE

COUNT_NOTES = """
window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes++; start.call(this, when); };
"""


@pytest.mark.parametrize(
    ("character", "then"),
    [
        ("Leonard", "Move"),
        ("Penny", "Move"),
        ("Howard", "Ask"),
        ("Raj", "Look"),
        ("Bernadette", "Pick"),
        ("Amy", "Ask"),
    ],
)
async def test_each_power_leads_to_its_choice(visit, character, then):
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.choose("The Big Bang Theory")
    await ann.press("Options against bots")
    for option in ("1", "Easy", character, "Instant"):
        await ann.choose(option)
    await ann.press("Deal the cards")
    while await ann.wait_for_turn() and await ann.answer_prompt() != "Power":
        pass
    assert await ann.wait_for_turn()
    assert await ann.answer_prompt() == then
    assert character.lower() in [event.power_used for event in ann.events]


async def test_my_turn_changes_the_title_and_chimes_unless_sound_is_off(seat_at_table, client):
    ann = await seat_at_table()
    await ann.page.evaluate(f"() => {{ {COUNT_NOTES} }}")

    async def notes_after_a_pause():
        await client.pause_game(ann.code)
        await expect(ann.page).to_have_title(re.compile("^The game is paused"))
        await client.pause_game(ann.code, False)
        await expect(ann.page).to_have_title(re.compile("^● Your turn"))
        return await ann.page.evaluate("notes")

    assert await notes_after_a_pause() == 2
    await ann.press("Menu")
    await ann.page.get_by_label("Sound on my turn").uncheck()
    assert await notes_after_a_pause() == 2
