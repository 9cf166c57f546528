"""Runs a command with Node.js on PATH, and fetches conda-forge's build if the machine has none.

Usage: python with_node.py COMMAND [ARGUMENT...]
"""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

_FETCH_SECONDS = 300


def has_node(path: str | None = None) -> bool:
    """Whether PATH has npm, and a Node.js that Vite runs on."""
    node = shutil.which("node", path=path)
    if not node or not shutil.which("npm", path=path):
        return False
    try:
        said = subprocess.run([node, "--version"], capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.SubprocessError):
        return False
    version = tuple(map(int, re.findall(r"\d+", said.stdout)[:2]))
    return (20, 19) <= version < (21, 0) or version >= (22, 12)


def environment_with_node() -> dict[str, str]:
    if has_node():
        return dict(os.environ)
    import filelock
    import platformdirs

    cache = platformdirs.user_cache_path("clueless", ensure_exists=True)
    folder = cache / "node" / "bin"
    with filelock.FileLock(cache / "node.lock"):
        if not has_node(str(folder)):
            _fetch(folder.parent)
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ.get('PATH', '')}"}


def _fetch(target: Path) -> None:
    """Installs beside the final place and renames, so that an interrupted fetch is never used."""
    import rattler

    async def install(folder: Path) -> None:
        packages = await rattler.solve(
            ["conda-forge"],
            ["nodejs >=22.12"],
            gateway=rattler.Gateway(cache_dir=folder / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            packages,
            folder / "node",
            cache_dir=folder / "packages",
            alternative_target_prefix=target,
            show_progress=False,
        )

    print(
        f"No recent Node.js on PATH: fetching conda-forge's, once, into {target}", file=sys.stderr
    )
    shutil.rmtree(target, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="node-fetch-", dir=target.parent) as folder:
        asyncio.run(asyncio.wait_for(install(Path(folder)), _FETCH_SECONDS))
        (Path(folder) / "node").rename(target)


if __name__ == "__main__":
    try:
        environment = environment_with_node()
    except Exception as error:  # rattler's errors share no base class.
        sys.exit(f"error: could not fetch Node.js ({error}); install version 22.12 or later")
    program = shutil.which(sys.argv[1], path=environment["PATH"]) or sys.argv[1]
    sys.exit(subprocess.run([program, *sys.argv[2:]], env=environment).returncode)
