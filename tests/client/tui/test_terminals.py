"""Which front end the real command gives to which terminal."""

import contextlib
import os
import pty
import re
import subprocess

import pytest

from clueless_client.commands.shared.replay_file import to_json
from support.seeded_table import first_table

FULL_SCREEN = b"\x1b[?1049h"
COLOUR = re.compile(rb"\x1b\[(?:\d+;)*(?:[34][0-8]|9[0-7]|10[0-7])[;m]")


def on_a_terminal(computer, *words, until, **env):
    """What the command writes, until it has shown `until` and been told to quit."""
    ours, theirs = pty.openpty()
    env = computer.env | {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"} | env
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(computer.command(*words), env=env, **streams) as process:
        os.close(theirs)
        written = b""
        try:
            while until not in written:
                written += os.read(ours, 1 << 16)
            os.write(ours, b"q\n")
            with contextlib.suppress(OSError):  # How Linux ends a terminal's output.
                while more := os.read(ours, 1 << 16):
                    written += more
        except BaseException:
            process.kill()
            raise
        finally:
            os.close(ours)
    assert process.returncode == 0, written
    return written


@pytest.fixture
def replay(tmp_path):
    table = first_table("clue-less", lambda view: view.position.HasField("ending"))
    path = tmp_path / "game.json"
    path.write_text(to_json(table.replay()))
    return path


def test_a_terminal_gets_the_full_screen_and_no_colour_if_it_asks(computers, replay):
    coloured = on_a_terminal(computers(), "replay", replay, until=b"Envelope")
    assert FULL_SCREEN in coloured and COLOUR.search(coloured)
    grey = on_a_terminal(computers(), "replay", replay, until=b"Envelope", NO_COLOR="1")
    assert FULL_SCREEN in grey and not COLOUR.search(grey)


@pytest.mark.parametrize(("flags", "env"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_plain_play_on_a_terminal(computers, replay, flags, env):
    written = on_a_terminal(computers(), "replay", replay, *flags, until=b"Enter for the", **env)
    assert FULL_SCREEN not in written


def test_no_command_is_home_on_a_terminal_and_help_elsewhere(computer):
    assert FULL_SCREEN in on_a_terminal(computer, "--name", "Ann", until=b"Quick match")
    assert "Commands:" in computer.run().stdout
    assert "Put --name after the command" in computer.run("--name", "A", "games", status=2).stderr
