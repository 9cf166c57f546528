"""The companion for a real table, puzzles, the guided game and the coach."""

import re

import pytest
from playwright.async_api import expect

from clueless.coach import puzzle
from clueless.rules.rulebook import cards_of
from support.browsers import DESKTOP, PHONE
from support.games import rulebook
from support.table_notes import EXAMPLE, counts

DEVICES = pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])


async def check(ann, screen):
    assert await ann.accessibility_faults() + await ann.overflowing() == [], screen


async def pick(ann, group, *names):
    for name in names:
        options = ann.page.get_by_role("group", name=group, exact=True).locator("label")
        await ann.touch(options.filter(has=ann.page.get_by_text(name, exact=True)).locator("input"))


async def note_turn(ann, cards, shower, shown=None):
    await ann.press("Note a turn")
    for group, card in zip(("Suspect", "Weapon", "Room"), cards, strict=True):
        await pick(ann, group, card)
    await pick(ann, "Who showed a card", shower)
    if shown:
        await pick(ann, "Who", "Ann")
        await pick(ann, f"The card that {shower} showed", shown)
        await check(ann, "entry")
    await ann.press("Note it")
    await ann.page.locator('.note-bar[aria-busy="false"]').wait_for()


@DEVICES
async def test_a_real_tables_notes_are_tapped_in_corrected_and_kept(visit, device):
    ann = await (await visit(device)).sign_in("Ann")
    assert not [url for url in ann.urls if re.search("Companion|PuzzleScreen|Coach|Guide", url)]
    await ann.touch(ann.page.get_by_role("link", name="At a real table"))
    await ann.page.get_by_label("The others").fill("Bo Cy Di")
    await pick(ann, "Your cards", "Plum", "Rope", "Hall")
    await ann.press("Begin")
    await ann.text("It lists 3 cards").wait_for()
    await check(ann, "set-up")
    await pick(ann, "Your cards", "Study", "Kitchen")
    await ann.press("Begin")

    await note_turn(ann, ("White", "Knife", "Lounge"), "Cy", "Knife")
    await note_turn(ann, ("Peacock", "Lead Pipe", "Hall"), "Di")
    await note_turn(ann, ("Green", "Wrench", "Library"), "Nobody")
    await ann.page.reload()
    same = ann.text(f"{counts(EXAMPLE)[0]:,} deals agree")
    await same.wait_for()
    await check(ann, "notepad")
    await ann.press("Knife, Cy: yes")
    await ann.dialog.get_by_text("You saw Knife in Cy's hand").first.wait_for()
    await ann.press("Close")
    await ann.open_tab("Advice")
    await ann.text("bits").wait_for()
    await check(ann, "advice")

    await note_turn(ann, ("Green", "Wrench", "Library"), "Bo")
    await ann.text(re.compile("Line 8 .* clashes with line 7")).wait_for()
    await check(ann, "contradiction")
    await ann.press("Correct line 7")
    await pick(ann, "Who showed a card", "Bo")
    await ann.press("Note it")
    await ann.text("deals agree").wait_for()
    await ann.press("Undo")
    await ann.press("Undo")
    await ann.press("New game")
    await ann.press("Back to the last game")
    await same.wait_for()


async def test_pasted_notes_of_ten_players_fit_a_phone_and_stay_text(visit):
    ann = await (await visit(PHONE, color_scheme="dark")).sign_in("Ann")
    await ann.page.goto(f"{ann.origin}/notepad")
    await ann.press("Paste notes instead")
    notes = "players: <Al, Bo, Cy, Di, Ed, Flo, Gus, Hal, Ida, Josephine\nme: Bo\nhand: plum rope"
    await ann.page.get_by_role("textbox", name="Notes").fill(f"{notes}\nBo: what?")
    await ann.press("Save")
    await ann.dialog.get_by_text("Line 4: No card matches").wait_for()
    await ann.page.get_by_role("textbox", name="Notes").fill(notes)
    await ann.press("Save")
    await ann.page.get_by_role("columnheader", name="<Al").wait_for()
    await check(ann, "ten players")
    await ann.press("Note a turn")
    await ann.choose("Fact")
    await pick(ann, "Who", "<Al")
    await pick(ann, "What you learned", "Has")
    await pick(ann, "Cards", "Knife")
    await ann.press("Note it")
    await ann.button("Knife, <Al: yes").wait_for()
    await ann.press("Note a turn")
    await ann.choose("Accusation")
    for group, name in {
        "Who": "Di",
        "Suspect": "Green",
        "Weapon": "Wrench",
        "Room": "Hall",
    }.items():
        await pick(ann, group, name)
    await pick(ann, "How it went", "Right")
    await ann.press("Note it")
    await ann.text("It is Mr. Green, with the Wrench, in the Hall.").wait_for()


@DEVICES
async def test_a_puzzle_is_marked_up_guessed_at_and_explained(visit, device):
    ann, made = await (await visit(device)).sign_in("Ann"), puzzle("fiendish-1")
    await ann.touch(ann.page.get_by_role("link", name="Today's puzzle"))
    await ann.text("What is in the envelope?").wait_for()
    await ann.page.goto(f"{ann.origin}/puzzle/fiendish-1")
    await ann.press("Rope, Bo: unknown")
    await ann.page.reload()
    await ann.button("Rope, Bo: unknown, marked ×").wait_for()
    suspect, weapon, room = (
        rulebook("clue-less").cards[c].short_name for c in cards_of(made.answer)
    )
    for group, name in {"Suspect": suspect, "Weapon": weapon, "Room": "Kitchen"}.items():
        await pick(ann, group, name)
    await ann.press("Accuse")
    await ann.text("The clues rule that out").wait_for()
    await check(ann, "puzzle")
    await pick(ann, "Room", room)
    await ann.press("Accuse")
    await ann.text(made.steps[-1].supposing[-1]).wait_for()
    await check(ann, "answer")
    await ann.press("Easy")
    await ann.text("Easy: cross cards off").wait_for()


async def test_the_guide_teaches_a_first_game_and_the_coach_goes_through_it(visit):
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.press(re.compile("Learn by playing"))
    guide, taught = ann.page.get_by_role("complementary", name="Guide"), []
    while "Accusing." not in taught:
        assert await ann.wait_for_turn()
        title = await guide.locator("strong").inner_text()
        if title not in taught:
            taught.append(title)
            await check(ann, title)
        if await guide.locator(".primary").count():
            await ann.touch(guide.locator(".primary"))
            await expect(guide.locator("strong")).not_to_have_text(title)
        else:
            await ann.answer_prompt()
    assert {"The mystery.", "Move.", "Ask.", "The notepad."} <= set(taught)

    await ann.from_menu("End the game")
    await ann.press("End the game", ann.dialog)
    await ann.press("Ask the coach")
    await ann.dialog.get_by_text("You named").first.wait_for()
    await check(ann, "coach")
