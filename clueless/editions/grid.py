"""Reads the board as a host draws it, with one character a cell and white space ignored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from clueless.editions.errors import InvalidValue

GRID = ("board", "grid")
MAX_SIDE = 40
MIN_ROOM_SIDE = 3

WALL, SQUARE, DRAW_SPACE, CENTRE, CELLAR, STARTS = "#", ".", "*", "@", "%", "1234567890"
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
    """Holds the marks of a drawing, and finds its rooms, doors, centre and cellar."""

    def __init__(self, text: str, rooms_by_letter: Mapping[str, str]) -> None:
        rows = ["".join(line.split()) for line in text.split("\n") if line.strip()]
        _check_shape(rows)
        self.width, self.height = len(rows[0]), len(rows)
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}

        drawn: dict[str, list[Point]] = defaultdict(list)
        known = {WALL, SQUARE, DRAW_SPACE, CENTRE, CELLAR, *STARTS, *ARROWS, *rooms_by_letter}
        for point, mark in self.marks.items():
            if mark not in known:
                cause = f'"{mark}" is neither a room\'s letter nor one of # . * @ % ^ v < > 0-9'
                raise InvalidValue(GRID, cause, point)
            if mark in STARTS and drawn[mark]:
                raise InvalidValue(GRID, f"starting square {mark} is drawn twice", point)
            drawn[mark].append(point)

        self.room_at = {
            point: room for letter, room in rooms_by_letter.items() for point in drawn[letter]
        }
        for letter, room in rooms_by_letter.items():
            if not drawn[letter]:
                cause = f'its letter, "{letter}", is nowhere on the board'
                raise InvalidValue(("rooms", room), cause)
        doors = [point for point, mark in self.marks.items() if mark in ARROWS]
        self.room_at |= {door: self._room_of(door) for door in doors}
        self.rooms = {room: self._room(room) for room in rooms_by_letter.values()}
        self.centre = self._rectangle("the centre", drawn[CENTRE], CENTRE)
        self.cellar = self._rectangle("the cellar", drawn[CELLAR], CELLAR)
        self.doorways = [self._doorway(door) for door in doors]

    def _room_of(self, door: Point) -> str:
        """Returns the room behind a door. A door in a corner may have another door behind it."""
        point, passed = door, set()
        while self.marks.get(point, WALL) in ARROWS and point not in passed:
            passed.add(point)
            dx, dy = ARROWS[self.marks[point]]
            point = point[0] - dx, point[1] - dy
        # A door that points the wrong way is given a room beside it, for the error to name.
        for each in (point, *neighbours(door)):
            if each in self.room_at:
                return self.room_at[each]
        raise InvalidValue(GRID, "this door is in no room; draw it in place of a letter", door)

    def _room(self, room: str) -> list[Point]:
        points = [point for point in self.marks if self.room_at.get(point) == room]
        cells = set(points)
        side = range(MIN_ROOM_SIDE)
        joined = [
            (x, y)
            for x, y in points
            if cells.issuperset((x + i, y + j) for i in side for j in side)
        ][:1]
        if not joined:
            cause = f'room "{room}" must be at least {MIN_ROOM_SIDE} cells each way'
            raise InvalidValue(GRID, cause, points[0])
        cells.remove(joined[0])
        for point in joined:
            beside = cells.intersection(neighbours(point))
            joined += beside
            cells -= beside
        if cells:
            cause = f'room "{room}" must be in one piece, and this cell is apart from the rest'
            raise InvalidValue(GRID, cause, next(point for point in points if point in cells))
        return points

    def _rectangle(self, what: str, drawn: list[Point], mark: str) -> list[Point]:
        if not drawn:
            return []
        xs, ys = [x for x, _ in drawn], [y for _, y in drawn]
        points = [(x, y) for y in range(min(ys), max(ys) + 1) for x in range(min(xs), max(xs) + 1)]
        for point in points:
            if self.marks[point] != mark:
                cause = (
                    f"{what} must be one filled rectangle, but its marks span rows "
                    f"{min(ys) + 1} to {max(ys) + 1} and cells {min(xs) + 1} to {max(xs) + 1}, "
                    f'and this is "{self.marks[point]}"'
                )
                raise InvalidValue(GRID, cause, point)
        return points

    def _doorway(self, inside: Point) -> Doorway:
        room = self.room_at[inside]
        dx, dy = ARROWS[self.marks[inside]]
        outside = inside[0] + dx, inside[1] + dy
        if self.room_at.get(outside) == room:
            raise InvalidValue(GRID, f'this door of "{room}" must point out of the room', inside)
        if self.room_at.get((inside[0] - dx, inside[1] - dy)) != room:
            cause = f'this door needs a cell of "{room}" behind it; draw it in place of a letter'
            raise InvalidValue(GRID, cause, inside)
        beyond = self.marks.get(outside, WALL)
        if beyond in (WALL, CELLAR) or beyond in STARTS:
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
