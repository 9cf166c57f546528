"""Finds a Redis server to run, and fetches conda-forge's build if the machine has none.

Run as a module, it does so and prints the path. Given a version, it fetches at least that.
"""

import asyncio
import os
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


def candidates() -> list[Path]:
    """The recent enough servers: those on PATH, in its order, and then the one fetched earlier."""
    on_path = [
        shutil.which(name, path=folder)
        for name in ("redis-server", "valkey-server")
        for folder in os.get_exec_path()
    ]
    found = dict.fromkeys([*(Path(each).absolute() for each in on_path if each), _fetched()])
    return [binary for binary in found if _identify(binary)[1] >= (OLDEST_VERSION,)]


def installed_redis() -> Path | None:
    return next(iter(candidates()), None)


def is_at_least(binary: Path, program: str, version: str) -> bool:
    """Whether this is that program, redis or valkey, in a release with that format or a later."""
    own_program, own_version = _identify(binary)
    return own_program == program and own_version >= _release(version)


def find_redis() -> Path:
    """The path of a Redis server, fetched now if need be."""
    return installed_redis() or fetch_redis(str(OLDEST_VERSION))


def fetch_redis(version: str) -> Path:
    """The path of the fetched server, which is fetched again if it is older than `version`."""
    import filelock

    try:
        _cache().mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(_cache() / "redis.lock"):
            if not is_at_least(_fetched(), "redis", version):
                _fetch(version)
    except Exception as error:  # rattler's errors share no base class.
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        problem = f"could not fetch Redis ({cause})"
    else:
        if is_at_least(_fetched(), "redis", version):
            return _fetched()
        problem = "fetched a Redis that does not run here"
    # A system's own package may be older than a particular version.
    raise StartupError(f"{problem}; {_install_hint()}" if version.isdecimal() else problem)


def fetch_notice(version: str) -> str:
    return f"No Redis {version} or later on PATH: fetching conda-forge's, once, into {_cache()}"


def _fetched() -> Path:
    return _cache() / "redis" / "bin" / "redis-server"


def _cache() -> Path:
    return platformdirs.user_cache_path("clueless")


def _identify(binary: Path) -> tuple[str, tuple[int, ...]]:
    try:
        # In the caller's process group, a Ctrl-C would make a good Redis look like a broken one.
        said = subprocess.run(
            [binary, "--version"], capture_output=True, timeout=30, check=True, process_group=0
        )
    except (OSError, subprocess.SubprocessError):
        return "", ()
    version = re.search(rb"\bv=(\d+\.\d+)", said.stdout)
    # Valkey is often installed under Redis's name too.
    is_valkey = b"valkey" in said.stdout.lower() or "valkey" in binary.resolve().name
    return "valkey" if is_valkey else "redis", _release(version[1].decode()) if version else ()


def _release(version: str) -> tuple[int, ...]:
    """Versions that differ only in their third number share a format."""
    return tuple(map(int, version.split(".")[:2]))


def _fetch(version: str) -> None:
    """Installs beside the final place and renames, so that an interrupted fetch is never used."""
    target = _cache() / "redis"
    print(fetch_notice(version), file=sys.stderr, flush=True)
    for stale in _cache().glob("redis-fetch-*"):
        shutil.rmtree(stale, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="redis-fetch-", dir=_cache()) as folder:
        asyncio.run(asyncio.wait_for(_install(Path(folder), version), _FETCH_TIMEOUT))
        shutil.rmtree(target, ignore_errors=True)
        (Path(folder) / "redis").rename(target)


async def _install(folder: Path, version: str) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"],
        [f"redis-server >={version}"],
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
        found = fetch_redis(sys.argv[1]) if sys.argv[1:] else find_redis()
    except StartupError as failure:
        sys.exit(f"error: {failure}")
    sys.stdout.buffer.write(os.fsencode(found) + b"\n")


if __name__ == "__main__":
    main()
