"""The other tests mean something only if "the release" really runs the release's code."""

import contextlib
from pathlib import Path

import psutil
import pytest

from compat.installations import CHECKOUT, PACKAGES, ROOT, run

pytestmark = pytest.mark.slow

PRINT_FILES = "import sys\nfor name in sys.argv[1:]: print(__import__(name).__file__)"


def imported_from(installation):
    files = installation.python("-c", PRINT_FILES, *PACKAGES).splitlines()
    return {Path(file).parents[1] for file in files}


def test_each_installation_imports_its_own_packages(release):
    assert imported_from(release) == set(release.search_paths)
    assert imported_from(CHECKOUT) == set(CHECKOUT.search_paths)


def test_the_checkout_is_not_on_the_path_of_the_release(release):
    path = release.python("-c", "import sys; print(*sys.path, sep='\\n')").splitlines()
    assert not set(map(Path, path)) & set(CHECKOUT.search_paths)


def test_the_installed_modules_are_those_of_the_released_commit(release):
    commit, folders = release.source.parent.name, ("clueless", "clients", "services")
    listed = run("git", "-C", ROOT, "ls-tree", "-r", commit, *folders).splitlines()
    committed = [line.split()[2] for line in listed if line.endswith(".py")]
    installed = run("git", "-C", ROOT, "hash-object", *release.modules()).split()
    assert sorted(installed) == sorted(committed)


def test_the_released_server_starts_its_processes_with_the_python_of_the_release(
    release, released_server
):
    # Ray's raylet has the command for its workers, and so for the actors, among its arguments.
    commands = []
    for process in released_server.descendants():
        with contextlib.suppress(psutil.NoSuchProcess):
            commands.append(" ".join(process.cmdline()))
    assert any(f"--python_worker_command={release.bin}/python" in each for each in commands)
    assert not any(f"{CHECKOUT.bin}/python" in each for each in commands)
