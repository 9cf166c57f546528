"""The project as pip installs it, outside the checkout."""

import os
import re
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.async_api import expect

from compat.installations import CHECKOUT, ROOT, install, run
from compat.processes import InstalledComputer, InstalledServer

# Building the page installs its packages, and may fetch Node.js.
pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def without_node(tmp_path):
    """A folder with every program on PATH, apart from Node's and the checkout's own."""
    folder = tmp_path / "programs"
    folder.mkdir()
    programs = {}
    for each in reversed(os.get_exec_path()):
        programs |= {program.name: program for program in Path(each).glob("*")}
    for name, program in programs.items():
        if not name.startswith(("node", "npm", "npx", "clueless")):
            (folder / name).symlink_to(program)
    return folder


def wheel(folder):
    build = ("-m", "hatchling", "build", "--target", "wheel", "--directory", folder)
    run(sys.executable, *build, env=CHECKOUT.environment(), cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(_):
    """It names the last commit. With no Node.js on PATH, the build has to fetch its own."""
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_page_plays_a_game(visit, tmp_path, without_node, source):
    installation = install(source(tmp_path), tmp_path / "venv", PATH=str(without_node))
    imported = installation.python("-c", "import clueless_server; print(clueless_server.__file__)")
    assert imported.startswith(str(tmp_path))

    (data := tmp_path / "data").mkdir()
    with InstalledServer(installation, data, has_web_port=True) as server:
        assert server.announcement[2:] == []
        ann = await (await visit(server=server)).sign_in("Ann")
        await ann.press("Options against bots")
        # A full table makes a short game. Experts could all guess wrongly, and leave it no end.
        for option in ("5", "Medium", "Instant"):
            await ann.choose(option)
        await ann.press("Deal the cards")
        assert await ann.play_to_the_end()
        await expect(ann.ending).to_contain_text("The seal holds")
        await expect(ann.ending).to_contain_text("every answer agrees")
        await ann.page.close()


def test_an_install_that_cannot_build_the_page_says_how_to_add_it(tmp_path, without_node):
    for name, script in (("node", "echo v22.12.0"), ("npm", "exit 1")):
        (without_node / name).write_text(f"#!/bin/sh\n{script}\n")
        (without_node / name).chmod(0o755)
    installation = install(ROOT, tmp_path / "venv", PATH=str(without_node))

    advice = "[Ii]nstall Node.js .* then install Clue-Less again"
    (data := tmp_path / "data").mkdir()
    with InstalledServer(installation, data, has_web_port=True) as server:
        [line] = server.announcement[2:]
        assert re.match(f"the page is not built.*{advice}", line)
        with pytest.raises(urllib.error.HTTPError) as refused:
            urllib.request.urlopen(server.web_url)
        assert re.search(advice, refused.value.read().decode())
        computer = InstalledComputer(installation, tmp_path / "home", server)
        assert "Your cards" in computer.run("play", "--name", "Ann").stdout
