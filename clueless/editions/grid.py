"""Reads the board as a host draws it, with one character a cell and white space ignored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clueless.editions.errors import InvalidValue

GRID = ("board", "grid")
MAX_SIDE = 40
MIN_ROOM_SIDE = 3

WALL, SQUARE, DRAW_SPACE, CENTRE, STARTS = "#", ".", "*", "@", "123456789"
ARROWS = {"^": (0, -1), "<": (-1, 0), ">": (1, 0), "v": (0, 1)}

#: A point is a column and a row, counted from 0 at the top left.
Point = tuple[int, int]


class Doorway(NamedTuple):
    room: str
    inside: Point
    outside: Point


def neighbours(point: Point) -> Iterator[Point]:
    return ((point[0] + dx, point[1] + dy) for dx, dy in ARROWS.values())


class Grid:
    """Holds the marks of a drawing, and finds its rooms, doors and centre."""

    def __init__(self, text: str, rooms_by_letter: Mapping[str, str]) -> None:
        rows = ["".join(line.split()) for line in text.split("\n") if line.strip()]
        _check_shape(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

        drawn: dict[str, list[Point]] = defaultdict(list)
        known = {WALL, SQUARE, DRAW_SPACE, CENTRE, *STARTS, *ARROWS, *rooms_by_letter}
        for point, mark in self.marks.items():
            if mark not in known:
                cause = f'"{mark}" is neither a room\'s letter nor one of # . * @ ^ v < > 1-9'
                raise InvalidValue(GRID, cause, point)
            if mark in STARTS and drawn[mark]:
                raise InvalidValue(GRID, f"starting square {mark} is drawn twice", point)
            drawn[mark].append(point)

        self.rooms = {
            room: self._room(room, letter, drawn[letter])
            for letter, room in rooms_by_letter.items()
        }
        self.centre = self._rectangle("the centre", drawn[CENTRE], CENTRE) if drawn[CENTRE] else []
        self.room_at = {point: room for room, points in self.rooms.items() for point in points}
        self.doorways = [self._doorway(p) for p, mark in self.marks.items() if mark in ARROWS]

    def _room(self, room: str, letter: str, drawn: list[Point]) -> list[Point]:
        if not drawn:
            raise InvalidValue(("rooms", room), f'its letter, "{letter}", is nowhere on the board')
        points = self._rectangle(f'room "{room}"', drawn, letter + "".join(ARROWS))
        (left, top), (right, bottom) = points[0], points[-1]
        if min(right - left, bottom - top) + 1 < MIN_ROOM_SIDE:
            cause = f'room "{room}" must be at least {MIN_ROOM_SIDE} cells each way'
            raise InvalidValue(GRID, cause, points[0])
        return points

    def _rectangle(self, what: str, drawn: list[Point], allowed: str) -> list[Point]:
        xs, ys = [x for x, _ in drawn], [y for _, y in drawn]
        points = [(x, y) for y in range(min(ys), max(ys) + 1) for x in range(min(xs), max(xs) + 1)]
        for point in points:
            if self.marks[point] not in allowed:
                cause = (
                    f"{what} must be one filled rectangle, but its marks span rows "
                    f"{min(ys) + 1} to {max(ys) + 1} and cells {min(xs) + 1} to {max(xs) + 1}, "
                    f'and this is "{self.marks[point]}"'
                )
                raise InvalidValue(GRID, cause, point)
        return points

    def _doorway(self, inside: Point) -> Doorway:
        room = self.room_at.get(inside)
        if room is None:
            raise InvalidValue(
                GRID, "this door is in no room; draw it in place of a letter", inside
            )
        dx, dy = ARROWS[self.marks[inside]]
        outside = inside[0] + dx, inside[1] + dy
        if self.room_at.get(outside) == room:
            raise InvalidValue(GRID, f'this door of "{room}" must point out of the room', inside)
        beyond = self.marks.get(outside, WALL)
        if beyond == WALL or beyond in STARTS:
            cause = f'this door of "{room}" leads nowhere; point it at a square or another room'
            raise InvalidValue(GRID, cause, inside)
        return Doorway(room, inside, outside)


def _check_shape(rows: list[str]) -> None:
    if not rows:
        raise InvalidValue(GRID, "the grid is empty")
    lengths = [len(row) for row in rows]
    if max(len(rows), *lengths) > MAX_SIDE:
        raise InvalidValue(GRID, f"the grid may be at most {MAX_SIDE} cells each way")
    usual = max(lengths, key=lengths.count)
    for y, length in enumerate(lengths):
        if length != usual:
            cause = f"this row has {length} cells and others have {usual}; fill gaps with #"
            raise InvalidValue(GRID, cause, (min(length, usual), y))
