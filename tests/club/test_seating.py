import random
import time
from collections import Counter
from itertools import combinations

import pytest

from clueless.club.seating import seat, seat_round, table_sizes
from clueless.v1.league_pb2 import Season
from support.leagues import Club, placings


def season_of(*games, state="TABLE_STATE_FINISHED"):
    return Season(rounds=[{"tables": [{"state": state, "seats": placings(g)} for g in games]}])


def groups(tables):
    return ["".join(sorted(table)) for table in tables]


def numbered(players):
    return " ".join(f"p{number}" for number in range(players))


def night(players, rounds):
    club = Club(numbered(players))
    for _ in range(rounds):
        club.play_round()
    tables = (table for each in club.record.season.rounds for table in each.tables)
    return [[seat.person.id for seat in table.seats] for table in tables]


@pytest.mark.parametrize("preferred", [3, 4, 5, 6])
def test_any_number_from_three_up_is_seated_at_even_tables_of_three_to_six(preferred):
    for players in range(3, 201):
        sizes = table_sizes(players, preferred, 6)
        assert sum(sizes) == players and 3 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 6)
        assert players % preferred or set(sizes) == {preferred}


def test_tables_are_as_near_to_the_preferred_size_as_can_be():
    assert [table_sizes(n, 4, 6) for n in (2, 5, 7, 14)] == [[], [5], [4, 3], [4, 4, 3, 3]]


def test_if_the_edition_has_too_few_seats_whoever_has_played_most_sits_out():
    assert table_sizes(5, 4, 4) == [4]
    assert groups(seat_round("abcde", 4, 4, season_of("a b c", "a d e"), {})) == ["bcde"]


def test_the_leaders_sit_together_and_the_lowest_placed_goes_first():
    assert seat("abcdefg", [4, 3], Season(), {}) == [list("dcba"), list("gfe")]


def test_those_who_have_met_are_parted_by_moving_as_few_as_far_as_need_be():
    assert groups(seat("abcdefghi", [3, 3, 3], season_of("a c"), {})) == ["abd", "cef", "ghi"]


def test_a_voided_game_or_one_that_was_missed_is_no_meeting():
    for season in (season_of("a c", state="TABLE_STATE_VOID"), season_of("a c:absent z")):
        assert groups(seat("abcdef", [3, 3], season, {})) == ["abc", "def"]


def test_a_night_has_few_repeats():
    for players, most in [(14, 3), (16, 0), (40, 2)]:
        met = Counter(pair for t in night(players, 3) for pair in combinations(sorted(t), 2))
        assert met.total() - len(met) <= most and max(met.values()) <= 2


def test_at_one_table_each_goes_first_in_turn():
    firsts = [table[0] for table in night(5, 10)]
    assert len(set(firsts)) == 5 and firsts[:5] == firsts[5:]


def test_nobody_goes_first_again_before_the_rest_of_their_table():
    firsts = Counter()
    for table in night(14, 6):
        assert firsts[table[0]] == min(firsts[each] for each in table)
        firsts[table[0]] += 1


@pytest.mark.parametrize("blocked", [{"a": {"b"}}, {"b": {"a"}}])
def test_blocked_players_are_parted_even_if_that_takes_smaller_tables(blocked):
    assert groups(seat_round("abcdef", 6, 6, Season(), {})) == ["abcdef"]
    tables = seat_round("abcdef", 6, 6, Season(), blocked)
    assert len(tables) == 2 and not any({"a", "b"} <= set(table) for table in tables)


def test_nobody_can_stop_a_round_by_blocking_the_rest():
    assert groups(seat_round("abcdef", 6, 6, Season(), {"a": set("bcdef")})) == ["abcdef"]


def test_two_hundred_are_seated_quickly_late_in_a_season():
    rng, players, games = random.Random(0), numbered(200).split(), []
    for _ in range(30):
        rng.shuffle(players)
        games += [" ".join(players[at : at + 4]) for at in range(0, 200, 4)]
    season, blocked = season_of(*games), {each: set(rng.sample(players, 5)) for each in players}
    began = time.process_time()
    tables = seat_round(players, 4, 6, season, blocked)
    assert time.process_time() - began < 1
    assert sorted(each for table in tables for each in table) == sorted(players)
    assert not any(blocked[each] & set(table) - {each} for table in tables for each in table)
