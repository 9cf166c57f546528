"""These exceptions say what is wrong with an edition file."""

from pathlib import Path

#: Keys lead to a value in the file, as ("deck", 2, "room") does.
Keys = tuple[str | int, ...]


class EditionError(Exception):
    """A file is not a playable edition. The message is one line: file, place and cause."""

    def __init__(self, path: Path, place: str, cause: str) -> None:
        super().__init__(path, place, cause)
        self.path = path
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        line = ": ".join(part for part in (str(self.path), self.place, self.cause) if part)
        # The file's own text may be quoted here, and must not reach a terminal as escapes.
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


class InvalidValue(Exception):
    """A parsed value is wrong. The loader finds its line and raises an `EditionError`."""

    def __init__(self, keys: Keys, cause: str, cell: tuple[int, int] | None = None) -> None:
        super().__init__(keys, cause, cell)
        self.keys = keys
        self.cause = cause
        #: For a mistake in the board's grid, this is its column and row, counted from 0.
        self.cell = cell
