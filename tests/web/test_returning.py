"""Whatever interrupts a player, they come back to their seat with nothing lost."""

import asyncio
import re
import signal
from types import SimpleNamespace

from playwright.async_api import expect

from support.browsers import PHONE, Visitor
from support.relay import Relay
from support.servers import ServerProcess

LOST = "Connection lost"


async def hand_of(visitor):
    hand = visitor.page.get_by_role("region", name="Your cards")
    return await hand.text_content()


def forgive_lost_connections(visitor):
    """Chromium logs each connection that fails."""
    failed = re.compile("net::ERR_|WebSocket connection to|status of 503")
    visitor.errors[:] = [error for error in visitor.errors if not failed.search(error)]


async def test_reload_back_and_a_second_tab_keep_the_seat_marks_and_notes(seat_at_table):
    ann = await seat_at_table()
    hand = await hand_of(ann)
    await ann.page.get_by_role("button", name=re.compile(": unknown$")).first.click()
    await ann.page.get_by_label("Notes").fill("Plum is bluffing")
    await expect(ann.text("Saved.")).to_be_visible()

    async def is_seated(tab):
        await expect(tab.page).to_have_title(re.compile("● Your turn"))
        assert await hand_of(tab) == hand
        await expect(tab.button(re.compile("marked ×"))).to_have_count(1)
        await expect(tab.page.get_by_label("Notes")).to_have_value("Plum is bluffing")

    await ann.page.reload()
    await is_seated(ann)
    await ann.page.get_by_role("link", name="Home").click()
    await expect(ann.text("your turn")).to_be_visible()
    await ann.page.go_back()
    await is_seated(ann)

    second = Visitor(await ann.page.context.new_page(), ann.origin)
    await second.page.goto(ann.page.url)
    await is_seated(second)
    await second.press("End turn")
    await expect(ann.page).not_to_have_title(re.compile("Your turn"))
    assert second.errors == []


async def test_a_shown_card_stays_until_it_has_been_seen(visit):
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.press("Options against bots")
    for option in ("5", "Easy", "Miss Scarlet", "Instant"):
        await ann.choose(option)
    await ann.press("Deal the cards")
    while await ann.wait_for_turn() and await ann.answer_prompt() != "Suggest":
        pass
    await expect(ann.button("Got it")).to_be_visible()
    shown = await ann.dialog.text_content()
    await ann.page.reload()
    await expect(ann.dialog).to_have_text(shown)
    await ann.press("Got it")
    await ann.page.reload()
    await ann.my_prompt.wait_for()
    await expect(ann.dialog).to_have_count(0)


async def test_a_move_survives_a_dropped_socket_and_a_silent_one(seat_at_table, web_server):
    async with Relay(web_server.web_port) as relay:
        through = SimpleNamespace(web_port=relay.address.split(":")[1])
        ann = await seat_at_table(PHONE, server=through)
        relay.refusing = True
        relay.cut()
        await expect(ann.page.get_by_text(LOST)).to_be_visible()
        await ann.page.locator("[data-place]").tap()
        relay.refusing = False
        await expect(ann.text("You moved to the hallway")).to_be_visible()
        await expect(ann.page.get_by_text(LOST)).to_have_count(0)

        # A locked phone loses its socket without being told.
        relay.lose_replies()
        await ann.press("End turn")
        await expect(ann.page).not_to_have_title(re.compile("Your turn"))
        assert not any(news.answer.HasField("refusal") for news in ann.news)
        await ann.page.close()
    forgive_lost_connections(ann)


async def test_a_game_goes_on_after_the_server_is_killed_and_restarted(visit, tmp_path):
    options = ("--password", "sesame", "--public-url", "https://public.test")
    server = ServerProcess(tmp_path, "--placement", "shared", *options)
    with server:
        ann = await visit(server=server)
        await ann.page.goto(f"{ann.origin}/#name=Ann%20Lee")
        await expect(ann.page.get_by_label("Your name")).to_have_value("Ann Lee")
        await ann.page.get_by_label("password").fill("wrong")
        await ann.press("Come in")
        await expect(ann.page.get_by_role("alert").first).to_contain_text("password")
        assert "401" in ann.errors.pop()
        await ann.page.get_by_label("password").fill("sesame")
        await ann.press("Come in")
        await ann.press(re.compile("Play now"))
        await ann.wait_for_turn()
        hand = await hand_of(ann)
        await ann.from_menu("Share this game")
        link = ann.page.get_by_label("Invitation link")
        await expect(link).to_have_value(f"https://public.test/g/{ann.code}")
        await ann.press("Close")

        await asyncio.to_thread(server.stop, signal.SIGKILL)
        await expect(ann.page.get_by_text(LOST)).to_be_visible()
        await asyncio.to_thread(server.start)
        await expect(ann.page.get_by_text(LOST)).to_have_count(0, timeout=90_000)
        assert await hand_of(ann) == hand
        await ann.answer_prompt()
        await ann.page.close()
    forgive_lost_connections(ann)
