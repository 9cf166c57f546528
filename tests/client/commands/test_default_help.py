"""How much the notepad does when the command line does not say."""

import sys
from unittest.mock import Mock

import pytest
import typer

from clueless_client.commands.host import host
from clueless_client.commands.play import play


@pytest.mark.parametrize("command", [play, host])
@pytest.mark.parametrize(
    ("typed", "words", "level"),
    [(True, [], "record"), (False, [], "seen"), (True, ["--assist", "seen"], "seen")],
)
def test_a_person_gets_the_record_and_a_script_what_it_always_got(
    command, typed, words, level, monkeypatch
):
    monkeypatch.setattr(sys, "stdin", Mock(isatty=lambda: typed))
    app = typer.Typer()
    app.command()(command)
    context = typer.main.get_command(app).make_context("clueless", list(words))
    assert context.params["assist"] == level
