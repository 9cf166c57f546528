import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clueless.club.standings import as_csv, standings_of
from clueless.v1.league_pb2 import Season, Standing
from support.leagues import placings


def standings(*games, members="", state="TABLE_STATE_FINISHED"):
    rounds = [{"tables": [{"state": state, "seats": placings(game)}]} for game in games]
    return {line.person.id: line for line in standings_of(Season(rounds=rounds), members.split())}


def ranks(lines):
    return [(who, line.rank) for who, line in lines.items()]


def test_a_win_is_three_points_a_loss_one_and_leaving_or_missing_none():
    lines = standings("ann:won bob cat:left dan:absent")
    assert {who: (s.points, s.wins, s.games, s.missed) for who, s in lines.items()} == {
        "ann": (3, 1, 1, 0),
        "bob": (1, 0, 1, 0),
        "cat": (0, 0, 1, 0),
        "dan": (0, 0, 0, 1),
    }


@pytest.mark.parametrize("state", ["TABLE_STATE_OPEN", "TABLE_STATE_VOID"])
def test_only_a_finished_game_counts(state):
    lines = standings("ann:won bob cat:absent", members="ann", state=state)
    assert lines == {"ann": Standing(rank=1, person={"id": "ann"})}


def test_a_tie_on_points_goes_to_the_most_wins():
    lines = standings(*["bob top:won"] * 3, "ann:won low:left")
    assert lines["ann"].points == lines["bob"].points
    assert lines["ann"].opponents_points < lines["bob"].opponents_points
    assert ranks(lines)[1:3] == [("ann", 2), ("bob", 3)]


def test_a_tie_on_wins_too_goes_to_whoever_met_the_stronger_opponents():
    lines = standings("ann:won cat", "bob:won dan", "dan eve")
    assert ranks(lines)[:2] == [("bob", 1), ("ann", 2)]


def test_an_opponent_counts_once_for_each_game_and_not_if_they_did_not_come():
    lines = standings("ann bob:won cat:absent", "ann bob:won", "cat:won dan")
    assert lines["ann"].opponents_points == 12


def test_those_still_level_share_a_rank_and_the_next_is_skipped():
    lines = standings("ann:won bob cat", members="dan cat bob")
    assert ranks(lines) == [("ann", 1), ("cat", 2), ("bob", 2), ("dan", 4)]


def exported(name):
    return as_csv([Standing(rank=1, person={"name": name}, points=3, wins=1, games=2, missed=4)])


def test_the_csv_has_a_heading_and_a_row_for_each_player():
    assert exported("Ann").splitlines() == [
        "rank,name,points,wins,games,opponents_points,missed",
        "1,Ann,3,1,2,0,4",
    ]


@pytest.mark.parametrize("name", ['Ann "Ace", Jr', "Anne-Marie", "a=b", "李小龍", "O'Neil; Pat"])
def test_a_harmless_name_is_exported_as_it_is(name):
    assert list(csv.reader(io.StringIO(exported(name))))[1][1] == name


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"])
def test_a_name_that_begins_like_a_formula_gets_an_apostrophe(name):
    assert list(csv.reader(io.StringIO(exported(name))))[1][1] == f"'{name}"


@given(st.text('=+-@,;"\t\r\n a', max_size=8), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(name, separator):
    rows = csv.reader(io.StringIO(exported(name), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]
