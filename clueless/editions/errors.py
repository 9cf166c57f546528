"""What can be wrong with an edition file."""

from pathlib import Path

#: The way to a value in the file, such as ("deck", 2, "room").
Keys = tuple[str | int, ...]


class EditionError(Exception):
    """A file that is not a playable edition. It reads as one line: file, place and cause."""

    def __init__(self, path: Path, place: str, cause: str) -> None:
        super().__init__(path, place, cause)
        self.path = path
        self.place = place
        self.cause = cause

    def __str__(self) -> str:
        line = ": ".join(part for part in (str(self.path), self.place, self.cause) if part)
        # The file's own text may be quoted here, and must not reach a terminal as escapes.
        return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in line)


class Fault(Exception):
    """A fault found by code that sees values, not the file. The loader works out the line."""

    def __init__(self, keys: Keys, cause: str, cell: tuple[int, int] | None = None) -> None:
        super().__init__(keys, cause, cell)
        self.keys = keys
        self.cause = cause
        #: For a fault in the board's grid, its column and row, counted from 0.
        self.cell = cell
