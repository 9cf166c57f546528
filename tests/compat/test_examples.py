"""Bots and editions that were written for a release, and the docs' loop for driving a bot."""

import ast
import json
import re
from importlib import import_module

import pytest

from compat.installations import CHECKOUT, run

pytestmark = pytest.mark.slow


def test_the_released_example_bot_plays_in_the_new_arena(release):
    env = CHECKOUT.environment() | {"PYTHONPATH": str(release.source / "examples/bots")}
    options = ("--seats", "hasty:Hasty,easy", "--games", 3, "--json")
    assert sum(json.loads(run(CHECKOUT.bin / "clueless", "arena", *options, env=env))["wins"]) == 3


def test_the_released_edition_files_still_load(release):
    files = [*release.source.glob("clueless/editions/*.toml")]
    files += release.source.glob("examples/editions/*.toml")
    load = "import sys, clueless.editions as e; print(*(e.load(f).id for f in sys.argv[1:]))"
    assert CHECKOUT.python("-c", load, *files).split() == [file.stem for file in files]


def test_the_documented_loop_drives_bots_through_a_game_with_public_names_alone():
    example = CHECKOUT.example("bots.md", "python", containing="view_of")
    for node in ast.walk(ast.parse(example)):
        if isinstance(node, ast.ImportFrom) and not node.module.startswith("clueless.v1."):
            assert {each.name for each in node.names} <= set(import_module(node.module).__all__)
    assert "stored_pb2" not in example
    assert re.fullmatch(r"(scarlet|mustard|plum) won on turn \d+\n", CHECKOUT.python("-c", example))
