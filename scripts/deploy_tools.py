"""Fetches the programs that check deploy/ into the user's cache, once.

As a command, it takes conda-forge's packages as arguments, and prints the folder of their programs.
"""

import asyncio
import hashlib
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs
import rattler


def install_tools(from_conda_forge: Sequence[str], from_pypi: Sequence[str] = ()) -> Path:
    """Returns a folder that has the programs in conda/bin and pypi/bin."""
    digest = hashlib.sha256(repr((from_conda_forge, from_pypi, sys.version)).encode()).hexdigest()
    home = platformdirs.user_cache_path("clueless") / f"deploy-tools-{digest[:8]}"
    if not (home / "complete").exists():
        print(f"fetching tools into {home}", file=sys.stderr)
        shutil.rmtree(home, ignore_errors=True)
        asyncio.run(_install_from_conda_forge(home, from_conda_forge))
        if from_pypi:
            run(sys.executable, "-m", "venv", home / "pypi")
            run(home / "pypi/bin/pip", "install", "--quiet", *from_pypi)
        for download in ("index", "files"):
            shutil.rmtree(home / download)
        (home / "complete").touch()
    return home


async def _install_from_conda_forge(home: Path, specs: Sequence[str]) -> None:
    packages = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=home / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, home / "conda", cache_dir=home / "files", show_progress=False)


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


if __name__ == "__main__":
    print(install_tools(sys.argv[1:]) / "conda/bin")
