"""Draws a rating over time, in ASCII."""

from collections.abc import Sequence

_ROWS = 7
_MOST_COLUMNS = 70
_MOST_COLUMNS_A_GAME = 3


def rating_chart(values: Sequence[int], width: int) -> list[str]:
    """Plots two or more ratings, oldest first. If they do not all fit, it takes some evenly."""
    low, high = min(values), max(values)
    labels = max(len(str(low)), len(str(high)))
    room = max(2, min(width - labels - 2, _MOST_COLUMNS))
    if len(values) > room:
        values = [values[column * (len(values) - 1) // (room - 1)] for column in range(room)]
    step = min(room // len(values), _MOST_COLUMNS_A_GAME)
    top = min(_ROWS - 1, high - low)
    heights = [round((value - low) * top / max(high - low, 1)) for value in values]
    lines = []
    for row in range(top, -1, -1):
        label = high if row == top else low if row == 0 else ""
        points = "".join(("*" if height == row else "").rjust(step) for height in heights)
        lines.append(f"{label:>{labels}} |{points}".rstrip())
    return [*lines, f"{'':{labels}} +{'-' * (step * len(values))}"]
