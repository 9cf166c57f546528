"""A finished game as a JSON file."""

import json
from collections.abc import Container, Iterable
from pathlib import Path

from google.protobuf import json_format

from clueless.rules import Rulebook
from clueless.v1.view_pb2 import Replay
from clueless_client.commands.shared.input_file import read_input
from clueless_client.problem import Problem

FORMAT = 1
MAX_MIB = 64


def to_json(replay: Replay) -> str:
    return json_format.MessageToJson(replay, preserving_proto_field_name=True, indent=1)


def read_replay(path: Path) -> Replay:
    data = read_input(path, MAX_MIB, "an exported game")
    try:
        return _parse(data)
    except (ValueError, TypeError, RecursionError, json_format.ParseError) as error:
        raise Problem(f"{path} is not a game from `clueless export`: {error}") from None


def _parse(data: bytes) -> Replay:
    try:
        document = json.loads(data)
    except ValueError as error:
        raise ValueError(f"it is not JSON ({error}).") from None
    if not isinstance(document, dict) or not isinstance(document.get("format"), int):
        raise ValueError("it has no format number.")
    if document["format"] > FORMAT:
        raise ValueError("a newer clueless wrote it. Upgrade to open it.")
    replay = json_format.ParseDict(document, Replay(), ignore_unknown_fields=True)
    for part in ("edition", "table", "position", "deal"):
        if not replay.HasField(part):
            raise ValueError(f"it has no {part}.")
    for card in replay.edition.cards:
        if not card.name.strip():
            raise ValueError(f"its card {card.id!r} has no name.")
    _check_board(replay)
    _check_moves(replay)
    return replay


def _check_board(replay: Replay) -> None:
    board = replay.edition.board
    if not (0 < board.width <= 256 and 0 < board.height <= 256):
        raise ValueError("its board has an impossible size.")
    places = {place.id for place in board.places}
    cells = [cell for door in board.doors for cell in (door.inside, door.outside)]
    named = [*board.starts.values(), *(door.room for door in board.doors)]
    for place in board.places:
        if not place.cells:
            raise ValueError(f"the place {place.id!r} is nowhere on its board.")
        cells += place.cells
        named += [*place.exits, *place.passages, *place.joins]
    if any(cell.x >= board.width or cell.y >= board.height for cell in cells):
        raise ValueError("part of its board lies outside the board.")
    _require(places, [*named, *Rulebook(replay.edition).rooms], "place")


def _check_moves(replay: Replay) -> None:
    book = Rulebook(replay.edition)
    events = [event for update in replay.updates for event in update.events]
    if not any(event.HasField("dealt") for event in events):
        raise ValueError("its cards are never dealt.")
    moves = [event.moved for event in events if event.HasField("moved")]
    _require(book.places, [move.destination for move in moves], "place")
    tokens = [*replay.edition.board.starts, *(move.token for move in moves)]
    seats = [seat.character for seat in replay.position.seats]
    held = [card for hand in replay.deal.hands for card in hand.cards]
    _require(book.cards, [*tokens, *seats, *held], "card")


def _require(known: Container[str], named: Iterable[str], what: str) -> None:
    for id in named:
        if id not in known:
            raise ValueError(f"it names a {what}, {id!r}, that its edition does not have.")
