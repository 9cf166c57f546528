"""The plain and the full-screen front end offer the same table commands, and quit alike."""

import asyncio
import re

import pytest

from clueless.v1.action_pb2 import Action
from clueless.v1.view_pb2 import TableCommand, TableCommands
from clueless_client.plain.table_loop import show_table
from clueless_client.presenter import commands
from clueless_client.tui.dialogs.choose import Choose
from clueless_client.tui.table import controller
from clueless_client.tui.table.stage import StageView
from clueless_client.tui.widgets.keys import KeyBar
from support.games import rulebook
from support.screens import run_app
from support.scripted_terminal import ScriptedTerminal
from support.seeded_table import CODE, SeededTable

# For each command, these are the start of its line in the plain help, and its label on screen.
SHOWN_AS = {
    "JOIN_GAME": ("join:", "Take a seat"),
    "PICK_CHARACTER": ("character NAME:", "Pick character"),
    "PICK_TEAM": ("team 1|2:", "Change team"),
    "ADD_BOT": ("bot [", "Add bot"),
    "REMOVE_PLAYER": ("remove PLAYER:", "Remove"),
    "CHANGE_SETTINGS": ("set NAME VALUE:", "Settings"),
    "START_GAME": ("start:", "Start"),
    "RESIGN": ("resign:", "Resign"),
    "LEAVE_GAME": ("leave:", "Leave"),
    "SET_AUTO_ANSWER": ("auto-answer [", "Turn auto-answer (on|off)"),
    "SKIP_TO_END": ("skip:", "Skip to the end"),
    "PAUSE_GAME": ("pause:", "Pause"),
    "UNPAUSE_GAME": ("unpause:", "Go on with the game"),
    "END_GAME": ("end game:", "End the game"),
    "LEND_SEAT": ("lend PLAYER:", "Lend a seat"),
    "RECLAIM_SEAT": ("reclaim:", "Take your seat back"),
    "SEND_CHAT": ("say TEXT:", "Chat"),
    "SEND_TEAM_CHAT": ("team TEXT:", "Team chat"),
    "WRITE_NOTES": ("note [", "Notes"),
    "REMATCH": ("rematch:", "Rematch|Join .* in a rematch"),
    "TRANSFER_HOST": ("host PLAYER:", "Change the host"),
    "SET_CLOCK": ("clock TIME|none:", "Set the clock"),
    "BAR_SPECTATORS": ("bar spectators:", "Bar spectators"),
    "ADMIT_SPECTATORS": ("admit spectators:", "Admit spectators"),
    "DECLINE_REMATCH": ("decline:", "Decline"),
}
NOT_IN_THE_RELEASE = set(list(SHOWN_AS)[list(SHOWN_AS).index("REMATCH") + 1 :])
BOB = "guest0"


@pytest.fixture(autouse=True)
def _no_key_delay(home, monkeypatch):
    monkeypatch.setattr(controller, "IGNORE_KEYS_SECONDS", 0)


def lobby(edition="clue-less", **options):
    return SeededTable(rulebook(edition), **options)


def after(table, *steps, viewer="ann"):
    for player_id, kind, fields in steps:
        table.command(player_id, **{kind: fields})
    table.viewer = viewer
    return table


def only_connected(player_id):
    return "", "attend", {"gateway": "one", "player_ids": [player_id]}


def ann_is_out():
    table = lobby(others=(), character="scarlet").deal()
    table.play_until(lambda view: view.legal.accuse)
    accusation = Action(accuse=table.record.state.deal.envelope)
    accusation.accuse.weapon = next(w for w in table.book.weapons if w != accusation.accuse.weapon)
    table.command("ann", act={"prompt": table.position.prompt.id, "action": accusation})
    return table


PAUSE = ("ann", "pause_game", {"paused": True})
STATES = {
    "a host alone": lambda: lobby(others=(), bots=0),
    "a host of a full lobby": lambda: lobby(bots=4),
    "a guest in a lobby with teams": lambda: after(
        lobby("big-bang", bots=0, teams=True), viewer=BOB
    ),
    "a spectator of a lobby": lambda: after(lobby(), viewer="eve"),
    "a quick match": lambda: lobby(bots=0, quick=True),
    "a host whose guest is offline": lambda: after(lobby().deal(), only_connected("ann")),
    "a team in play": lambda: lobby("big-bang", bots=0, teams=True).deal(),
    "a spectator of play": lambda: after(lobby().deal(), viewer="eve"),
    "a guest in a paused game": lambda: after(lobby().deal(), PAUSE, viewer=BOB),
    "a guest whose host paused and went": lambda: after(
        lobby().deal(), PAUSE, only_connected(BOB), viewer=BOB
    ),
    "a guest whose seat was lent": lambda: after(
        lobby().deal(), only_connected("ann"), ("ann", "lend_seat", {"player_id": BOB}), viewer=BOB
    ),
    "a resigned host while a guest plays on": lambda: after(lobby().deal(), ("ann", "resign", {})),
    "the only person, out and paused": lambda: after(ann_is_out(), PAUSE),
    "a player at the end": lambda: after(lobby().deal(), ("ann", "end_game", {})),
    "a host who has barred spectators": lambda: lobby(no_spectators=True),
    "a player who is offered a rematch": lambda: after(
        lobby().deal(), ("ann", "end_game", {}), (BOB, "offer_rematch", "MMMMMM")
    ),
}


