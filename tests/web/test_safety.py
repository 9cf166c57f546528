import json
import urllib.request
from pathlib import Path

from playwright.async_api import expect

from support.browsers import PHONE

NAME = "<img src=n><b>Mallory</b>"
CHAT = "<script>document.title='ran'</script><a href=javascript:1>" + "W" * 200
INJECTED = "body :is(img, script, b, i, u, a[href*=elsewhere], a[href^=javascript])"


async def test_names_chat_and_an_editions_text_stay_text(visit):
    mallory = await (await visit(PHONE)).sign_in(NAME)

    async def shows(text):
        await expect(mallory.page.get_by_text(text).filter(visible=True).first).to_be_visible()
        assert await mallory.page.locator(INJECTED).count() == 0
        assert await mallory.overflowing() == []

    await shows("<img src=x> Title")
    await mallory.host("<img src=x> Title", "Slow")
    await shows("<script>document.title = 'ran'</script>")
    await shows(NAME)
    await mallory.say(CHAT)
    await shows(CHAT)
    await mallory.press("How to play")
    await shows("<u>tool")
    await mallory.press("Close")
    await mallory.choose("<img src=a>")
    await mallory.press("Easy")
    await mallory.press("Deal the cards")
    await shows("<u>Left</u>")
    await mallory.press("Power")
    await shows("<img src=p> Name a card.")
    await mallory.press("Use it")
    await mallory.press("Name a card")
    await mallory.pick_cards()
    await mallory.press("Got it")
    await mallory.open_tab("Notepad")
    await shows("&lt;Net&gt;")
    await mallory.open_tab("Story")
    await shows(NAME)
    await mallory.from_menu("End the game")
    await mallory.press("End the game", mallory.dialog)
    await shows("Who could have known")


async def test_opening_a_link_does_not_seat_a_player_until_they_ask(visit, client):
    code = await client.create_game()
    ann = await (await visit()).sign_in("Ann")
    await ann.page.goto(f"{ann.origin}/g/{code}")
    await expect(ann.text("1 of 6")).to_be_visible()
    await ann.press("Take a seat")
    await expect(ann.text("2 of 6")).to_be_visible()
    offline = ann.page.get_by_role("listitem").filter(has_text="offline")
    await expect(offline).to_have_count(1)
    await expect(offline).to_contain_text("Hal")


async def test_a_token_that_the_server_does_not_know_leads_to_a_new_sign_in(visit, client):
    code = await client.create_game()
    ann = await visit()
    await ann.page.goto(ann.origin)
    stale = json.dumps({"token": "forgotten", "id": "nobody", "name": "Ann"})
    await ann.page.evaluate("guest => localStorage['clueless.guest'] = guest", stale)
    await ann.page.goto(f"{ann.origin}/g/{code}")
    await expect(ann.text("no longer knows you")).to_be_visible()
    await ann.press("Take a seat")
    await expect(ann.text("2 of 6")).to_be_visible()


async def test_the_first_load_is_at_most_200_kb_compressed(visit, web_server):
    ann = await (await visit()).sign_in("Ann")
    await ann.press("Options against bots")
    await ann.press("Deal the cards")
    await ann.page.get_by_role("region", name="Board").wait_for()
    paths = {url.removeprefix(ann.origin) for url in ann.urls if "GameService" not in url}
    assert any(path.endswith(".js") for path in paths)
    sent = 0
    for path in paths:
        request = urllib.request.Request(
            web_server.web_url + path, headers={"Accept-Encoding": "gzip"}
        )
        with urllib.request.urlopen(request) as response:
            sent += len(response.read())
    print(f"The first load is {sent} bytes.")
    assert sent <= 200_000


async def test_the_page_links_to_the_licence_of_each_package_in_it(visit):
    ann = await (await visit()).sign_in("Ann")
    await ann.press("Ann")
    async with ann.page.expect_popup() as opened:
        await ann.page.get_by_role("link", name="these licences").click()
    text = await (await opened.value).locator("body").inner_text()
    package = Path(__file__).parents[2] / "clients/web/package.json"
    for name in json.loads(package.read_text())["dependencies"]:
        assert f"## {name} - " in text
    for wording in ("Permission is hereby granted", "Redistributions in binary", "Grant of Patent"):
        assert wording in text
