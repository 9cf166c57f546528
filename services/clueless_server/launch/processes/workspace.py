"""The folder that a server owns while it runs, and the processes that it starts from there."""

import asyncio
import contextlib
import errno
import fcntl
import os
import re
import secrets
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from clueless_server.launch.processes.cleanup import (
    MARK,
    adopt_orphans,
    end_marked,
    reap_orphans,
    start_watchdog,
)
from clueless_server.settings import StartupError

_LONGEST_SOCKET_PATH = 107 if sys.platform == "linux" else 103
_LONGEST_RAY_SOCKET = "ray/raylet"
# Ray encodes its paths as ASCII, and puts them into command lines, URLs and format strings.
_PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]+")
_LOCK_ATTEMPTS = 10
_SPARE_PREFIX = "clueless-"
_SCRATCH = ".clueless-run"
_RUNTIME_FILES = ("address", "web-url", "redis-url", "redis.sock")


@dataclass(frozen=True)
class Workspace:
    root: Path
    # This is a private folder whose path is short enough for sockets, and plain enough for Ray.
    sockets: Path
    # Every process that this server starts has this in its environment. See cleanup.py.
    mark: str
    _children: list[asyncio.subprocess.Process] = field(default_factory=list)

    @property
    def redis_socket(self) -> Path:
        usual = self.root / "redis.sock"
        return usual if _fits(usual) else self.sockets / usual.name

    @property
    def scratch(self) -> Path:
        """Holds what is of no use after this run, such as Ray's files."""
        return self.root / _SCRATCH

    def plain_path(self, folder: Path) -> Path:
        """A path that Ray can take, to a folder in `scratch`."""
        if self.sockets == self.scratch:
            return folder
        link = self.sockets / f"{folder.name}-files"
        if not link.is_symlink():
            link.symlink_to(folder)
        return link

    def environment(self, part: str) -> dict[str, str]:
        """The environment for the processes of one part of the server."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CLUELESS_")}
        # Without SPT_NOENV, Ray's workers write their titles over the mark.
        return inherited | {MARK: f"{self.mark}{part}:", "SPT_NOENV": "1"}

    async def spawn(
        self,
        module: str,
        env: dict[str, str],
        stderr: IO[bytes] | int | None = None,
        arguments: Sequence[str] = (),
    ) -> asyncio.subprocess.Process:
        """Runs a module in a process group of its own, so that Ctrl-C reaches only the server."""
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", module, *arguments),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=stderr,
            env=env,
            cwd=self.sockets,
            process_group=0,
        )
        self._children[:] = [child, *(c for c in self._children if c.returncode is None)]
        return child

    def end(self, part: str | None = None) -> None:
        """Kills the processes of one part, or of all."""
        end_marked(f"{self.mark}{part}:" if part else self.mark)
        reap_orphans({child.pid for child in self._children})

    def write_note(self, name: str, text: str) -> None:
        """Leaves a line for other programs to read while the server runs."""
        draft = self.scratch / name
        draft.touch(mode=0o600)
        draft.write_text(text + "\n")
        draft.replace(self.root / name)


@contextlib.contextmanager
def open_workspace(data_dir: Path | None) -> Iterator[Workspace]:
    """Takes a data directory, or a temporary one, and leaves no process behind on the way out."""
    with contextlib.ExitStack() as stack:
        temporary: list[Path] = []
        stack.callback(_remove, temporary)
        root = data_dir or Path(tempfile.mkdtemp(prefix=_SPARE_PREFIX))
        if data_dir is None:
            temporary.append(root)
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            owner = stack.enter_context(_lock(root))
            end_marked(owner)
            _remove_runtime_files(root)
            (root / _SCRATCH).mkdir(mode=0o700)
            sockets = _socket_folder(root)
        except OSError as error:
            cause = "the disk is full" if error.errno == errno.ENOSPC else error.strerror
            raise StartupError(f"cannot use the data directory {root}: {cause}") from None
        if not sockets.is_relative_to(root):
            temporary.append(sockets)
        workspace = Workspace(root, sockets, f"{owner}{secrets.token_hex(8)}:")
        adopt_orphans()
        watchdog = start_watchdog(workspace.mark, temporary, workspace.environment("watchdog"))
        try:
            yield workspace
        finally:
            workspace.end()
            watchdog.communicate()
            _remove_runtime_files(root)


def is_in_use(root: Path) -> bool:
    try:
        with (root / "lock").open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


@contextlib.contextmanager
def _lock(root: Path) -> Iterator[str]:
    """Yields a name that only this directory has: a copy of it gets another."""
    with (root / "lock").open("a") as file:
        # A client that asks whether a server runs here holds the lock for an instant.
        for _ in range(_LOCK_ATTEMPTS):
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(0.02)
        else:
            raise StartupError(
                f"the data directory {root} is in use by another server;"
                " stop that one, or choose another with --data-dir"
            )
        (root / "address").unlink(missing_ok=True)
        status = os.fstat(file.fileno())
        yield f"{status.st_dev}:{status.st_ino}:"


def _fits(socket: Path) -> bool:
    # A socket's path also goes into a URL, which cannot hold bytes that are not text.
    return len(os.fsencode(socket)) <= _LONGEST_SOCKET_PATH and str(socket).isprintable()


def _socket_folder(root: Path) -> Path:
    if _fits(root / _SCRATCH / _LONGEST_RAY_SOCKET) and _PLAIN_PATH.fullmatch(str(root)):
        return root / _SCRATCH
    spare = Path(tempfile.mkdtemp(prefix=_SPARE_PREFIX, dir="/tmp"))
    (spare / "owner").symlink_to(root)
    (root / _SCRATCH / "sockets").symlink_to(spare)
    return spare


def _remove_runtime_files(root: Path) -> None:
    spare = (root / _SCRATCH / "sockets").resolve()
    if (spare / "owner").resolve() == root.resolve():
        _remove([spare])
    _remove([root / _SCRATCH])
    for name in _RUNTIME_FILES:
        (root / name).unlink(missing_ok=True)


def _remove(folders: list[Path]) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)
