"""Reads an edition file's text however it was saved, and finds the lines of values in it."""

import codecs
import re
import tomllib
import unicodedata
from collections import Counter
from pathlib import Path
from typing import Any

from clueless.editions.errors import EditionError, InvalidValue, Keys

MAX_BYTES = 64 * 1024

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=,]+)\]\]?\s*(#.*)?$")
_ASSIGNMENT = re.compile(r"\s*([^=#{\[]+?)\s*=")
_LONG_QUOTES = re.compile("\"\"\"|'''")
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


class EditionText:
    def __init__(self, path: Path) -> None:
        self.path = path
        text = unicodedata.normalize("NFC", self._decode(self._read())).lstrip("\ufeff")
        # Text copied from a web page has these in place of spaces, and TOML rejects them.
        text = text.replace("\u00a0", " ")
        self._lines = [line.rstrip() for line in re.split("\r*\n|\r", text)]

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self._lines) + "\n")
        except tomllib.TOMLDecodeError as error:
            raise self._bad_toml(str(error)) from None
        except (RecursionError, ValueError):
            raise EditionError(self.path, "", "a value is too long or too deeply nested") from None

    def error_for(self, invalid: InvalidValue, grid: str = "") -> EditionError:
        """Turns an invalid value into an error that names its line."""
        line = self._line_of(invalid.keys)
        place = "".join(f" #{k + 1}" if isinstance(k, int) else f".{k}" for k in invalid.keys)[1:]
        if invalid.cell:
            x, y = invalid.cell
            place += f", row {y + 1}, cell {x + 1}"
            # TOML drops a line break that comes straight after the opening quotes.
            line += self._lines[line - 1].endswith(('"""', "'''"))
            line += [n for n, row in enumerate(grid.split("\n")) if row.strip()][y]
        return EditionError(self.path, f"line {line} ({place})" if line else place, invalid.cause)

    def _read(self) -> bytes:
        try:
            if self.path.exists() and not self.path.is_file():
                raise EditionError(self.path, "", "this is not a file")
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except OSError as error:
            raise EditionError(self.path, "", f"cannot read this file: {error.strerror}") from None
        if len(data) > MAX_BYTES:
            raise EditionError(self.path, "", f"the file is over {MAX_BYTES // 1024} KiB")
        return data

    def _decode(self, data: bytes) -> str:
        encoding = next(
            (name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), "utf-8"
        )
        if encoding == "utf-8" and b"\0" in data[:2]:
            encoding = "utf-16-le" if data[0] else "utf-16-be"
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            # The old code pages cannot be told apart, and a wrong guess would garble names.
            line = data.count(b"\n", 0, error.start) + 1
            cause = f"this is not {encoding.upper()} text; save the file as UTF-8"
            raise EditionError(self.path, f"line {line}", cause) from None

    def _bad_toml(self, message: str) -> EditionError:
        found = _TOML_PLACE.fullmatch(message)
        if not found or not found[2]:
            cause = f"not valid TOML: {found[1] if found else message}; is a quote left open?"
            return EditionError(self.path, "end of file", cause)
        cause, line = f"not valid TOML: {found[1]}", self._lines[int(found[2]) - 1]
        if found[1].startswith("Cannot overwrite") and (key := _ASSIGNMENT.match(line)):
            cause = f'"{key[1]}" appears twice'
        elif re.search("[“”‘’]", line[int(found[3]) - 1 :][:1]):
            cause += '; write straight quotes ("), not curly ones'
        return EditionError(self.path, f"line {found[2]}, column {found[3]}", cause)

    def _line_of(self, keys: Keys) -> int:
        """Returns the line of a value, or else of the nearest table around it, or else 0."""
        lines: dict[Keys, int] = {}
        table: Keys = ()
        entries: Counter[Keys] = Counter()
        quoted = False
        for number, line in enumerate(self._lines, 1):
            if not quoted and (header := _HEADER.match(line)):
                table = _split(header[2])
                lines.setdefault(table, number)
                if header[1] == "[[":
                    entries[table] += 1
                    table = (*table, entries[table] - 1)
                    lines[table] = number
            elif not quoted and (assignment := _ASSIGNMENT.match(line)):
                lines.setdefault(table + _split(assignment[1]), number)
            quoted ^= len(_LONG_QUOTES.findall(line)) % 2 == 1
        return next((lines[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in lines), 0)


def _split(dotted: str) -> Keys:
    return tuple(key.strip().strip("\"'") for key in dotted.split("."))
