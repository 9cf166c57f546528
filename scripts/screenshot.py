"""Makes the README's picture: the real client, some turns into a game on a temporary server."""

import asyncio
import os
import random
import re
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from clueless.detective import make_bot
from clueless.v1.table_pb2 import ASSIST_FULL, BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM, Settings
from clueless_client import Client
from clueless_client.connection.connecting import temporary_server
from clueless_client.connection.profile import Profile
from clueless_client.connection.session import Session
from clueless_client.presenter.followed import follow
from clueless_client.tui import navigation
from clueless_client.tui.app import CluelessApp
from clueless_client.tui.table.game import GameView

SIZE = (140, 45)
TURN = 14
FONTS = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace"


async def play_a_while(client: Client, player_id: str) -> str:
    """Lets a bot play until our seat has a choice of moves. Returns "" if the game ends first."""
    settings = Settings(assist=ASSIST_FULL, bot_pause_ms=0, clock_seconds=180)
    code = await client.create_game(settings, character="peacock")
    for _ in range(3):
        await client.add_bot(code, BOT_LEVEL_EASY)
    await client.start_game(code)
    async with follow(client, code, player_id) as game:
        bot, told = make_bot(BOT_LEVEL_MEDIUM, game.book, game.view.seat), 0
        while True:
            await game.until(lambda: game.must_act or game.is_over)
            if game.is_over:
                return ""
            if game.view.position.turn.number >= TURN and len(game.view.legal.move) > 1:
                return code
            for event in game.events[told:]:
                bot.observe(event)
            told = len(game.events)
            await game.act(bot.choose(game.view, random.Random()))


async def picture(session: Session, code: str) -> str:
    app = CluelessApp(partial(navigation.show_table, session=session, code=code))
    async with app.run_test(size=SIZE) as pilot:

        async def until(condition: Callable[[], object]) -> None:
            while not condition():
                await pilot.pause(0.1)

        await until(lambda: app.screen.query(GameView))
        view = app.screen.query_one(GameView)
        await until(lambda: view.marks.percent("rope"))
        await pilot.press("h")
        await until(lambda: view.prompt().plain.startswith("Hint"))
        await pilot.pause(0.5)
        svg = app.export_screenshot(title="clueless")
    await app.wait_closed()
    return svg


def self_contained(svg: str) -> str:
    """Makes the picture use the reader's own fonts, instead of one from the web."""
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", FONTS)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # At this size, those fonts' letters are as wide as the picture's columns.
    svg = svg.replace("font-size: 20px", "font-size: 20.27px")
    return "".join(f"{line.strip()}\n" for line in svg.splitlines() if line.strip())


async def main(target: Path) -> None:
    async with asyncio.timeout(180), temporary_server(print) as client:
        player = await client.sign_in("Ann")
        while not (code := await play_a_while(client, player.id)):
            pass
        svg = await picture(Session(client, player, Profile(), client.address), code)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(self_contained(svg), encoding="utf-8")
    print(f"Wrote {target}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as config:
        os.environ["XDG_CONFIG_HOME"] = config
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main(Path(sys.argv[1])))
