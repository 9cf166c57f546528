"""Whole games, with a browser, a terminal and a bot at one table."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from clueless.detective import review
from clueless_client import Client
from support.browsers import DESKTOP, PHONE

TITLES = {
    "clue-less": "Clue-Less",
    "big-bang": "The Big Bang Theory",
    "classic": "Classic",
    "lighthouse": "The Dark Lighthouse",
}


@pytest.mark.parametrize(
    ("edition", "device"),
    [
        pytest.param(edition, device, id=f"{edition}-{size}")
        for edition in TITLES
        for size, device in {"phone": PHONE, "desktop": DESKTOP}.items()
        if (edition, size) != ("classic", "desktop")
    ],
)
async def test_a_browser_and_a_terminal_finish_a_game(visit, terminal, client, edition, device):
    ann = await (await visit(device)).sign_in("Ann")
    assert not await ann.page.evaluate("isSecureContext")
    await ann.host(TITLES[edition], "Instant")
    # Only the bot accuses, and an expert that guessed wrongly would leave the game without an end.
    await ann.press("Medium")
    bob = terminal.start("join", ann.code, "--plain", "--name", "Bob")
    await expect(ann.text("3 of")).to_be_visible()
    await ann.press("Deal the cards")
    await asyncio.to_thread(bob.expect, "The cards are dealt")
    bob.type(*["1"] * 3000)
    bobs_game = asyncio.create_task(asyncio.to_thread(bob.expect, "The seal holds"))

    moves = await ann.play_to_the_end()
    await bobs_game

    replay = await client.get_replay(ann.code)
    names = {card.id: card.name for card in replay.edition.cards}
    ending = replay.position.ending
    assert f"{names[ending.winner]} (Medium bot) wins!" in bob.transcript
    await expect(ann.ending).to_contain_text(f"{names[ending.winner]} (Medium bot) wins!")
    await expect(ann.ending).to_contain_text(re.compile(f"It was .*{names[ending.envelope.room]}"))
    await expect(ann.ending).to_contain_text("The seal holds")
    await expect(ann.ending).to_contain_text("every answer agrees")
    await expect(ann.ending).to_contain_text("Could be sure on turn")
    assert moves or replay.position.turn.number <= 2


async def test_a_player_follows_hints_then_replays_and_plays_again(visit, web_server):
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.press("Options against bots")
    for option in ("1", "Easy", "Full", "Instant"):
        await ann.choose(option)
    await ann.press("Deal the cards")
    while await ann.wait_for_turn():
        prompt = await ann.my_prompt.get_attribute("data-prompt")
        await ann.press("Hint")
        await ann.press(re.compile("Do that|Yes, accuse"))
        await ann.page.locator(f'[data-prompt="{prompt}"]').wait_for(state="detached")
    # The bot can be lucky, and a hint can be a guess, so the replay says what the page must show.
    async with Client(web_server.address, token=await ann.token()) as client:
        replay = await client.get_replay(ann.code)
    await expect(ann.ending).to_contain_text(re.compile(r"You win!|\(Easy bot\) wins!"))
    verdicts = [
        f"Could be sure on turn {seat.sure_on}." if seat.sure_on else "Never certain."
        for seat in review(replay).seats
    ]
    await expect(ann.ending.get_by_role("listitem").locator(".help")).to_contain_text(verdicts)

    first = ann.code
    await ann.touch(ann.page.get_by_role("link", name="Watch the replay"))
    await expect(ann.text("The cards are dealt")).to_be_visible()
    await ann.press("To the end")
    await expect(ann.text("That is right")).to_be_visible()
    await ann.page.go_back()
    await ann.press("Rematch")
    await expect(ann.page).not_to_have_url(re.compile(first))
    await expect(ann.page.get_by_role("tab", name="Board")).to_be_visible()
