"""A rated game is between accounts, with a clock and no bots, and its host has no edge."""

import pytest

from clueless.refusal import Refused
from clueless.table.schedule import TimerKind
from clueless.v1.table_pb2 import STAGE_CLOSED, STAGE_PLAYING
from support.tables import Hosted

PAUSE, UNPAUSE = {"paused": True}, {"paused": False}


def rated(seats="ann:scarlet bob:plum cat:green", **settings):
    return Hosted.playing(seats, rated=True, **settings)


def rematch_of_ann_and_bob():
    return Hosted(rated=True, opening={"returning": [{"player_id": "ann"}, {"player_id": "bob"}]})


def test_a_guest_can_neither_open_nor_join_one():
    game = Hosted(rated=True)
    assert game.refusal("gus", "join_game", account=False) == "NEEDS_ACCOUNT"
    game.record.Clear()
    opening = {"settings": {"rated": True}}
    assert game.refusal("gus", "open", opening, edition="classic", account=False) == "NEEDS_ACCOUNT"


def test_everyone_sees_who_has_an_account():
    game = Hosted().do("bob", "join_game", account=True)
    assert [member.account for member in game.view("zed").table.members] == [False, True]


def test_no_bot_gets_a_seat_by_any_route():
    game = Hosted(rated=True)
    assert game.refusal("ann", "add_bot") == game.refusal("", "fill_and_start") == "NOT_ALLOWED"
    for opening in ({"quick_wait_ms": 9000}, {"returning": [{"bot": 1}]}):
        with pytest.raises(Refused, match="in a rated game"):
            Hosted(rated=True, opening=opening)


def test_a_lone_host_is_told_to_add_a_bot_only_if_they_can():
    with pytest.raises(Refused, match=r"two players\.$"):
        Hosted(rated=True).do("ann", "start_game")
    with pytest.raises(Refused, match="Wait, or add a bot"):
        Hosted().do("ann", "start_game")


@pytest.mark.parametrize("settings", [{"clock_seconds": 0}, {"clock_seconds": 9}, {"teams": True}])
def test_it_has_a_clock_of_ten_seconds_or_more_and_no_teams(settings):
    with pytest.raises(Refused, match="A rated game"):
        Hosted("big-bang", rated=True, **settings)
    with pytest.raises(Refused, match="A rated game"):
        Hosted("big-bang", rated=True).change("big-bang", **settings)


def test_its_clock_is_three_minutes_unless_the_host_chooses():
    assert (rated().seconds_left, rated(clock_seconds=10).seconds_left) == (180, 10)


def test_whether_a_game_is_rated_never_changes():
    for was in (False, True):
        with pytest.raises(Refused, match="settled when it is created"):
            Hosted(rated=was).change(rated=not was)
        assert Hosted(rated=was).change(private=True).table.settings.rated == was


def test_the_clock_cannot_be_lengthened_once_others_have_agreed_to_it():
    game = Hosted(rated=True).change(clock_seconds=600).join("bob").change(clock_seconds=60)
    for lobby, longer in [(game, 61), (game, None), (rematch_of_ann_and_bob(), 181)]:
        with pytest.raises(Refused, match="lengthen the clock"):
            lobby.change(clock_seconds=longer)
    assert Hosted().join("bob").change(clock_seconds=600).table.settings.clock_seconds == 600


@pytest.mark.parametrize(
    ("kind", "fields", "reason"),
    [
        ("end_game", {}, "NOT_ALLOWED"),
        ("lend_seat", {"player_id": "cat"}, "NOT_ALLOWED"),
        ("set_clock", {"seconds": 0}, "NOT_ALLOWED"),
        ("remove_player", {"player_id": "cat"}, "ALREADY_STARTED"),
    ],
)
def test_neither_the_host_nor_a_deputy_can_bend_a_game_in_play(kind, fields, reason):
    game = rated().connect("bob").run_timer()
    assert game.table.deputy == "bob"
    assert game.refusal("ann", kind, fields) == game.refusal("bob", kind, fields) == reason


def test_the_host_can_still_close_the_lobby():
    assert Hosted(rated=True).join("bob").do("ann", "end_game").table.stage == STAGE_CLOSED


def test_a_pause_ends_by_itself_after_five_minutes_with_the_clock_where_it_was():
    game = rated().wait(30).do("ann", "pause_game", PAUSE)
    assert game.due == (game.now_ms + 300_000, TimerKind.END_PAUSE)
    assert game.wait(299).refusal("", "end_pause") == "NOT_ALLOWED"
    assert game.run_timer().happened == ["resumed"] and game.seconds_left == 150


def test_the_five_minutes_are_for_all_pauses_and_all_hosts_together():
    game = rated().do("ann", "pause_game", PAUSE).wait(200).do("ann", "pause_game", UNPAUSE)
    game.do("ann", "transfer_host", {"player_id": "bob"}).do("bob", "pause_game", PAUSE)
    assert game.wait(40).do("bob", "pause_game", PAUSE).due.at_ms == game.now_ms + 60_000
    assert game.run_timer().refusal("bob", "pause_game", PAUSE) == "NOT_ALLOWED"


def test_an_unrated_game_stays_paused():
    game = Hosted.playing("ann bob").do("ann", "pause_game", PAUSE).wait(9000)
    assert game.due.kind is TimerKind.EXPIRE and game.refusal("", "end_pause") == "NOT_ALLOWED"


def test_a_saved_game_that_is_held_uses_up_no_pause_and_keeps_nobody_waiting():
    game = rated().connect().wait(180).do("", "hold").wait(9000)
    assert game.table.paused and game.due.kind is not TimerKind.END_PAUSE
    assert not game.connect("bob").do("bob", "pause_game", UNPAUSE).table.paused
    assert game.do("ann", "pause_game", PAUSE).record.paused_total_ms == 0


def test_a_rematch_of_a_rated_game_is_rated():
    game = rematch_of_ann_and_bob().join("bob")
    assert game.table.stage == STAGE_PLAYING and game.refusal("ann", "end_game") == "NOT_ALLOWED"
