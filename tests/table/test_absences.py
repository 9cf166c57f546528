"""T2: nobody waits for someone who is not coming."""

import pytest

from clueless.table.schedule import TimerKind
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_LOBBY, STAGE_PLAYING
from support.tables import Hosted


def seated(game):
    return [member.player_id for member in game.table.members if not member.bot]


def quick_match(*others):
    game = Hosted(opening={"quick_wait_ms": 15_000})
    for who in others:
        game.do(who, "join_game")
    return game.connect("ann", *others)


def rematch(*invited, **settings):
    returning = [{"player_id": who} for who in ("ann", *invited)]
    return Hosted(opening={"returning": returning}, **settings)


def test_t2_a_quick_match_drops_whoever_quits_or_disconnects_before_the_deal():
    game = quick_match("bob", "cat").do("cat", "leave_game").connect("ann")
    assert game.due == (game.now_ms + 5000, TimerKind.DROP_ABSENT)
    assert game.run_timer().happened == ["dropped"]
    assert (seated(game.run_timer()), game.table.stage) == (["ann"], STAGE_PLAYING)


def test_t2_a_quick_match_never_deals_in_someone_who_went_away_at_the_last_moment():
    game = quick_match("bob").wait(14).connect("ann")
    assert game.due.kind is TimerKind.DROP_ABSENT
    assert seated(game.wait(1).do("", "fill_and_start")) == ["ann"]


@pytest.mark.parametrize("returns", [True, False])
def test_t2_a_full_quick_match_is_dealt_only_if_whoever_went_away_returns(returns):
    game = quick_match("bob", "cat").connect("ann", "cat").do("dan", "join_game")
    assert game.table.stage == STAGE_LOBBY
    game.connect("ann", "bob", "cat") if returns else game.run_timer()
    assert (game.table.stage == STAGE_PLAYING) == ("bob" in seated(game)) == returns


def test_t2_a_quick_match_that_everyone_went_away_from_closes():
    assert quick_match().connect().run_timer().table.stage == STAGE_CLOSED
    assert quick_match().connect().do("", "fill_and_start").table.stage == STAGE_CLOSED


def test_t2_a_quick_match_deals_in_a_program_that_never_opens_a_stream():
    game = quick_match().do("bob", "join_game").run_timer()
    assert (seated(game), game.table.stage) == (["ann", "bob"], STAGE_PLAYING)


def test_t2_an_outage_costs_nobody_a_seat():
    game = quick_match("bob").connect().wait(60).do("", "excuse_absences")
    assert game.refusal("", "drop_absent") == "NOT_ALLOWED"
    assert seated(game.wait(4).connect("ann", "bob").run_timer()) == ["ann", "bob"]


def test_t2_a_rematch_can_be_declined_and_then_accepted_after_all():
    game = Hosted.playing("ann bob").do("ann", "end_game")
    assert game.send("bob", "decline_rematch").entry is None
    game.do("ann", "offer_rematch", "MMMMMM").do("bob", "decline_rematch")
    assert game.member("bob").declined_rematch and game.happened == ["rematch_declined"]
    assert not game.do("bob", "offer_rematch", "MMMMMM").member("bob").declined_rematch


def test_t2_a_rematch_can_be_withdrawn():
    game = Hosted.playing("ann bob").do("ann", "end_game").do("ann", "offer_rematch", "MMMMMM")
    assert game.do("bob", "decline_rematch").send("", "withdraw_rematch", "CCCCCC").entry is None
    assert game.do("", "withdraw_rematch", "MMMMMM").happened == ["rematch_withdrawn"]
    assert not game.table.rematch and not game.member("bob").declined_rematch


@pytest.mark.parametrize("how", ["declines", "leaves", "is removed"])
def test_t2_a_rematch_stops_expecting_anyone_who_cannot_come(how):
    game = rematch("bob", "cat")
    if how == "declines":
        game.do("", "stop_expecting", {"player_id": "bob"})
    elif how == "leaves":
        game.do("bob", "join_game").do("bob", "leave_game")
    else:
        game.do("bob", "join_game").do("ann", "remove_player", {"player_id": "bob"})
    assert game.do("cat", "join_game").table.stage == STAGE_PLAYING
    assert seated(game) == ["ann", "cat"]


def test_t2_a_rematch_to_which_no_opponent_is_coming_admits_anyone():
    game = rematch("bob").do("", "stop_expecting", {"player_id": "bob"})
    assert game.happened == ["rematch_declined", "opened_to_all"]
    assert game.do("zed", "join_game").table.stage == STAGE_LOBBY


def test_t2_a_rematch_keeps_seats_for_two_minutes_and_still_starts_for_a_latecomer():
    game = rematch("bob")
    assert game.due == (game.now_ms + 120_000, TimerKind.OPEN_TO_ALL)
    game.run_timer().do("zed", "join_game")
    assert game.do("bob", "join_game").table.stage == STAGE_PLAYING


def ann_came_and_went(**settings):
    game = rematch("bob", "cat", **settings).connect("ann").connect()
    return game.do("bob", "join_game").connect("bob").do("cat", "join_game")


def test_t2_with_a_clock_a_rematch_does_not_deal_to_someone_who_came_and_went():
    game = ann_came_and_went()
    while game.table.stage == STAGE_LOBBY:
        game.run_timer()
    assert (seated(game), game.table.host) == (["bob", "cat"], "bob")
    assert ann_came_and_went().connect("ann", "bob").table.stage == STAGE_PLAYING


def test_t2_nor_does_a_host_who_starts_it_sooner():
    game = rematch("bob", "cat").do("bob", "join_game").connect("ann", "bob").connect()
    assert game.refusal("ann", "start_game") == "TOO_FEW_SEATS"
    assert seated(game.do("ann", "add_bot").do("ann", "start_game")) == ["ann"]


def test_t2_without_a_clock_a_rematch_deals_to_someone_who_will_be_back():
    assert len(ann_came_and_went(clock_seconds=0).position.seats) == 3


def test_declining_after_the_deal_does_not_resign():
    assert rematch("bob").do("bob", "join_game").send("bob", "leave_lobby").entry is None
