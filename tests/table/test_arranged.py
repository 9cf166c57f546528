"""A league's table, or a rated match, waits for its players and is dealt to those who came."""

import pytest

from clueless.refusal import Refused
from clueless.table.results import is_for_the_club
from clueless.table.schedule import TimerKind, wait_began_ms
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_FINISHED, STAGE_LOBBY, STAGE_PLAYING
from support.random_tables import EDITIONS
from support.tables import EPOCH_MS, Hosted

HOUR_MS = 3_600_000


def turn_order(game):
    players = {member.character: member.player_id for member in game.table.members}
    return [players[seat.character] for seat in game.position.seats]


def test_everyone_sees_who_is_awaited_and_until_when():
    game = Hosted.arranged("cat ann bob")
    assert game.table.awaited == ["Cat", "Ann", "Bob"] and not game.table.members
    table = game.join("ann").view("ann").table
    assert (table.awaited, table.starts_ms) == (["Cat", "Bob"], EPOCH_MS + 60_000)


@pytest.mark.parametrize("edition", EDITIONS)
def test_it_is_dealt_when_all_have_come_and_they_play_in_the_order_arranged(edition):
    game = Hosted.arranged("cat ann bob", edition).join("ann")
    game.do("ann", "pick_character", {"character": game.book.suspects[0]}).join("bob", "cat")
    assert turn_order(game) == ["cat", "ann", "bob"]
    assert game.prompt.seat == game.member("cat").character and game.seconds_left == 180
    assert not game.table.awaited and not game.table.starts_ms


def test_it_cannot_keep_more_seats_than_the_edition_has():
    with pytest.raises(Refused, match="only 6 seats"):
        Hosted.arranged("a b c d e f g")


def test_its_seats_are_kept_however_long_it_waits():
    game = Hosted.arranged("ann bob cat", wait=9000).join("ann").connect("ann").connect().wait(8000)
    assert game.due.kind is TimerKind.ARRANGED_START
    assert game.refusal("zed", "join_game") == game.refusal("", "open_to_all") == "NOT_ALLOWED"


def test_nobody_is_its_host():
    game = Hosted.arranged("ann bob cat").join("ann", "bob")
    for kind in ("start_game", "add_bot", "end_game", "remove_player", "change_settings"):
        assert game.refusal("ann", kind) == "NOT_HOST"
    assert game.join("cat").refusal("ann", "pause_game", {"paused": True}) == "NOT_HOST"


def test_a_no_show_is_left_out_and_gets_no_bot_and_cannot_join_late():
    game = Hosted.arranged("cat ann bob").join("bob", "ann").run_timer()
    assert game.now_ms == EPOCH_MS + 60_000 and turn_order(game) == ["ann", "bob"]
    assert game.refusal("cat", "join_game") == "ALREADY_STARTED"


def test_a_league_hears_of_a_no_show_at_the_deal():
    game = Hosted.arranged("ann bob cat", rated=True).join("ann", "bob")
    assert not is_for_the_club(game.record)
    assert is_for_the_club(game.run_timer().record)
    assert game.finishes == {"ann": "unspecified", "bob": "unspecified"}
    assert not game.summary.ended_ms and not game.summary.rated


def test_no_other_deal_is_reported():
    full = Hosted.arranged("ann bob").join("ann", "bob")
    match = Hosted.arranged("ann bob cat", league="", rated=True).join("ann", "bob").run_timer()
    assert not is_for_the_club(full.record) and not is_for_the_club(match.record)


def test_whoever_leaves_the_lobby_is_not_waited_for_but_may_come_back():
    game = Hosted.arranged("ann bob cat").join("ann").do("ann", "leave_game")
    assert (game.table.stage, game.table.awaited) == (STAGE_LOBBY, ["Bob", "Cat"])
    assert turn_order(game.join("bob", "ann", "cat")) == ["ann", "bob", "cat"]
    game = Hosted.arranged("ann bob cat").join("ann").do("ann", "leave_game")
    assert turn_order(game.join("bob", "cat")) == ["bob", "cat"]


@pytest.mark.parametrize("came", [[], ["ann"]])
def test_with_too_few_it_closes_unrated_and_is_kept_for_an_hour_from_then(came):
    game = Hosted.arranged("ann bob cat", rated=True, wait=9000).join(*came).run_timer()
    assert game.table.stage == STAGE_CLOSED and not game.table.awaited
    assert game.due == (game.now_ms + HOUR_MS, TimerKind.EXPIRE)
    assert is_for_the_club(game.record) and list(game.finishes) == came
    result = game.summary
    assert (result.ended_ms, result.rated, result.called_off) == (game.now_ms, False, False)


def test_a_rated_match_to_which_too_few_came_counts_for_nothing():
    game = Hosted.arranged("ann bob", league="", rated=True).join("ann").run_timer()
    assert game.table.stage == STAGE_CLOSED and not is_for_the_club(game.record)


def test_an_outage_gives_the_whole_wait_back():
    game = Hosted.arranged("ann bob")
    assert wait_began_ms(game.record, game.due) == EPOCH_MS
    game.wait(60).do("", "excuse_absences")
    assert wait_began_ms(game.record, game.due) == game.now_ms == game.due.at_ms - 60_000


def test_voiding_closes_a_lobby_and_calls_a_game_off():
    waiting = Hosted.arranged("ann bob").join("ann").do("", "void")
    playing = Hosted.arranged("ann bob").join("ann", "bob").do("", "void")
    assert (waiting.table.stage, playing.table.stage) == (STAGE_CLOSED, STAGE_FINISHED)
    for game in (waiting, playing):
        assert game.summary.called_off and game.send("", "void").entry is None


def test_an_organiser_cannot_save_anyone_from_losing_a_rated_game():
    game = Hosted.arranged("ann bob", rated=True).join("ann", "bob")
    assert game.send("", "void").entry is None and game.table.stage == STAGE_PLAYING


def test_a_rematch_of_a_league_game_is_not_the_leagues():
    first = Hosted.arranged("ann bob").join("ann", "bob").accuse("ann", rightly=True)
    first.do("bob", "offer_rematch", "MMMMMM")
    opening = {"settings": first.table.settings, "returning": first.table.members}
    again = Hosted(host="bob", opening=opening).join("ann").do("bob", "end_game")
    assert not again.table.league and not is_for_the_club(again.record)
