"""What the screens look like. `pytest --snapshot-update` accepts a change.

The snapshots are text, which is small, reads in a diff, and shows that colour is never needed.
"""

from functools import partial

import pytest
from rich.cells import cell_len
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from clueless.rules import Rulebook
from clueless.table import visibility
from clueless.v1.edition_pb2 import Edition
from clueless.v1.service_pb2 import LISTING_MINE, LISTING_OPEN
from clueless.v1.table_pb2 import ASSIST_FULL, ASSIST_RECORD
from clueless_client.connection.options import ConnectOptions
from clueless_client.tui import navigation
from clueless_client.tui.home.screen import HomeScreen
from clueless_client.tui.home.servers import Servers
from clueless_client.tui.table.game import GameView
from clueless_client.tui.table.lobby import LobbyView
from support.games import rulebook
from support.screens import LARGE, SMALL, run_app
from support.seeded_table import SeededTable, first_table

sizes = pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])


class TextFile(SingleFileSnapshotExtension):
    file_extension = _file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def looks_the_same(snapshot):
    async def compare(player, *phrases):
        await player.sees(*phrases)
        await player.settled()
        assert player.text == snapshot.use_extension(TextFile)

    return compare


def mid_game(view):
    return view.position.turn.number > 10 and len(view.legal.move) > 1


def finished(view):
    return view.position.HasField("ending")


@sizes
async def test_home(size, looks_the_same):
    mine = first_table("clue-less", mid_game)
    open_ = SeededTable(rulebook("big-bang"))
    open_.record.table.code = "W4HR9N"

    class Heard(Servers):
        async def refresh(self, server):
            server.session, server.editions = mine.session(), self.editions(server)
            server.games = {
                LISTING_MINE: [visibility.listed(mine.record)],
                LISTING_OPEN: [visibility.listed(open_.record)],
            }

    servers = Heard(ConnectOptions(mine.address, "Ann"), None)
    async with run_app(lambda app: app.push_screen_wait(HomeScreen(servers)), size) as player:
        await looks_the_same(player, "your move")


@sizes
async def test_lobby(size, looks_the_same):
    table = SeededTable(rulebook("big-bang"), character="penny")
    async with run_app(table.navigator(), size) as player:
        await looks_the_same(player, "Bob connected.")


@sizes
async def test_clue_less(size, looks_the_same):
    async with run_app(first_table("clue-less", mid_game).navigator(), size) as player:
        await looks_the_same(player, "Your turn.")


@sizes
async def test_big_bang(size, looks_the_same):
    def rolled(view):
        return mid_game(view) and view.position.turn.roll

    table = first_table("big-bang", rolled, bots=4, assist=ASSIST_FULL)
    async with run_app(table.navigator(), size) as player:
        view = await player.at_stage(GameView)
        await player.until(lambda: view.marks.percent("roof"))
        await looks_the_same(player, "Where to?")


@sizes
async def test_classic(size, looks_the_same):
    def rolled(view):
        return mid_game(view) and view.position.turn.roll

    table = first_table("classic", rolled, bots=4, assist=ASSIST_RECORD)
    async with run_app(table.navigator(), size) as player:
        await looks_the_same(player, "Where to?")


@pytest.mark.parametrize(
    ("key", "shows"), [("n", "deals"), ("a", "Next, then accuse")], ids=["notepad", "picker"]
)
async def test_a_small_window(key, shows, looks_the_same):
    table = first_table("clue-less", mid_game, bots=4, assist=ASSIST_FULL)
    async with run_app(table.navigator()) as player:
        view = await player.at_stage(GameView)
        await player.until(lambda: view.marks.percent("rope"))
        await player.press(key)
        await looks_the_same(player, shows)


@sizes
async def test_end(size, looks_the_same):
    async with run_app(first_table("clue-less", finished).navigator(), size) as player:
        await looks_the_same(player, "Sure on")


@sizes
async def test_replay(size, looks_the_same):
    replay = first_table("big-bang", finished).replay()
    async with run_app(partial(navigation.show_replay, replay=replay), size) as player:
        await player.sees("The deal")
        await player.press("down", "down", "down", "up", "right", "right", "left")
        await looks_the_same(player, "Turn 3 of")


async def test_other_peoples_text_stays_text():
    edition = Edition()
    edition.CopyFrom(rulebook("lighthouse").edition)
    edition.title, edition.story = "[red]T[/]\x1b[2J", "[/nope] \x1b]0;x\x07"
    edition.words.weapon = "[/w]"
    for card in edition.cards:
        card.name = card.short_name = f"[/{card.id[:3]}]\x1b"
        card.colour = "link https://example.org"
    names = ("[bold]x[/]", "张伟 بوب ❤\ufe0f🎲")
    table = SeededTable(Rulebook(edition), others=names, bots=0, character="cook")
    table.command("guest0", send_chat={"text": "[@click=app.quit]hi[/]"})

    async def is_plain(*phrases):
        await player.sees("[red]T[/]", *phrases)
        for line in player.strips():
            text = "".join(segment.text for segment in line)
            assert cell_len(text) == LARGE[0]
            assert not {"\x1b", "\x07", "\ufe0f"} & set(text)
            assert not any(segment.style and segment.style.link for segment in line)

    async with run_app(table.navigator(), LARGE) as player:
        await player.at_stage(LobbyView)
        await is_plain("[bold]x[/]: [@click=app.quit]hi[/]", "张伟 بوب ❤ 🎲", "[/coo]")
        table.deal().play_until(lambda view: view.legal.accuse)
        await player.at_stage(GameView)
        await player.press("a")
        await is_plain("[/w]s", "Next, then accuse")
        await player.press("escape", "question_mark", "right")
        await is_plain("[/nope]")
        await player.press("escape")
        table.play_until(finished)
        await is_plain("Sure on", "[/w]", "[bold]x[/]")
        await player.press("o")
        await is_plain("The coach, to", "Turn ")
        await player.press("escape", "v")
        await is_plain("Replay  The deal", "[bold]x[/]")
