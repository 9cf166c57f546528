"""Measures and cuts text by the columns that it takes in a terminal."""

import unicodedata


def split_columns(text: str) -> list[str]:
    """Returns one string for each column. A wide character is followed by an empty string."""
    columns: list[str] = []
    for char in text:
        if unicodedata.category(char) in ("Mn", "Me", "Cf"):
            if columns:
                columns[-1 if columns[-1] else -2] += char
        elif unicodedata.east_asian_width(char) in "WF":
            columns += [char, ""]
        else:
            columns.append(char)
    return columns


def width(text: str) -> int:
    return len(split_columns(text))


def clipped(text: str, columns: int) -> str:
    """Returns as much of the text as fits."""
    kept = split_columns(text)
    if len(kept) > columns and not kept[columns]:
        columns -= 1
    return "".join(kept[: max(columns, 0)]).rstrip()
