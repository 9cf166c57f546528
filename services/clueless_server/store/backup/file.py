"""A backup file: gzipped MessagePack arrays. They are a header, the entries, and their count."""

import gzip
import zlib
from collections.abc import AsyncIterable, Iterator
from typing import IO, Any

import msgpack

from clueless.table.commands import FORMAT
from clueless_server.store.backup.contents import KINDS, BackupError, Entry, Tally

VERSION = 1

_MAGIC = "clueless-backup"
_NAMES = {kind: name for name, kind in KINDS.items()}
_NOT_A_BACKUP = "it is not a backup that `clueless-server backup` wrote"
_DAMAGED = "it is damaged or cut short"


async def write_entries(file: IO[bytes], entries: AsyncIterable[Entry]) -> Tally:
    tally, count = Tally(), 0
    with gzip.GzipFile(filename="", mode="wb", fileobj=file, compresslevel=6) as zipped:
        zipped.write(msgpack.packb([_MAGIC, VERSION, FORMAT]))
        async for entry in entries:
            zipped.write(msgpack.packb([_NAMES[type(entry)], *entry]))
            tally.count(entry)
            count += 1
        zipped.write(msgpack.packb(["end", count]))
    return tally


def read_entries(file: IO[bytes]) -> Iterator[Entry]:
    """Reads from the start. Damage raises BackupError, but perhaps only after the last entry."""
    file.seek(0)
    if file.read(2) != b"\x1f\x8b":
        raise BackupError(_NOT_A_BACKUP)
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as zipped:
            rows = msgpack.Unpacker(zipped, max_buffer_size=0)
            _check_header(next(rows, None))
            for count, (name, *fields) in enumerate(rows):
                if name == "end":
                    # Reading on to the end is what makes gzip check its checksum.
                    if fields == [count] and next(rows, None) is None:
                        return
                    break
                yield KINDS[name](*fields)
    except (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, KeyError):
        raise BackupError(_DAMAGED) from None
    raise BackupError(_DAMAGED)


def verify(file: IO[bytes]) -> None:
    for _ in read_entries(file):
        pass


def _check_header(header: Any) -> None:
    if not isinstance(header, list) or header[:1] != [_MAGIC]:
        raise BackupError(_NOT_A_BACKUP)
    _, version, games_format, *_ = header
    if version > VERSION or games_format > FORMAT:
        raise BackupError("a newer server wrote it; upgrade this one first")
