"""Real Chromium, and a person who uses the page in it."""

import contextlib
import json
import random
import re
import shutil
from pathlib import Path

from playwright.async_api import TimeoutError as TimedOut
from playwright.async_api import async_playwright, expect

from clueless.v1.service_pb2 import PlayResponse
from support.waiting import until

# Under this name, unlike under localhost, a page is not a secure context, as on a home network.
HOST = "games.test"
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"

expect.set_options(timeout=30_000)


@contextlib.asynccontextmanager
async def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "These tests need Chromium on PATH."
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=path, args=[rules, "--disable-gpu", "--disable-quic"]
        )
        try:
            yield browser
        finally:
            await browser.close()


def updates_in(news):
    return [news.update] if news.HasField("update") else list(news.backlog.updates)


class Visitor:
    """One tab. It records what the page logs and receives, and knows the page's controls."""

    def __init__(self, page, origin):
        self.page = page
        self.origin = origin
        self.errors = []
        self.frames = []
        self.urls = []
        self.random = random.Random(1)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.urls.append(request.url))
        page.on("websocket", self._listen)

    @classmethod
    async def arrive(cls, browser, server, device, **options):
        context = await browser.new_context(**device, **options)
        return cls(await context.new_page(), f"http://{HOST}:{server.web_port}")

    def _listen(self, socket):
        self.urls.append(socket.url)
        socket.on("framereceived", lambda frame: self.frames.append(frame))

    @property
    def news(self):
        return [PlayResponse.FromString(frame).news for frame in self.frames]

    @property
    def events(self):
        updates = (update for news in self.news for update in updates_in(news))
        return [event for update in updates for event in update.events]

    @property
    def code(self):
        return self.page.url.split("/g/")[1][:6]

    @property
    def dialog(self):
        return self.page.locator("dialog[open]").last

    @property
    def my_prompt(self):
        return self.page.locator("[data-prompt]")

    @property
    def ending(self):
        return self.page.get_by_role("region", name="The result")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def text(self, text):
        return self.page.locator("main").get_by_text(text).filter(visible=True).first

    def link(self, name, within=None):
        return (within or self.page).get_by_role("link", name=name, exact=isinstance(name, str))

    async def touch(self, target, **options):
        phone = self.page.viewport_size["width"] < 600
        await (target.tap(**options) if phone else target.click(**options))

    async def press(self, name, within=None):
        await self.touch(self.button(name, within))

    async def follow(self, name, within=None):
        await self.touch(self.link(name, within))

    async def fill(self, label, text):
        await self.page.get_by_label(label, exact=True).fill(text)

    async def confirm(self, name):
        """Presses a button, and then its namesake in the dialog that asks whether they are sure."""
        await self.press(name)
        await self.press(name, self.dialog)

    async def download(self, name):
        async with self.page.expect_download() as started:
            await self.press(name)
        return (await (await started.value).path()).read_text(encoding="utf-8-sig")

    async def is_refused(self, words, status):
        """Waits for a refusal to show. Chromium logs each one as an error, which is expected."""
        shown = self.page.locator(".problem, .toast, .stopped").get_by_text(words)
        await expect(shown.filter(visible=True).first).to_be_visible()
        await until(lambda: self.errors)
        assert all(f"status of {status}" in error for error in self.errors), self.errors
        self.errors.clear()

    async def choose(self, name):
        start = re.compile("^" + re.escape(name).replace("/", r"\/"))
        await self.touch(self.page.get_by_role("radio", name=start).last)

    async def open_tab(self, name):
        await self.touch(self.page.get_by_role("tab", name=name))

    async def from_menu(self, name):
        await self.press("Menu")
        await self.press(name, self.dialog)

    async def sign_in(self, name, code=""):
        await self.page.goto(f"{self.origin}/g/{code}" if code else self.origin)
        await self.page.get_by_label("Your name").fill(name)
        await self.press("Take a seat" if code else "Come in")
        await expect(self.button("Menu" if code else "Join")).to_be_visible()
        return self

    async def resume_as(self, client, path="/", *, name=""):
        """Opens a page as a library's player, saved in the form that the first release used."""
        player = await client.get_player()
        saved = json.dumps({"token": client.token, "id": player.id, "name": name or player.name})
        await self.page.add_init_script(f"localStorage['clueless.guest'] ??= {json.dumps(saved)}")
        await self.page.goto(self.origin + path)
        return self

    async def token(self):
        return json.loads(await self.page.evaluate("localStorage['clueless.guest']"))["token"]

    async def host(self, title, *options):
        await self.choose(title)
        await self.press(re.compile("Play with friends"))
        for option in options:
            await self.choose(option)
        await self.press("Open the table")
        await self.page.get_by_role("img", name="QR code").wait_for()

    async def say(self, text):
        box = self.page.get_by_role("textbox", name="Message")
        await box.fill(text)
        await box.press("Enter")

    async def wait_for_turn(self):
        """Waits for a prompt, after looking at any card that was shown. False means game over."""
        reveal = self.button("Got it")
        while True:
            await self.my_prompt.or_(self.ending).or_(reveal).first.wait_for(timeout=90_000)
            if await self.ending.count():
                return False
            if not await reveal.count():
                return True
            # The end of the game takes the card away.
            with contextlib.suppress(TimedOut):
                await self.touch(reveal, timeout=5_000)

    async def answer_prompt(self):
        """Makes one move with the controls on offer, never accusing, and names its kind."""
        prompt = await self.my_prompt.get_attribute("data-prompt")
        kind = await self._move()
        await self.page.locator(f'[data-prompt="{prompt}"]').wait_for(state="detached")
        return kind

    async def _move(self):
        actions = self.my_prompt.locator(".actions > button")
        labels = await actions.all_text_contents()
        first = labels[0].split()[0] if labels else "Move"
        if "Power" in labels:
            await self.press("Power", self.my_prompt)
            await self.press("Use it")
            return "Power"
        if first in ("Move", "Accuse"):
            places = self.page.locator("[data-place]")
            await places.first.wait_for()
            ids = await places.evaluate_all("all => all.map(each => each.dataset.place)")
            named = [id for id in ids if not re.search(r"\d|centre", id)]
            place = self.random.choice(named or ids)
            await self.touch(self.page.locator(f'[data-place="{place}"]'))
            return "Move"
        await self.touch(actions.first)
        if first in ("Suggest", "Ask", "Name"):
            await self.pick_cards()
        return first

    async def pick_cards(self):
        await self.dialog.get_by_role("radio").first.wait_for()
        for group in await self.dialog.get_by_role("group").all():
            await self.touch(self.random.choice(await group.get_by_role("radio").all()))
        await self.touch(self.dialog.get_by_role("button").last)

    async def play_to_the_end(self):
        """Returns the kinds of move that it made."""
        made = []
        while await self.wait_for_turn():
            made.append(await self.answer_prompt())
        return made

    async def accessibility_faults(self):
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(AXE.read_text())
        found = await self.page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
        return [
            f"{fault['id']}: {node['html'][:120]} {node['failureSummary']}"
            for fault in found["violations"]
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]

    async def overflowing(self):
        """Names whatever scrolls sideways or sticks out of the screen. The board may pan."""
        return await self.page.evaluate(
            """width => [...document.querySelectorAll("html, body *")].filter(each => {
                if (each.closest(".art-board, svg, .unseen")) return false;
                if (!each.checkVisibility()) return false;
                const { left, right } = each.getBoundingClientRect();
                const scrolls = each.matches("html") || getComputedStyle(each).overflowX == "auto";
                const tooWide = scrolls && each.scrollWidth > each.clientWidth + 1;
                return tooWide || left < -1 || right > width + 1;
            }).map(each => each.outerHTML.slice(0, 100))""",
            self.page.viewport_size["width"],
        )
