import io
import sys

import pytest
from rich.console import Console
from rich.text import Text

from clueless_client.plain.terminal import Terminal
from support.scanning import DARK, LIGHT, scan

LINK = "http://192.168.100.200:7350/g/KQ7M4X"


@pytest.fixture
def drawn(monkeypatch):
    def draw(link=LINK, *, tty=True, encoding="utf-8", **env):
        screen = io.TextIOWrapper(io.BytesIO(), encoding)
        screen.isatty = lambda: tty
        with monkeypatch.context() as patch:
            for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE"):
                patch.delenv(name, raising=False)
            for name, value in {
                "TERM": "xterm-256color",
                "COLUMNS": "80",
                "LINES": "24",
                **env,
            }.items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdout", screen)
            Terminal().draw_qr_code(link, lines_after=7)
        screen.seek(0)
        return screen.read()

    return draw


@pytest.mark.parametrize("background", [DARK, LIGHT])
@pytest.mark.parametrize("term", ["xterm-256color", "linux"])
def test_a_qr_code_fits_a_small_terminal_and_scans_whatever_its_colours(drawn, background, term):
    lines = Console().render_lines(Text.from_ansi(drawn(TERM=term).rstrip("\n")), pad=False)
    assert len(lines) <= 17
    assert scan(lines, background) == [LINK]


@pytest.mark.parametrize(
    "where",
    [
        {"tty": False},
        {"encoding": "latin-1"},
        {"NO_COLOR": "1"},
        {"TERM": "dumb"},
        {"LINES": "20"},
        {"COLUMNS": "30"},
        {"link": "http://127.0.0.1:7350/g/KQ7M4X"},
        {"link": "http://example.org/" + "x" * 9000},
    ],
    ids=lambda where: str(where)[:30],
)
def test_a_qr_code_is_left_out_where_it_could_not_be_scanned(drawn, where):
    assert drawn(**where) == ""
