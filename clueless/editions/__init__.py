"""This package holds the built-in editions, which are TOML files, and loads and describes any.

It reads edition files, and imports only `rules`, `refusal` and the messages in `v1`. The loader is
imported at first use, because game actors and clients get an `Edition` that is already compiled,
and should not have to import pydantic.
"""

from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from types import MappingProxyType

from clueless.editions.errors import EditionError
from clueless.v1.edition_pb2 import Edition

__all__ = ["DEFAULT", "EditionError", "available", "builtin", "load"]

DEFAULT = "clue-less"


def load(path: str | PathLike[str]) -> Edition:
    """Reads and checks an edition file, or raises `EditionError`."""
    from clueless.editions.loader import load_file

    return load_file(Path(path))


@cache
def builtin() -> Mapping[str, Edition]:
    """Returns the built-in editions by id, the default first. Do not change them."""
    editions = [load(path) for path in sorted(Path(__file__).parent.glob("*.toml"))]
    editions.sort(key=lambda edition: edition.id != DEFAULT)
    return MappingProxyType({edition.id: edition for edition in editions})


def available(folder: Path | None) -> dict[str, Edition]:
    """Returns the built-in editions, then one for each `.toml` file in a host's folder."""
    editions = dict(builtin())
    owners = dict.fromkeys(editions, "a built-in edition")
    for path in edition_files(folder) if folder else ():
        edition = load(path)
        if edition.id in owners:
            raise EditionError(path, "id", f'"{edition.id}" is taken by {owners[edition.id]}')
        editions[edition.id] = edition
        owners[edition.id] = path.name
    return editions


def edition_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise EditionError(folder, "", f"cannot read this folder: {error.strerror}") from None
    # Editors and macOS leave hidden companions, such as `._manor.toml`, beside the real files.
    return [p for p in paths if p.suffix.lower() == ".toml" and not p.name.startswith(".")]