def listed(table):
    names = map(TableCommand.Name, table.view.commands.allowed)
    return {name.removeprefix("TABLE_COMMAND_") for name in names}


async def offered_plainly(table, capsys):
    await show_table(table.session(), CODE, ScriptedTerminal("help"))
    shown = capsys.readouterr().out
    return {name for name, (line, _) in SHOWN_AS.items() if f"\n  {line}" in shown}


async def offered_on_screen(table):
    async with run_app(table.navigator()) as player:
        await player.at_stage(StageView)
        await player.sees("m Menu")
        labels = [key.label for bar in player.table.query(KeyBar) for key in bar.keys]
        await player.press("m")
        labels += [pick.label for pick in (await player.opens(Choose)).picks]
    return {
        name
        for name, (_, label) in SHOWN_AS.items()
        if any(re.fullmatch(label, each) for each in labels)
    }


def test_the_presenter_and_these_states_cover_every_command():
    assert {each.id for each in commands.ALL} == set(TableCommand.values()) - {0}
    assert set().union(*(listed(make()) for make in STATES.values())) == set(SHOWN_AS)
    assert len(SHOWN_AS) == len(commands.ALL)


@pytest.mark.parametrize("server_sends_list", [True, False], ids=["listed", "older server"])
@pytest.mark.parametrize("state", STATES)
async def test_both_offer_exactly_what_the_view_lists(state, server_sends_list, capsys):
    def make():
        table = STATES[state]()
        if not server_sends_list:
            table.edit_view = lambda view: view.ClearField("commands")
        return table

    expected = listed(STATES[state]()) - (set() if server_sends_list else NOT_IN_THE_RELEASE)
    assert await offered_plainly(make(), capsys) == expected
    assert await offered_on_screen(make()) == expected


async def test_both_believe_the_list_over_their_own_view_of_the_table(capsys):
    unknown = 999
    sent = TableCommands(allowed=[commands.PAUSE.id, commands.SKIP.id, unknown])
    table = after(lobby().deal(), viewer=BOB)
    table.edit_view = lambda view: view.commands.CopyFrom(sent)
    assert await offered_plainly(table, capsys) == {"PAUSE_GAME", "SKIP_TO_END"}
    assert await offered_on_screen(table) == {"PAUSE_GAME", "SKIP_TO_END"}


@pytest.mark.parametrize(
    ("state", "line", "reason"),
    [
        ("a host alone", "start", "A game needs at least two players."),
        ("a host alone", "1", "A game needs at least two players."),
        ("a host alone", "remove", "There is nobody to remove."),
        ("a host of a full lobby", "bot", "This game is full."),
        ("a guest in a paused game", "unpause", "Only the host can do that."),
        ("a resigned host while a guest plays on", "skip", "once every person is out."),
        ("a spectator of play", "resign", "you are watching."),
    ],
)
async def test_a_command_that_is_not_offered_is_explained(state, line, reason, capsys):
    table = STATES[state]()
    seq = table.record.seq
    await show_table(table.session(), CODE, ScriptedTerminal(line))
    assert reason in capsys.readouterr().out
    assert table.record.seq == seq


async def test_a_command_that_an_older_server_lacks_is_explained(capsys):
    table = lobby().deal()
    table.edit_view = lambda view: view.ClearField("commands")
    await show_table(table.session(), CODE, ScriptedTerminal("clock 90s"))
    assert "This server is too old for that." in capsys.readouterr().out


async def type_quit(table, capsys):
    await show_table(table.session(), CODE, ScriptedTerminal("quit", then_end=False))
    return capsys.readouterr().out


async def end_the_input(table, capsys):
    await show_table(table.session(), CODE, ScriptedTerminal())
    return capsys.readouterr().out


async def interrupt(table, capsys):
    terminal = ScriptedTerminal(then_end=False)
    showing = asyncio.create_task(show_table(table.session(), CODE, terminal))
    while "Waiting for" not in capsys.readouterr().out:
        assert not showing.done()
        await asyncio.sleep(0.01)
    showing.cancel()
    await showing
    return capsys.readouterr().out


def press(key):
    async def quit_(table, _):
        async with run_app(table.navigator()) as player:
            await player.at_stage(StageView)
            await player.press(key)
            await player.until(lambda: not player.app.is_running or player.app._exit)
        return "".join(player.app.exit_messages.values())

    return quit_


@pytest.mark.parametrize("quick", [True, False], ids=["quick match", "hosted"])
@pytest.mark.parametrize(
    "quit_",
    [type_quit, end_the_input, interrupt, press("q"), press("ctrl+c")],
    ids=["quit", "Ctrl-D", "plain Ctrl-C", "q", "full-screen Ctrl-C"],
)
async def test_quitting_a_lobby_frees_the_seat_only_in_a_quick_match(quit_, quick, capsys):
    table = after(lobby(bots=0, quick=quick), viewer=BOB)
    said = await quit_(table, capsys)
    seated = BOB in [member.player_id for member in table.record.table.members]
    assert seated is not quick
    assert ("Your seat is kept" in said) is not quick
