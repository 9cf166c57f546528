"""Finding a table, and all that its players and its host can ask of it."""

import re

from playwright.async_api import expect

from clueless.v1.table_pb2 import Settings
from support.browsers import PHONE


async def test_a_friend_comes_by_the_copied_link_and_the_host_runs_the_table(visit):
    ann = await (await visit()).sign_in("Ann")
    await ann.host("Clue-Less", "Slow")
    await ann.press("Copy")
    message = ann.page.get_by_role("textbox", name="Message")
    await message.press("Control+v")
    await expect(message).to_have_value(f"{ann.origin}/g/{ann.code}")
    await message.clear()
    bob = await (await visit(PHONE)).sign_in("Bob", ann.code)
    await expect(bob.text("Waiting for Ann")).to_be_visible()
    await expect(bob.button("Change the settings")).to_have_count(0)

    await ann.press("Easy")
    await ann.press("Remove Easy bot")
    await ann.press("Change the settings")
    await ann.page.get_by_label("Mystery").select_option("lighthouse")
    await ann.press("Save")
    await expect(bob.page.get_by_role("heading", level=1)).to_contain_text("Lighthouse")
    await ann.press("Deal the cards")

    await ann.open_tab("Chat")
    await ann.say("Hello")
    await expect(bob.page.get_by_role("tab", name="Chat")).to_contain_text("1 unread")
    await ann.from_menu("Pause the game")
    await expect(bob.text("The game is paused")).to_be_visible()
    await ann.press("Resume the game", ann.page.locator(".prompt"))
    await ann.press("Menu")
    await ann.page.get_by_label("Turn clock").select_option("600")
    await expect(bob.page.get_by_role("timer")).to_contain_text(re.compile("9:|10:00"))
    await ann.press("Close")

    sam = await (await visit()).sign_in("Sam")
    await sam.choose("Live")
    await sam.press(f"Watch {ann.code}")
    await expect(sam.page.get_by_role("heading", level=1)).to_contain_text("watching")
    await ann.from_menu("Bar spectators")
    await expect(sam.page.get_by_role("alert").first).to_contain_text("spectators")

    await ann.from_menu("Make Bob the host")
    await ann.press("Make Bob the host", ann.dialog)
    await bob.from_menu("End the game")
    await bob.press("End the game", bob.dialog)
    await expect(ann.ending).to_contain_text("called off")
    await bob.press("Rematch")
    await expect(ann.ending).to_contain_text("Bob asked for a rematch")
    await ann.press("Decline the rematch")
    await expect(ann.ending).to_contain_text("You declined the rematch")


async def test_teammates_share_a_chat_and_lose_none_of_their_notes(visit, client):
    code = await client.create_game(Settings(edition="big-bang", teams=True, clock_seconds=0))
    ann = await (await visit()).sign_in("Ann", code)
    bob = await (await visit()).sign_in("Bob", code)
    await bob.press("Join team 2")
    await expect(bob.button("Join team 1")).to_be_visible()
    await client.start_game(code)

    for person in (ann, bob):
        await person.open_tab("Chat")
    await ann.choose("My team")
    await ann.say("Ask about the roof")
    await expect(bob.text("Ask about the roof")).to_be_visible()
    assert not (await client.get_view(code)).desk.team_chat

    # Bob writes while he cannot reach the server, so his edit is of notes that are out of date.
    await bob.page.route("**/WriteNotes", lambda route: route.abort())
    await bob.page.get_by_label("Notes").fill("From Bob")
    await ann.page.get_by_label("Notes").fill("From Ann")
    await expect(ann.text("Saved.")).to_be_visible()
    await expect(bob.page.get_by_text("cannot be reached")).to_be_visible()
    await bob.page.unroute("**/WriteNotes")
    await ann.page.get_by_label("Notes").blur()
    await expect(ann.page.get_by_label("Notes")).to_have_value("From Bob\nFrom Ann")
    assert all(re.search("ERR_FAILED|409", error) for error in bob.errors)
    bob.errors.clear()


async def test_a_player_finds_games_by_list_code_and_quick_match(visit, client):
    code = await client.create_game()
    ann = await (await visit(PHONE)).sign_in("Ann")
    await ann.choose("Open")
    await ann.press(f"Join {code}")
    await expect(ann.text("2 of 6")).to_be_visible()
    await ann.from_menu("Leave the table")
    await ann.press("Leave the table", ann.dialog)

    await ann.page.get_by_label("Game code or link").fill("zzz zzz")
    await ann.press("Join")
    await expect(ann.page.get_by_role("alert").first).to_contain_text(re.compile("no game", re.I))
    assert "404" in ann.errors.pop()
    await ann.page.go_back()

    await ann.press(re.compile("Quick match"))
    await expect(ann.page.get_by_role("tab", name="Board")).to_be_visible()
    await ann.from_menu("Resign")
    await ann.press("Resign", ann.dialog)
    await ann.press("Skip to the end", ann.page.locator(".prompt"))
    await expect(ann.ending).to_contain_text("wins!", timeout=90_000)
