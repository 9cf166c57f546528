"""Where a roll can end, against a walk that tries every path."""

import random
from unittest.mock import patch

import pytest

from clueless.rules import Rulebook, reach
from clueless.v1.edition_pb2 import Edition
from support.games import compiled, rulebook


def every_path(book, origin, roll, barred):
    """Returns the ends that the rule book allows, with no cleverness."""
    stops, by_length = set(), {}

    def extend(path):
        for there in book.exits[path[-1]]:
            gone_back = there in path and (there in book.rooms or not book.retracing)
            if there in barred or gone_back:
                continue
            if there in book.squares and there not in book.draw_spaces:
                by_length.setdefault(len(path), set()).add(there)
            else:
                stops.add(there)
            if len(path) < roll and there not in book.rooms:
                extend([*path, there])

    extend([origin])
    if stops:
        return stops | by_length.get(roll, set())
    return by_length[max(by_length)] if by_length else set()


def changed(name, **mechanisms):
    edition = Edition()
    edition.CopyFrom(rulebook(name).edition)
    for field, value in mechanisms.items():
        setattr(edition.mechanisms, field, value)
    return Rulebook(edition)


@pytest.mark.parametrize(
    ("name", "retracing", "highest"),
    [("classic", False, 12), ("classic", True, 6), ("big-bang", False, 9), ("big-bang", True, 6)],
)
def test_reach_agrees_with_trying_every_path_among_other_tokens(name, retracing, highest):
    book, rng = changed(name, retracing=retracing), random.Random(name)
    for origin in book.places:
        near = sorted(p for p in book.squares - {origin} if book.distance(origin, p) <= 3)
        barred = rng.sample(near, min(len(near), rng.randrange(10)))
        roll = rng.randint(1, highest)
        assert set(book.reach(origin, roll, barred)) == every_path(book, origin, roll, barred)


def open_floor():
    """Returns the largest board allowed, with nothing on it but two small rooms."""
    rows = [["."] * 40 for _ in range(40)]
    for y, row in enumerate(["AAA1", "AA>2", "AAA#", "BBB#", "BB>.", "BBB#"]):
        rows[y][:4] = row
    rows[1][3], rows[2][3] = ".", "2"
    grid = "\n".join(map("".join, rows))
    return compiled(f"""
        id = "field"
        title = "Field"
        story = "Somebody left the gate open."
        rules = {{ movement = "dice", blocking = true, retracing = false }}
        suspects = {{ one = "One", two = "Two" }}
        weapons = {{ rake = "Rake", hoe = "Hoe" }}
        rooms = {{ a = {{ name = "Shed", letter = "A" }}, b = {{ name = "Barn", letter = "B" }} }}
        board.grid = '''{grid}'''
    """)


def test_the_search_tries_few_of_the_paths_on_the_largest_board():
    book, rng, search = open_floor(), random.Random(1), reach._PathSearch
    near = [f"r{y}c{x}" for y in range(17, 24) for x in range(17, 24) if (x, y) != (20, 20)]
    assert len(book.reach("r20c20", 12)) == 168
    for _ in range(20):
        with patch.object(search, "_extend", autospec=True, side_effect=search._extend) as extend:
            book.reach("r20c20", 12, rng.sample(near, 9))
        # Trying every path would take about 190,000 steps.
        assert extend.call_count < 3000
