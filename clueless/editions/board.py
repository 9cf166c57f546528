"""From a drawn grid to a board: places, their names, and the ways between them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from clueless.editions import grid as marks
from clueless.editions.errors import Fault
from clueless.editions.grid import GRID, Grid, Point, neighbours
from clueless.editions.schema import EditionFile, hint
from clueless.v1 import edition_pb2 as pb


@dataclass(eq=False)
class Spot:
    """A place while it is being worked out. Squares get their ids last, from their neighbours."""

    kind: pb.PlaceKind.ValueType
    points: list[Point]
    id: str = ""
    name: str = ""
    exits: list["Spot"] = field(default_factory=list)
    passages: list["Spot"] = field(default_factory=list)
    joins: list["Spot"] = field(default_factory=list)

    @property
    def is_open_floor(self) -> bool:
        return self.kind not in (pb.PLACE_KIND_ROOM, pb.PLACE_KIND_START)


def build_board(file: EditionFile) -> pb.Board:
    grid = Grid(file.board.grid, _rooms_by_letter(file))
    spots = _spots(file, grid)
    rooms = {spot.id: spot for spot in spots if spot.kind == pb.PLACE_KIND_ROOM}
    doors = _connect(grid, spots)
    _dig_passages(file, rooms)
    _check_routes(file, spots)
    _name_squares(file, spots)
    return pb.Board(
        width=grid.width,
        height=grid.height,
        places=[
            pb.Place(
                id=spot.id,
                name=spot.name,
                kind=spot.kind,
                cells=map(_cell, spot.points),
                exits=[other.id for other in sorted(spot.exits, key=spots.index)],
                passages=[other.id for other in spot.passages],
                joins=[other.id for other in spot.joins],
            )
            for spot in spots
        ],
        doors=[
            pb.Door(room=door.room, inside=_cell(door.inside), outside=_cell(door.outside))
            for door in doors
        ],
        starts=_starts(file, grid),
    )


def _cell(point: Point) -> pb.Cell:
    return pb.Cell(x=point[0], y=point[1])


def _rooms_by_letter(file: EditionFile) -> dict[str, str]:
    rooms: dict[str, str] = {}
    for id, room in file.rooms.items():
        if (owner := rooms.setdefault(room.letter, id)) != id:
            raise Fault(("rooms", id, "letter"), f'"{room.letter}" already stands for "{owner}"')
    return rooms


def _spots(file: EditionFile, grid: Grid) -> list[Spot]:
    spots = [
        Spot(pb.PLACE_KIND_ROOM, grid.rooms[id], id, room.name) for id, room in file.rooms.items()
    ]
    if grid.centre:
        spots.append(Spot(pb.PLACE_KIND_CENTRE, grid.centre, "centre", "centre"))
    suspects = dict(zip(marks.STARTS, file.suspects, strict=False))
    for point, mark in grid.marks.items():
        if mark == marks.SQUARE:
            spots.append(Spot(pb.PLACE_KIND_HALLWAY, [point]))
        elif mark == marks.DRAW_SPACE:
            spots.append(Spot(pb.PLACE_KIND_DRAW_SPACE, [point]))
        elif mark in suspects:
            name = f"{file.suspects[suspects[mark]].name}'s starting square"
            spots.append(Spot(pb.PLACE_KIND_START, [point], f"{suspects[mark]}-start", name))
        elif mark in marks.STARTS:
            raise Fault(GRID, f"there is no suspect number {mark} to start here", point)
    return spots


def _starts(file: EditionFile, grid: Grid) -> dict[str, str]:
    starts = {}
    drawn = set(grid.marks.values())
    for number, suspect in enumerate(file.suspects, 1):
        if str(number) in drawn:
            starts[suspect] = f"{suspect}-start"
        elif grid.centre:
            starts[suspect] = "centre"
        else:
            square = f"a {number} or " if number <= len(marks.STARTS) else ""
            cause = f"this suspect has nowhere to start; draw {square}a centre (@) on the board"
            raise Fault(("suspects", suspect), cause)
    if file.rules.weapon_tokens:
        if not grid.centre:
            raise Fault(("rules", "weapon_tokens"), "these start in the centre; draw one with @")
        starts |= dict.fromkeys(file.weapons, "centre")
    return starts


def _add(ways: list[Spot], spot: Spot) -> None:
    if spot not in ways:
        ways.append(spot)


def _connect(grid: Grid, spots: list[Spot]) -> list[marks.Doorway]:
    """Join neighbouring squares, and rooms to what is beyond their doors. Returns all doors."""
    at = {point: spot for spot in spots for point in spot.points}
    for point, spot in at.items():
        if spot.kind != pb.PLACE_KIND_ROOM:
            for beside in filter(None, map(at.get, neighbours(point))):
                if beside.is_open_floor and beside is not spot:
                    _add(spot.exits, beside)
    doors = list(grid.doorways)
    for door in grid.doorways:
        room, beyond = at[door.inside], at[door.outside]
        if beyond.is_open_floor:
            _add(room.exits, beyond)
            _add(beyond.exits, room)
        else:
            _add(room.joins, beyond)
            _add(beyond.joins, room)
            doors.append(marks.Doorway(beyond.id, door.outside, door.inside))
    return list(dict.fromkeys(doors))


def _dig_passages(file: EditionFile, rooms: dict[str, Spot]) -> None:
    for index, ends in enumerate(file.board.passages):
        keys = ("board", "passages", index)
        for end in ends:
            if end not in rooms:
                raise Fault(keys, f'there is no room "{end}"{hint(end, rooms)}')
        one, other = rooms[ends[0]], rooms[ends[1]]
        if one is other:
            raise Fault(keys, "a passage needs two different rooms")
        if other in one.passages + one.joins:
            raise Fault(keys, f'"{one.id}" already leads straight to "{other.id}"')
        one.passages.append(other)
        other.passages.append(one)


def _spread(origin: Spot, ways: Callable[[Spot], Iterable[Spot]]) -> dict[Spot, int]:
    """The steps to each spot that can be reached, nearest first."""
    steps = {origin: 0}
    queue = [origin]
    for here in queue:
        for there in ways(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def _check_routes(file: EditionFile, spots: list[Spot]) -> None:
    """Every way but those out of starting squares runs both ways, so one search proves all."""
    linked = [spot for spot in spots if spot.kind != pb.PLACE_KIND_START]
    largest: set[Spot] = set()
    unsearched = set(linked)
    for spot in linked:
        if spot in unsearched:
            part = set(_spread(spot, lambda here: here.exits + here.passages + here.joins))
            unsearched -= part
            largest = max(largest, part, key=len)
    for spot in linked:
        if spot not in largest:
            what = f'room "{spot.id}"' if spot.kind == pb.PLACE_KIND_ROOM else "this square"
            raise Fault(GRID, f"{what} cannot be reached from the rest", spot.points[0])
    for spot in spots:
        if spot.kind == pb.PLACE_KIND_START and not spot.exits:
            raise Fault(GRID, "this starting square has no square beside it", spot.points[0])
        alone = spot.is_open_floor and not any(other.is_open_floor for other in spot.exits)
        if alone and file.rules.movement == "dice":
            cause = "with dice, a square needs another beside it, or a roll could not be used up"
            raise Fault(GRID, cause, spot.points[0])


def _name_squares(file: EditionFile, spots: list[Spot]) -> None:
    rooms = spots[: len(file.rooms)]
    walks = {room: _spread(room, lambda here: here.exits) for room in rooms}
    taken = {spot.id for spot in spots}
    draw_names: Counter[str] = Counter()
    for spot in spots:
        if spot.id:
            continue
        x, y = spot.points[0]
        spot.id = f"r{y + 1}c{x + 1}"
        beside = [room for room in rooms if room in spot.exits]
        steps, _, nearest = min(
            (walks[room][spot], index, file.rooms[room.id].short_name or room.name)
            for index, room in enumerate(rooms)
            if spot in walks[room]
        )
        if spot.kind == pb.PLACE_KIND_DRAW_SPACE:
            name = f"{file.words.draw_space} near {nearest}"
            draw_names[name] += 1
            spot.name = name if draw_names[name] == 1 else f"{name} ({draw_names[name]})"
        elif len(beside) == 2:
            spot.name = f"hallway between {beside[0].name} and {beside[1].name}"
            if file.rules.movement == "step" and f"{beside[0].id}-{beside[1].id}" not in taken:
                spot.id = f"{beside[0].id}-{beside[1].id}"
                taken.add(spot.id)
        elif steps == 1:
            spot.name = f"hallway outside {nearest}"
        else:
            spot.name = f"hallway {steps} steps from {nearest}"
