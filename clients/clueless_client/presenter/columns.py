"""Lines text up in columns, whatever script it is in."""

from collections.abc import Container, Sequence

from clueless.editions.text_width import width
from clueless_client.presenter.text import clean


def columns(rows: Sequence[Sequence[object]], right: Container[int] = ()) -> list[str]:
    """Returns a line for each row. `right` holds the indexes of the columns of numbers."""
    cells = [[clean(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        space = " " * (widths[index] - width(cell))
        return space + cell if index in right else cell + space

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
