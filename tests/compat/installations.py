"""Installed versions of the project: the checkout, each release, and edited copies of a release."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from dataclasses import dataclass, field, replace
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = HERE / "programs"
PACKAGES = ("clueless", "clueless_client", "clueless_server")
_DEPENDENCIES = "dependencies.pth"
RELEASES = re.findall(r"^[^#\s]+", (HERE / "releases.txt").read_text(), re.M)


@dataclass(frozen=True)
class Installation:
    # The source tree, for its proto files, docs and examples.
    source: Path
    # The folder that holds `python` and the two commands.
    bin: Path
    # The folders from which the three packages are imported.
    search_paths: tuple[Path, ...]
    env: dict[str, str] = field(default_factory=dict)

    def environment(self):
        """This process's variables, less those that could select other code or another server."""
        dropped = ("CLUELESS_", "PYTHONPATH")
        return {k: v for k, v in os.environ.items() if not k.startswith(dropped)} | self.env

    def python(self, *words):
        """Runs Python and returns its output. -P keeps the current directory off the path."""
        return run(self.bin / "python", "-P", *words, env=self.environment())

    def describe(self, program, *words):
        """Runs a script from programs/ on this installation, and returns the JSON it prints."""
        return json.loads(self.python(PROGRAMS / program, *words))

    def modules(self):
        folders = [path / package for path in self.search_paths for package in PACKAGES]
        return [file for folder in folders for file in folder.rglob("*.py")]

    def example(self, page, language, containing=""):
        """The first block of code on a page of the docs that contains the given text."""
        text = (self.source / "docs" / page).read_text()
        blocks = re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)
        return next(block for block in blocks if containing in block)


CHECKOUT = Installation(
    ROOT, Path(sys.executable).parent, (ROOT, ROOT / "clients", ROOT / "services")
)


def install_release(commit):
    """Installs a commit in a virtual environment of its own, unless an earlier run has done so."""
    home = ROOT / ".venv/releases" / commit
    source, prefix = home / "source", home / "venv"
    packages = _packages_in(prefix)
    if not (packages / _DEPENDENCIES).exists():
        shutil.rmtree(home, ignore_errors=True)
        source.mkdir(parents=True)
        archive = home / "source.tar"
        hint = f"This needs a clone whose history has the release {commit}."
        run("git", "-C", ROOT, "archive", "--output", archive, commit, hint=hint)
        run("tar", "-xf", archive, "-C", source)
        install(source, prefix)
    return Installation(source, prefix / "bin", (packages,))


def install(requirement, prefix, **env):
    """Has pip install the project in a new virtual environment, with these variables set."""
    installation = Installation(ROOT, prefix / "bin", (_packages_in(prefix),), env)
    venv.create(prefix, symlinks=True)
    pip = (sys.executable, "-m", "pip", "--python", prefix / "bin/python")
    # pip would keep a wheel that it built from a commit, and not build it again.
    run(*pip, "install", "--no-deps", "--no-cache-dir", requirement, env=installation.environment())
    # Python does not read the .pth files of a folder that is added in this way. The installation
    # therefore gets the checkout's dependencies, but not its editable install.
    (_packages_in(prefix) / _DEPENDENCIES).write_text(sysconfig.get_path("purelib") + "\n")
    return installation


def _packages_in(prefix):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(prefix)}))


def edited_copy(release, folder, edits):
    """A copy of a release. Each edit is a file, some text in it, and that text's replacement."""
    for package in PACKAGES:
        shutil.copytree(release.search_paths[0] / package, folder / package)
    shutil.copytree(release.source / "proto", folder / "proto")
    shutil.copy(release.source / "buf.yaml", folder)
    for name, old, new in edits:
        text = (folder / name).read_text()
        assert old in text, f"{name} does not contain {old!r}"
        (folder / name).write_text(text.replace(old, new))
    return replace(release, source=folder, search_paths=(folder,), env={"PYTHONPATH": str(folder)})


def run(*command, env=None, cwd=None, hint=""):
    words = [str(word) for word in command]
    done = subprocess.run(words, env=env, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, f"{' '.join(words)} failed. {hint}\n{done.stdout}{done.stderr}"
    return done.stdout
