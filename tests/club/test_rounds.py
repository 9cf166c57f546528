"""A league's rounds, with late arrivals, no-shows and voided games."""

import pytest

from clueless.club import league
from clueless.refusal import Refused
from clueless.v1.league_pb2 import TABLE_STATE_FINISHED, TABLE_STATE_OPEN, TABLE_STATE_VOID
from clueless.v1.stored_club_pb2 import PendingResult
from support.leagues import Club, result
from support.tables import Hosted


@pytest.fixture
def club():
    return Club("ann bob cat").do("olga", "seat_round")


def points(club):
    return {line.person.id: line.points for line in club.view("olga").standings}


def tell(club, game):
    pending = PendingResult(result=game.summary, place=game.record.arrangement.place)
    league.take_result(club.record, pending, has_replay=False)


def test_a_round_seats_those_present_and_not_the_banned_the_expired_or_the_organiser():
    club = Club("ann bob cat dan pest gus").do("dan", "check_out")
    club.players["pest"].ban = ""
    del club.players["gus"]
    assert sorted(club.do("olga", "seat_round").seated(0)) == ["ann", "bob", "cat"]


def test_a_round_needs_three_who_can_play():
    assert Club("ann bob").refusal("olga", "seat_round") == "TOO_FEW_SEATS"
    club = Club("ann bob pest")
    club.players["pest"].ban = "spam"
    assert club.refusal("olga", "seat_round") == "TOO_FEW_SEATS"


def test_a_round_respects_blocks():
    club = Club("ann bob cat dan eve fay", table_size=6)
    club.players["ann"].blocked.append("bob")
    seated = club.do("olga", "seat_round").seated(0)
    assert ("ann" in seated) != ("bob" in seated)


def test_the_second_round_goes_by_the_standings():
    club = Club(" ".join(f"p{number}" for number in range(16))).play_round()
    winners = {club.seated(table)[0] for table in range(4)}
    assert set(club.do("olga", "seat_round").seated(0)) == winners


@pytest.mark.parametrize("action", ["seat_round", "new_season", "delete"])
def test_a_round_must_end_before_the_league_moves_on(club, action):
    with pytest.raises(Refused, match="have not ended: G00001"):
        club.do("olga", action)
    assert club.report(0, "ann:won bob cat").changed("olga", action) != club.record


def test_the_settings_cannot_change_until_the_rounds_games_are_open(club):
    club.do("olga", "change_settings").tables[0].code = ""
    assert club.refusal("olga", "change_settings") == "NOT_ALLOWED"


def test_only_a_tables_first_result_counts(club):
    club.report(0, "ann:won bob cat").report(0, "ann bob:won cat").report(0, "ann", ended_ms=0)
    assert points(club) == {"ann": 3, "bob": 1, "cat": 1} and len(club.present) == 3


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("ann:won bob", {"season": 2}),
        ("ann:won bob", {"season": 1, "round": 1}),
        ("ann:won bob", {"season": 1, "table": 1}),
        ("ann:won zed", {"season": 1}),
    ],
)
def test_the_result_of_a_table_that_the_league_does_not_know_is_ignored(club, text, place):
    before = club.record.SerializeToString()
    pending = PendingResult(result=result(text, ended_ms=1), place=place)
    league.take_result(club.record, pending, has_replay=True)
    assert club.record.SerializeToString() == before


def test_a_no_show_scores_nothing_and_is_checked_out(club):
    club.report(0, "ann:won bob")
    assert points(club) == {"ann": 3, "bob": 1, "cat": 0} and club.present == {"ann", "bob"}


def test_a_no_show_who_arrives_during_the_game_can_be_seated_with_other_latecomers(club):
    game = Hosted.arranged("ann bob cat").join("ann", "bob").run_timer()
    tell(club, game)
    assert club.tables[0].state == TABLE_STATE_OPEN and "cat" not in club.present
    assert (club.view("ann").my_game, club.view("cat").my_game) == ("CFHJKL", "")

    club.arrive("cat dan eve").do("olga", "seat_latecomers")
    assert sorted(club.seated(1)) == ["cat", "dan", "eve"]
    assert club.view("cat").my_game == club.tables[1].code

    tell(club, game.accuse("ann", rightly=True))
    assert points(club)["ann"] == 3 and "cat" in club.present


def test_whoever_alone_came_gets_one_point(club):
    tell(club, Hosted.arranged("ann bob cat").join("bob").run_timer())
    assert points(club) == {"ann": 0, "bob": 1, "cat": 0}
    assert club.tables[0].state == TABLE_STATE_FINISHED and club.present == {"bob"}


def test_latecomers_wait_until_they_make_a_table_and_only_while_a_round_is_played(club):
    assert club.arrive("dan eve").refusal("olga", "seat_latecomers") == "TOO_FEW_SEATS"
    club.arrive("fay").report(0, "ann:won bob cat")
    assert club.refusal("olga", "seat_latecomers") == "NOT_ALLOWED"


def test_a_voided_game_counts_for_nothing_whenever_its_result_comes(club):
    club.do("olga", "void_game", code="g00001").report(0, "ann:won bob cat")
    assert club.refusal("olga", "void_game", code="G00001") == "NOT_ALLOWED"
    club.play_round()
    assert club.refusal("olga", "void_game", code="G00001") == "NO_SUCH_GAME"
    assert sum(points(club).values()) == 5
    assert sum(points(club.do("olga", "void_game", code="G00002")).values()) == 0


def test_the_players_of_a_voided_game_can_be_seated_again_in_the_same_round():
    club = Club("ann bob cat dan eve fay", table_size=3).do("olga", "seat_round")
    club.do("olga", "void_game", code="G00001").do("olga", "seat_latecomers")
    assert sorted(club.seated(2)) == sorted(club.seated(0))


def test_a_game_that_an_operator_calls_off_is_void_and_checks_nobody_out(club):
    tell(club, Hosted.arranged("ann bob cat").join("ann").do("", "call_off"))
    assert club.tables[0].state == TABLE_STATE_VOID and len(club.present) == 3


def test_whoever_leaves_the_league_keeps_their_results(club):
    assert points(club.do("ann", "leave").report(0, "ann:won bob cat"))["ann"] == 3
