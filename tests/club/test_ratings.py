import random
from itertools import islice, product

import pytest

from bench.ratings import near_tables, random_tables, simulate
from clueless.club import ratings
from clueless.v1.stored_club_pb2 import Skill
from support.leagues import result


def changes(text, **before):
    """Returns the points that each player gains by a game."""
    return {
        who: ratings.exact_value(skill) - ratings.exact_value(before.get(who, ratings.new_skill()))
        for who, skill in ratings.rate(result(text), before).items()
    }


def settled(mu):
    return Skill(mu=mu, sigma=1.5, games=100)


def test_a_newcomer_begins_at_1500_and_is_provisional_for_ten_games():
    skills = {"ann": ratings.new_skill()}
    assert ratings.value_of(skills["ann"]) == 1500
    for games in range(1, 11):
        skills = ratings.rate(result("ann:won bob" if games % 2 else "ann bob:won"), skills)
        rating = ratings.describe("classic", skills["ann"], 1)
        assert (rating.games, rating.wins) == (games, (games + 1) // 2)
        assert rating.provisional == (games < 10)


def test_among_equals_the_winner_gains_what_the_losers_lose():
    change = changes("ann bob:won cat dan")
    assert change["ann"] == change["cat"] == change["dan"] < 0
    assert change["bob"] == pytest.approx(-3 * change["ann"])


def test_the_order_of_the_seats_makes_no_difference():
    before = {"ann": settled(20), "bob": settled(30)}
    one, other = "ann:won bob cat:left dan", "dan cat:left bob ann:won"
    assert changes(one, **before) == pytest.approx(changes(other, **before))


def test_whatever_the_ratings_winning_gains_losing_costs_and_leaving_costs_more():
    for mine, *theirs in product([5, 25, 45], repeat=4):
        before = dict(zip(["ann", "bob", "cat", "dan"], map(settled, [mine, *theirs]), strict=True))
        lost = changes("ann bob:won cat dan", **before)["ann"]
        assert changes("ann:won bob cat dan", **before)["ann"] > 0 > lost
        assert changes("ann:left bob:won cat dan", **before)["ann"] < lost
        assert changes("ann:left bob:won cat:left dan:left", **before)["ann"] < 0


def test_beating_a_stronger_player_is_worth_more():
    gains = [changes("ann:won bob", ann=settled(25), bob=settled(mu))["ann"] for mu in (20, 30)]
    assert gains[0] < gains[1]


def test_a_settled_rating_moves_less_than_a_newcomers():
    change = changes("ann:won bob cat", bob=settled(25))
    assert change["cat"] < 4 * change["bob"] < 0


def test_a_game_that_nobody_wins_costs_only_those_who_left():
    assert changes("ann bob", ann=settled(20)) == {"ann": 0, "bob": 0}
    change = changes("ann bob:left")
    assert change["ann"] > 0 > change["bob"]


def test_games_that_say_nothing_leave_nobody_less_certain_than_a_newcomer():
    after = ratings.rate(result("ann bob"), {})
    assert after["ann"].sigma == ratings.new_skill().sigma


@pytest.mark.parametrize("make_tables", [random_tables, near_tables])
def test_the_ratings_recover_the_order_of_strength(make_tables):
    rounds = list(islice(simulate(make_tables, seed=1, players=60), 60))
    assert rounds[4].correlation < 0.8 < rounds[-1].correlation
    assert abs(rounds[-1].mean - 1500) < 50


def test_ratings_neither_drift_nor_freeze_over_many_games_among_equals():
    rng, skills = random.Random(0), {}
    for _ in range(3000):
        skills = ratings.rate(result("{}:won {} {}".format(*rng.sample("abc", 3))), skills)
    assert all(abs(ratings.value_of(skill) - 1500) < 200 for skill in skills.values())
    assert 2 < changes("a:won b c", **skills)["a"] < 30


def test_beating_the_same_player_for_ever_gains_less_and_less():
    skills = {}
    for _ in range(2000):
        skills = ratings.rate(result("ann:won bob"), skills)
    assert ratings.value_of(skills["ann"]) < 2600 and changes("ann:won bob", **skills)["ann"] < 0.5
