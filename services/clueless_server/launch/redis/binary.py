"""Finds a Redis server to run, and fetches conda-forge's build if the machine has none.

Run as a module, it does so and prints the path.
"""

import asyncio
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from clueless_server.settings import StartupError

# The commit script needs Redis 7. Valkey's numbers begin at 7.2.
OLDEST_VERSION = 7
_FETCH_TIMEOUT = 300.0


def installed_redis() -> Path | None:
    """A recent enough server on PATH, or else the one fetched earlier."""
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _version(Path(found)) >= OLDEST_VERSION:
            return Path(found).absolute()
    fetched = _cache() / "redis" / "bin" / "redis-server"
    return fetched if _version(fetched) >= OLDEST_VERSION else None


def find_redis() -> Path:
    """The path of a Redis server, fetched now if need be."""
    if found := installed_redis():
        return found
    import filelock

    try:
        _cache().mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(_cache() / "redis.lock"):
            if not installed_redis():
                _fetch()
    except Exception as error:  # rattler's errors share no base class.
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        raise StartupError(f"could not fetch Redis ({cause}); {_install_hint()}") from None
    if found := installed_redis():
        return found
    raise StartupError(f"the Redis that was fetched does not run here; {_install_hint()}")


def _cache() -> Path:
    return platformdirs.user_cache_path("clueless")


def _version(binary: Path) -> int:
    try:
        said = subprocess.run([binary, "--version"], capture_output=True, timeout=30, check=True)
    except (OSError, subprocess.SubprocessError):
        return 0
    major = re.search(rb"\bv=(\d+)\.", said.stdout)
    return int(major[1]) if major else 0


def _fetch() -> None:
    """Installs beside the final place and renames, so that an interrupted fetch is never used."""
    target = _cache() / "redis"
    print(
        f"No Redis {OLDEST_VERSION} or later on PATH: fetching conda-forge's, once, into {target}",
        file=sys.stderr,
        flush=True,
    )
    for stale in (target, *_cache().glob("redis-fetch-*")):
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="redis-fetch-", dir=_cache()) as folder:
        asyncio.run(asyncio.wait_for(_install(Path(folder)), _FETCH_TIMEOUT))
        (Path(folder) / "redis").rename(target)


async def _install(folder: Path) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"],
        [f"redis-server >={OLDEST_VERSION}"],
        gateway=rattler.Gateway(cache_dir=folder / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(
        packages, folder / "redis", cache_dir=folder / "packages", show_progress=False
    )


def _install_hint() -> str:
    commands = {
        "brew": "brew install redis",
        "dnf": "sudo dnf install valkey",
        "pacman": "sudo pacman -S valkey",
        "zypper": "sudo zypper install valkey",
    }
    usual = "brew install redis" if sys.platform == "darwin" else "sudo apt install redis-server"
    command = next((line for tool, line in commands.items() if shutil.which(tool)), usual)
    return f"install it with `{command}`, or give --redis-url"


def main() -> None:
    try:
        print(find_redis())
    except StartupError as failure:
        sys.exit(f"error: {failure}")


if __name__ == "__main__":
    main()
