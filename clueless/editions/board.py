"""Builds a board from a drawn grid: its places, their names, and the ways between them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from clueless.editions import grid as marks
from clueless.editions.errors import InvalidValue
from clueless.editions.grid import GRID, Grid, Point, neighbours
from clueless.editions.schema import EditionFile, did_you_mean
from clueless.v1 import edition_pb2 as pb


@dataclass(eq=False)
class DraftPlace:
    """Holds a place while the board is built. Squares get their ids last, from their neighbours."""

    kind: pb.PlaceKind.ValueType
    points: list[Point]
    id: str = ""
    name: str = ""
    exits: list["DraftPlace"] = field(default_factory=list)
    passages: list["DraftPlace"] = field(default_factory=list)
    joins: list["DraftPlace"] = field(default_factory=list)

    @property
    def is_walkable(self) -> bool:
        return self.kind not in (pb.PLACE_KIND_ROOM, pb.PLACE_KIND_START)


def build_board(file: EditionFile) -> pb.Board:
    grid = Grid(file.board.grid, _rooms_by_letter(file))
    places = _places(file, grid)
    rooms = {place.id: place for place in places if place.kind == pb.PLACE_KIND_ROOM}
    doors = _connect(grid, places)
    _add_passages(file, rooms)
    _check_routes(file, places)
    _name_squares(file, places)
    return pb.Board(
        width=grid.width,
        height=grid.height,
        places=[
            pb.Place(
                id=place.id,
                name=place.name,
                kind=place.kind,
                cells=map(_cell, place.points),
                exits=[other.id for other in sorted(place.exits, key=places.index)],
                passages=[other.id for other in place.passages],
                joins=[other.id for other in place.joins],
            )
            for place in places
        ],
        doors=[
            pb.Door(room=door.room, inside=_cell(door.inside), outside=_cell(door.outside))
            for door in doors
        ],
        starts=_starts(file, grid),
        cellar=map(_cell, grid.cellar),
    )


def _cell(point: Point) -> pb.Cell:
    return pb.Cell(x=point[0], y=point[1])


def _rooms_by_letter(file: EditionFile) -> dict[str, str]:
    rooms: dict[str, str] = {}
    for id, room in file.rooms.items():
        if (owner := rooms.setdefault(room.letter, id)) != id:
            raise InvalidValue(
                ("rooms", id, "letter"), f'"{room.letter}" already stands for "{owner}"'
            )
    return rooms


def _places(file: EditionFile, grid: Grid) -> list[DraftPlace]:
    places = [
        DraftPlace(pb.PLACE_KIND_ROOM, grid.rooms[id], id, room.name)
        for id, room in file.rooms.items()
    ]
    if grid.centre:
        places.append(DraftPlace(pb.PLACE_KIND_CENTRE, grid.centre, "centre", "centre"))
    suspects = dict(zip(marks.STARTS, file.suspects, strict=False))
    for point, mark in grid.marks.items():
        if mark == marks.SQUARE:
            places.append(DraftPlace(pb.PLACE_KIND_HALLWAY, [point]))
        elif mark == marks.DRAW_SPACE:
            places.append(DraftPlace(pb.PLACE_KIND_DRAW_SPACE, [point]))
        elif mark in suspects:
            name = f"{file.suspects[suspects[mark]].name}'s starting square"
            places.append(DraftPlace(pb.PLACE_KIND_START, [point], f"{suspects[mark]}-start", name))
        elif mark in marks.STARTS:
            number = marks.STARTS.index(mark) + 1
            raise InvalidValue(GRID, f"there is no suspect number {number} to start here", point)
    return places


def _starts(file: EditionFile, grid: Grid) -> dict[str, str]:
    starts = {}
    drawn = set(grid.marks.values())
    for suspect, mark in zip_longest(file.suspects, marks.STARTS[: len(file.suspects)]):
        if mark in drawn:
            starts[suspect] = f"{suspect}-start"
        elif grid.centre:
            starts[suspect] = "centre"
        else:
            square = f"a {mark} or " if mark else ""
            cause = f"this suspect has nowhere to start; draw {square}a centre (@) on the board"
            raise InvalidValue(("suspects", suspect), cause)
    if file.rules.weapon_tokens == "rooms":
        if len(file.weapons) > len(file.rooms):
            cause = "each starts in a room of its own, and there are too few rooms"
            raise InvalidValue(("rules", "weapon_tokens"), cause)
        # The deal moves them to rooms at random.
        starts |= zip(file.weapons, file.rooms, strict=False)
    elif file.rules.weapon_tokens:
        if not grid.centre:
            raise InvalidValue(
                ("rules", "weapon_tokens"), "these start in the centre; draw one with @"
            )
        starts |= dict.fromkeys(file.weapons, "centre")
    return starts


def _add(ways: list[DraftPlace], place: DraftPlace) -> None:
    if place not in ways:
        ways.append(place)


def _connect(grid: Grid, places: list[DraftPlace]) -> list[marks.Doorway]:
    """Links neighbouring squares, and rooms to what is beyond their doors. Returns all doors."""
    at = {point: place for place in places for point in place.points}
    for point, place in at.items():
        if place.kind != pb.PLACE_KIND_ROOM:
            for beside in filter(None, map(at.get, neighbours(point))):
                if beside.is_walkable and beside is not place:
                    _add(place.exits, beside)
    doors = list(grid.doorways)
    for door in grid.doorways:
        room, beyond = at[door.inside], at[door.outside]
        if beyond.is_walkable:
            _add(room.exits, beyond)
            _add(beyond.exits, room)
        else:
            _add(room.joins, beyond)
            _add(beyond.joins, room)
            doors.append(marks.Doorway(beyond.id, door.outside, door.inside))
    return list(dict.fromkeys(doors))


def _add_passages(file: EditionFile, rooms: dict[str, DraftPlace]) -> None:
    for index, ends in enumerate(file.board.passages):
        keys = ("board", "passages", index)
        for end in ends:
            if end not in rooms:
                raise InvalidValue(keys, f'there is no room "{end}"{did_you_mean(end, rooms)}')
        one, other = rooms[ends[0]], rooms[ends[1]]
        if one is other:
            raise InvalidValue(keys, "a passage needs two different rooms")
        if other in one.passages + one.joins:
            raise InvalidValue(keys, f'"{one.id}" already leads straight to "{other.id}"')
        one.passages.append(other)
        other.passages.append(one)


def _distances_from(
    origin: DraftPlace, ways: Callable[[DraftPlace], Iterable[DraftPlace]]
) -> dict[DraftPlace, int]:
    """Returns the steps to each place that can be reached, nearest first."""
    steps = {origin: 0}
    queue = [origin]
    for here in queue:
        for there in ways(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def _check_routes(file: EditionFile, places: list[DraftPlace]) -> None:
    """Checks that every place can be reached.

    Every link, except from a starting square, runs both ways, so one search of each part is enough.
    """
    linked = [place for place in places if place.kind != pb.PLACE_KIND_START]
    largest: set[DraftPlace] = set()
    unsearched = set(linked)
    for place in linked:
        if place in unsearched:
            part = set(_distances_from(place, lambda here: here.exits + here.passages + here.joins))
            unsearched -= part
            largest = max(largest, part, key=len)
    for place in linked:
        if place not in largest:
            what = f'room "{place.id}"' if place.kind == pb.PLACE_KIND_ROOM else "this square"
            raise InvalidValue(GRID, f"{what} cannot be reached from the rest", place.points[0])
    for place in places:
        if place.kind == pb.PLACE_KIND_START and not place.exits:
            raise InvalidValue(
                GRID, "this starting square has no square beside it", place.points[0]
            )
        alone = place.is_walkable and not any(other.is_walkable for other in place.exits)
        if alone and file.rules.movement == "dice":
            cause = "with dice, a square needs another beside it, or a roll could not be used up"
            raise InvalidValue(GRID, cause, place.points[0])


def _name_squares(file: EditionFile, places: list[DraftPlace]) -> None:
    rooms = places[: len(file.rooms)]
    walks = {room: _distances_from(room, lambda here: here.exits) for room in rooms}
    taken = {place.id for place in places}
    draw_names: Counter[str] = Counter()
    for place in places:
        if place.id:
            continue
        x, y = place.points[0]
        place.id = f"r{y + 1}c{x + 1}"
        beside = [room for room in rooms if room in place.exits]
        steps, _, nearest = min(
            (walks[room][place], index, file.rooms[room.id].short_name or room.name)
            for index, room in enumerate(rooms)
            if place in walks[room]
        )
        if place.kind == pb.PLACE_KIND_DRAW_SPACE:
            name = f"{file.words.draw_space} near {nearest}"
            draw_names[name] += 1
            place.name = name if draw_names[name] == 1 else f"{name} ({draw_names[name]})"
        elif len(beside) == 2:
            place.name = f"hallway between {beside[0].name} and {beside[1].name}"
            if file.rules.movement == "step" and f"{beside[0].id}-{beside[1].id}" not in taken:
                place.id = f"{beside[0].id}-{beside[1].id}"
                taken.add(place.id)
        elif steps == 1:
            place.name = f"hallway outside {nearest}"
        else:
            place.name = f"hallway {steps} steps from {nearest}"
