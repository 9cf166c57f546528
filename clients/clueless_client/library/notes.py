"""Combines two teammates' edits of the same notes."""

from collections import Counter


def merge_notes(before: str, mine: str, theirs: str) -> str:
    """Returns my edit of `before`, less the lines that they removed, and then those they added."""
    if theirs == before:
        return mine
    old, my_lines, their_lines = (Counter(_lines(text)) for text in (before, mine, theirs))
    removed = (old - their_lines) - (old - my_lines)
    added = (their_lines - old) - (my_lines - old)
    merged = []
    for line in _lines(mine):
        removed[line] -= 1
        if removed[line] < 0:
            merged.append(line)
    for line in _lines(theirs):
        added[line] -= 1
        if added[line] >= 0:
            merged.append(line)
    return "\n".join(merged)


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []
