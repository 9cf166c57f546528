"""Keeps the notes of the game in progress in a text file, which `solve FILE` could also read."""

import platformdirs

from clueless.companion.reading import decode
from clueless.companion.text_notes import split_lines
from clueless_client.connection.profile import write_privately
from clueless_client.problem import Problem


class SavedNotes:
    """The file is read for each command, so that it can be edited by hand meanwhile."""

    def __init__(self) -> None:
        self.path = platformdirs.user_data_path("clueless") / "table-notes.txt"
        self.last_game = self.path.with_name("table-notes-before.txt")

    def read(self) -> list[str]:
        try:
            text = decode(self.path.read_bytes()).rstrip()
        except FileNotFoundError:
            return []
        except OSError as error:
            raise Problem(f"Cannot read {self.path}: {error.strerror}.") from None
        return split_lines(text) if text else []

    def write(self, lines: list[str], *, as_last_game: bool = False) -> None:
        path = self.last_game if as_last_game else self.path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_privately(path, "".join(f"{line}\n" for line in lines))
        except OSError as error:
            raise Problem(f"Cannot save {path}: {error.strerror}.") from None
