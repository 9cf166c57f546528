"""A game without its deck shows the draw spaces as the plain squares that they then are."""

from clueless.v1.edition_pb2 import PLACE_KIND_DRAW_SPACE, PLACE_KIND_HALLWAY, Edition
from clueless.v1.position_pb2 import Position


def as_shown(edition: Edition, position: Position) -> Edition:
    if position.deck_in_play or not position.seats or not edition.deck:
        return edition
    shown = Edition()
    shown.CopyFrom(edition)
    for place in shown.board.places:
        if place.kind == PLACE_KIND_DRAW_SPACE:
            place.kind = PLACE_KIND_HALLWAY
            place.name = place.name.replace(edition.words.draw_space, "hallway", 1)
    return shown
