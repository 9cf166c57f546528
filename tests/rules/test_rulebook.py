import pytest

from support.games import rulebook


def test_a_passage_counts_as_one_step():
    book = rulebook("clue-less")
    goals = ("study", "study-hall", "kitchen", "hall", "dining", "billiard")
    assert [book.distance("study", goal) for goal in goals] == [0, 1, 1, 2, 3, 4]


def test_a_starting_square_is_out_of_reach():
    book = rulebook("clue-less")
    assert book.distance("plum-start", "study") == 2
    assert book.distance("study", "plum-start") == len(book.places)


def test_towards_picks_the_move_that_ends_nearest():
    book = rulebook("clue-less")
    assert book.towards("dining", ["study-hall", "study-library", "kitchen"]) == "kitchen"


@pytest.mark.parametrize("roll", [2, 3, 7, 12])
def test_going_towards_a_goal_always_arrives(roll):
    book = rulebook("big-bang")
    for goal in (*book.rooms, book.centre):
        for here in book.places:
            while here != goal:
                there = book.towards(goal, book.shortcuts[here] + book.reach(here, roll))
                assert book.distance(there, goal) < book.distance(here, goal)
                here = there


def test_reach_agrees_with_trying_every_path():
    book = rulebook("big-bang")

    def ends(here, steps):
        for there in book.exits[here]:
            if steps == 1 or there not in book.squares or there in book.draw_spaces:
                yield there
            if steps > 1 and there not in book.rooms:
                yield from ends(there, steps - 1)

    for origin in book.places:
        for roll in (2, 3, 4, 5):
            shut = {origin} & set(book.rooms)
            assert set(book.reach(origin, roll)) == set(ends(origin, roll)) - shut
