"""Every screen is accessible, fits a small phone, and works by keyboard."""

import re

import pytest
from playwright.async_api import expect

from support.browsers import DESKTOP, PHONE


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_every_screen_is_accessible_and_fits(visit, device, scheme):
    ann = await visit(device, color_scheme=scheme)
    faults = []

    async def check(screen, ready):
        await ready.first.wait_for()
        found = await ann.accessibility_faults() + await ann.overflowing()
        faults.extend(f"{screen}: {fault}" for fault in found)

    async def check_dialog(opener, text):
        await ann.press(opener)
        await check(str(opener), ann.dialog.get_by_text(text))
        await ann.page.keyboard.press("Escape")

    await ann.page.goto(f"{ann.origin}/nowhere")
    await check("no page", ann.text("no page"))
    await ann.page.goto(ann.origin)
    await check("sign-in", ann.page.locator(".fan li"))
    await ann.sign_in("W" * 32)
    await check("home", ann.text("no game under way"))
    await check_dialog("How to play", "envelope")
    await check_dialog("W" * 32, "0 wins")
    await check_dialog("Options against bots", "Opponents")
    # The dice edition on a phone and the other on a desktop cover both in each scheme.
    await ann.choose("The Big Bang Theory" if device is PHONE else "Clue-Less")
    await ann.press(re.compile("Play with friends"))
    await ann.choose("Full")
    await ann.choose("Instant")
    await check("settings", ann.dialog)
    await ann.press("Open the table")
    for seated in range(2, 7):
        await ann.press("Easy")
        await ann.text(f"{seated} of 6").wait_for()
    # Miss Scarlet suggests before any bot can, so none can end the game by luck first.
    await ann.choose("Leonard" if device is PHONE else "Miss Scarlet")
    await ann.say("Good luck")
    await check("lobby", ann.text("Good luck"))
    await ann.press("Deal the cards")

    checked = set()
    while not checked & {"Suggest", "Ask"}:
        assert await ann.wait_for_turn()
        step = (await ann.my_prompt.locator(".actions").inner_text() or "Move").split()[0]
        if step not in checked:
            checked.add(step)
            await check(step, ann.my_prompt)
        if step in ("Suggest", "Ask"):
            await check_dialog("Hint", "Do that")
            await ann.press(step, ann.my_prompt)
            await check("picker", ann.dialog)
            await ann.pick_cards()
        else:
            await ann.answer_prompt()
    await check("shown card", ann.button("Got it"))
    await ann.wait_for_turn()
    for tab in await ann.page.get_by_role("tab").all():
        await ann.touch(tab)
        await check(await tab.inner_text(), tab)
    await ann.open_tab("Notepad")
    await ann.touch(ann.page.get_by_role("rowheader").first)
    await check("a card's row", ann.dialog.get_by_text("Envelope"))
    await ann.press("Close")
    await ann.press("Menu")
    await check("menu", ann.dialog)
    await ann.press("End the game")
    await check("confirmation", ann.button("Go back"))
    await ann.press("End the game", ann.dialog)
    await check("ending", ann.text("Who could have known"))
    await ann.touch(ann.page.get_by_role("link", name="Watch the replay"))
    await check("replay", ann.text("The cards are dealt"))
    assert not faults, "\n".join(faults)


async def test_a_turn_by_keyboard_alone(seat_at_table):
    ann = await seat_at_table(reduced_motion="no-preference")
    keyboard = ann.page.keyboard

    async def tab_to(target, key="Tab"):
        await target.wait_for()
        for _ in range(30):
            if await target.evaluate("each => each == document.activeElement"):
                return
            await keyboard.press(key)
        pytest.fail(f"The keyboard never reached {target}.")

    await tab_to(ann.page.locator("[data-place]"), "Shift+Tab")
    await keyboard.press("Enter")
    await ann.text("You moved to the hallway").wait_for()

    boxes = ann.page.locator(".notepad tbody button")
    await tab_to(boxes.first)
    for key in ("ArrowDown", "ArrowRight"):
        await keyboard.press(key)
    await expect(ann.page.locator(":focus")).to_have_accessible_name(re.compile("Mustard, You"))

    await tab_to(ann.button("Accuse"), "Shift+Tab")
    await keyboard.press("Enter")
    for group in await ann.dialog.get_by_role("group").all():
        await tab_to(group.get_by_role("radio").first)
        await keyboard.press("ArrowRight")
    await tab_to(ann.button("Accuse", ann.dialog))
    await keyboard.press("Enter")
    await tab_to(ann.button("Yes, accuse"))
    assert await ann.accessibility_faults() == []
    assert not any(event.WhichOneof("kind").startswith("accused") for event in ann.events)
    await keyboard.press("Enter")
    await expect(ann.page.get_by_role("log")).to_contain_text("You accused Colonel Mustard")
