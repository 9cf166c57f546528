"""Finds and repairs damage in Redis's append-only files.

A manifest lists a snapshot, and then files of the commands that came after it. A change is one
command, or all those between MULTI and EXEC.
"""

import contextlib
import json
import mmap
import os
import re
import shutil
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from clueless_server.store import keys

_FOLDER = "appendonlydir"
_MANIFEST = "appendonly.aof.manifest"
# This file of ours has the size of each file, as it was when Redis last started or stopped.
_SIZES = "sizes.json"
_COUNT = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_LENGTH = re.compile(rb"\$(\d{1,10})\r\n")
_ANNOTATION = re.compile(rb"#TS:\d+\r\n")
_GAME = re.compile(rf"(?:{keys.GAME}|{keys.LOG})(\w+)\r\n".encode())
_WRITER = re.compile(rb"(redis|valkey)-ver.(\d+\.\d+\.\d+)", re.DOTALL)
_MOST_GAMES_NAMED = 10


@dataclass(frozen=True)
class Damage:
    file: Path
    # The file is sound up to this byte, where a change ends.
    sound_bytes: int
    # These files come later, and build on what cannot be read.
    later_files: list[Path]
    # Nothing that can be read follows the damage, so cutting it off loses nothing more.
    is_at_end: bool
    # This says what a repair drops, such as "the last 40 bytes, with changes to game ABCD".
    loss: str


def find_damage(folder: Path, unknown: bytes = b"") -> Damage | None:
    """The first damage in the files of commands. This reads them whole, which is slow.

    A command whose name is `unknown` counts as damage, however well formed it is.
    """
    files = _listed(folder, "i")
    for index, file in enumerate(files):
        if not _size(file):
            continue
        later = [each for each in files[index + 1 :] if _size(each)]
        with file.open("rb") as opened, _mapped(opened.fileno()) as data:
            sound, unreadable = _scan(data, unknown)
            if sound == len(data):
                continue
            more = _has_command(data, unreadable)
            games = set(_GAME.findall(data, sound))
        for each in later:
            games.update(_GAME.findall(each.read_bytes()))
        dropped = sum(map(_size, (file, *later))) - sound
        return Damage(file, sound, later, not (more or later), _describe_loss(dropped, games))
    return None


def unknown_command(folder: Path) -> bytes:
    """The name of the command at which Redis last gave up, if it did."""
    with contextlib.suppress(FileNotFoundError):
        if found := re.search(rb"Unknown command '(\w+)'", (folder / "redis.log").read_bytes()):
            return found[1]
    return b""


def cut_off(damage: Damage) -> Path:
    """Drops the damage and all that follows it. Returns the folder that keeps the originals."""
    folder = damage.file.parent.parent
    kept = Path(tempfile.mkdtemp(prefix=time.strftime("damaged-%Y%m%d-%H%M%S-"), dir=folder))
    cuts = {damage.file: damage.sound_bytes} | dict.fromkeys(damage.later_files, 0)
    try:
        for file in cuts:
            with file.open("rb") as original, (kept / file.name).open("wb") as copy:
                shutil.copyfileobj(original, copy)
                copy.flush()
                os.fsync(copy.fileno())
    except OSError:
        shutil.rmtree(kept)
        raise
    # The latest file goes first, so that an interrupted repair still finds the damage.
    for file, size in reversed(cuts.items()):
        os.truncate(file, size)
    note_sizes(folder)
    return kept


def has_ragged_end(folder: Path) -> bool:
    """A power cut can leave zeros in place of a write's end, and Redis may take them for data."""
    for file in _listed(folder, "i")[-1:]:
        if size := _size(file):
            with file.open("rb") as opened:
                opened.seek(max(0, size - 2))
                return opened.read() != b"\r\n"
    return False


def lost_file(folder: Path) -> Path | None:
    """A missing manifest or an emptied snapshot. Redis would start without the games in it."""
    manifest = folder / _FOLDER / _MANIFEST
    # A first start that was interrupted leaves no manifest either, but also nothing to lose.
    first_snapshot = manifest.with_name("appendonly.aof.1.base.rdb")
    saved = (file for file in manifest.parent.glob("appendonly.aof.*") if file != first_snapshot)
    if not manifest.exists() and any(map(_size, saved)):
        return manifest
    return next((f for f in _listed(folder, "b") if f.suffix == ".rdb" and not _size(f)), None)


def note_sizes(folder: Path) -> None:
    sizes = {file.name: _size(file) for file in _listed(folder, "i")}
    with contextlib.suppress(OSError):
        (folder / _FOLDER / _SIZES).write_text(json.dumps(sizes))


def missing_bytes(folder: Path) -> int:
    """How much the files have shrunk. One that was cut between two changes shows no other sign."""
    try:
        sizes: dict[str, int] = json.loads((folder / _FOLDER / _SIZES).read_bytes())
    except (OSError, ValueError):
        return 0
    files = filter(Path.exists, _listed(folder, "i"))
    return sum(max(0, sizes.get(file.name, 0) - _size(file)) for file in files)


def snapshot_writer(folder: Path) -> tuple[str, str] | None:
    """The program that wrote the snapshot, and its version, such as ("redis", "8.8.0")."""
    for file in _listed(folder, "b"):
        with contextlib.suppress(OSError), file.open("rb") as opened:
            if found := _WRITER.search(opened.read(64)):
                return found[1].decode(), found[2].decode()
    return None


def _listed(folder: Path, kind: str) -> list[Path]:
    """The manifest's snapshot (b) or its files of commands (i), in order."""
    try:
        manifest = (folder / _FOLDER / _MANIFEST).read_text(errors="replace")
    except FileNotFoundError:
        return []
    names = re.findall(rf"^file ([\w.]+) seq \d+ type {kind}\b", manifest, re.MULTILINE)
    return [folder / _FOLDER / name for name in names]


def _size(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


def _mapped(descriptor: int) -> mmap.mmap:
    return mmap.mmap(descriptor, 0, access=mmap.ACCESS_READ)


def _scan(data: mmap.mmap, unknown: bytes) -> tuple[int, int]:
    """Where the last whole change ends, and where the last whole command does."""
    sound = at = 0
    in_transaction = False
    while True:
        if annotation := _ANNOTATION.match(data, at):
            at = annotation.end()
        elif (command := _command(data, at)) and command[0] != unknown.upper():
            name, at = command
            in_transaction = name == b"MULTI" or (in_transaction and name != b"EXEC")
        else:
            return sound, at
        if not in_transaction:
            sound = at


def _has_command(data: mmap.mmap, start: int) -> bool:
    return any(_command(data, found.start()) for found in _COUNT.finditer(data, start))


def _command(data: mmap.mmap, at: int) -> tuple[bytes, int] | None:
    """The name and the end of the command that begins here, if a whole one does."""
    if not (count := _COUNT.match(data, at)):
        return None
    name, at = b"", count.end()
    for index in range(int(count[1])):
        if not (length := _LENGTH.match(data, at)):
            return None
        at = length.end() + int(length[1]) + 2
        if data[at - 2 : at] != b"\r\n":
            return None
        if index == 0:
            name = data[length.end() : at - 2].upper()
    return (name, at) if name.isalpha() else None


def _describe_loss(size: int, games: set[bytes]) -> str:
    codes = sorted(code.decode() for code in games)
    named = ", ".join(codes[:_MOST_GAMES_NAMED])
    if len(codes) > _MOST_GAMES_NAMED:
        named += f" and {len(codes) - _MOST_GAMES_NAMED} more"
    changes = f"with changes to {named}" if codes else "which name no game"
    return f"the last {size:,} bytes, {changes}"
