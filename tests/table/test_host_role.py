"""T1 and T3: who has the host's powers, and the clock that the host sets in play."""

import pytest

from clueless.table import absences
from clueless.table.schedule import TimerKind
from clueless.v1.view_pb2 import TABLE_COMMAND_START_GAME
from support.tables import Hosted

THREE = "ann:scarlet bob:mustard cat:plum"


def without_ann(**settings):
    return Hosted.playing(THREE, clock_seconds=0, **settings).connect("bob", "cat")


@pytest.mark.parametrize("how", ["leave_game", "resign", "accuse"])
def test_t1_a_host_who_leaves_resigns_or_is_out_hands_the_role_to_someone_still_playing(how):
    game = Hosted.playing(f"{THREE} bot").do("bob", "resign")
    game.accuse("ann", rightly=False) if how == "accuse" else game.do("ann", how)
    assert (game.table.host, game.happened[-1]) == ("cat", "hosting")


def test_t1_a_host_who_accuses_wrongly_cannot_end_the_game():
    game = Hosted.playing(THREE).accuse("ann", rightly=False)
    assert game.refusal("ann", "end_game") == "NOT_HOST"


def test_t1_a_host_who_is_out_keeps_the_role_if_no_person_is_still_playing():
    game = Hosted.playing("ann:scarlet bob:plum bot").do("bob", "resign")
    assert game.accuse("ann", rightly=False).table.host == "ann"


def test_t1_a_host_who_resigns_from_a_team_that_plays_on_hands_the_role_on():
    game = Hosted.playing("ann bob cat", "big-bang", teams=True)
    assert game.do("ann", "resign").table.host == "bob"


def test_t1_after_30_s_without_the_host_the_longest_seated_connected_player_has_the_powers_too():
    game = without_ann().wait(29.999)
    assert game.refusal("", "mark_host_absent") == "NOT_ALLOWED"
    assert game.refusal("bob", "lend_seat", {"player_id": "ann"}) == "NOT_HOST"
    assert game.due == (game.now_ms + 1, TimerKind.HOST_ABSENT)
    assert game.run_timer().happened == ["deputy"]
    assert (game.told("cat").view.table.deputy, game.table.host) == ("bob", "ann")
    assert game.refusal("cat", "end_game") == "NOT_HOST"
    assert game.do("bob", "lend_seat", {"player_id": "ann"}).member("ann").away
    assert game.do("ann", "pause_game", {"paused": True}).table.paused


def test_t1_the_deputy_is_always_someone_connected_who_is_still_playing():
    game = without_ann().run_timer()
    assert game.connect("cat").table.deputy == "cat"
    assert game.connect().table.deputy == ""
    assert game.connect("bob", "cat").table.deputy == "bob"
    assert game.do("bob", "resign").table.deputy == "cat"
    assert game.do("cat", "resign").table.deputy == ""


def test_t1_a_host_who_comes_back_is_the_only_host_and_has_30_s_again():
    game = without_ann().run_timer().connect("ann", "bob")
    assert game.refusal("bob", "end_game") == "NOT_HOST"
    assert game.wait(5).connect("bob").due == (game.now_ms + 30_000, TimerKind.HOST_ABSENT)


def test_t1_a_lobby_whose_host_has_disconnected_can_be_started_by_whoever_joins():
    game = Hosted().connect("ann").connect().run_timer()
    assert absences.is_deserted(game.record)
    game.do("bob", "join_game").connect("bob")
    assert not absences.is_deserted(game.record)
    assert TABLE_COMMAND_START_GAME in game.told("bob").view.commands.allowed
    assert game.do("bob", "start_game").position.seats


def test_t1_a_deputy_can_neither_remove_the_host_nor_give_the_role_away():
    game = Hosted().do("bob", "join_game").do("cat", "join_game").connect("bob").run_timer()
    assert game.refusal("bob", "remove_player", {"player_id": "ann"}) == "NOT_ALLOWED"
    assert game.refusal("bob", "transfer_host", {"player_id": "cat"}) == "NOT_HOST"


def test_t1_a_table_where_everyone_only_polls_waits_for_nobody():
    game = Hosted(clock_seconds=0).do("bob", "join_game")
    assert game.due.kind is game.do("ann", "start_game").due.kind is TimerKind.EXPIRE


def test_t1_an_outage_does_not_count_against_the_host():
    game = without_ann().wait(30).do("", "excuse_absences")
    assert game.due == (game.now_ms + 30_000, TimerKind.HOST_ABSENT)


def test_t1_a_host_may_hand_the_role_on():
    game = Hosted().do("bob", "join_game").do("bob", "pick_character", {"character": "plum"})
    assert game.do("ann", "transfer_host", {"player_id": "bob"}).happened == ["hosting"]
    assert game.refusal("ann", "start_game") == "NOT_HOST"
    game.do("bob", "start_game").do("bob", "transfer_host", {"player_id": "ann"})
    assert game.table.host == "ann"


def test_t1_the_role_goes_only_to_another_person_who_is_still_playing():
    game = Hosted.playing("ann bob cat bot").do("bob", "resign")
    assert list(game.view("ann").commands.successors) == ["cat"]
    for target in ("ann", "bob", game.table.members[-1].player_id):
        assert game.refusal("ann", "transfer_host", {"player_id": target}) == "NOT_ALLOWED"


def test_t3_the_host_sets_a_clock_in_play_so_an_idle_player_cannot_hold_the_table():
    game = Hosted.playing("ann:plum bob:scarlet", clock_seconds=0).wait(3600)
    assert game.refusal("bob", "set_clock", {"seconds": 60}) == "NOT_HOST"
    game.do("ann", "set_clock", {"seconds": 60})
    assert game.told("bob").events[0].notice.clock_seconds == game.seconds_left == 60
    assert game.run_timer().prompt.seat == "plum"


def test_t3_the_host_changes_the_clock_and_the_prompted_seat_gets_the_whole_time():
    game = Hosted.playing(THREE).wait(100).do("ann", "set_clock", {"seconds": 30})
    assert game.seconds_left == game.table.settings.clock_seconds == 30
    assert game.wait(10).do("ann", "set_clock", {"seconds": 30}).seconds_left == 20
    game.do("ann", "pause_game", {"paused": True}).do("ann", "set_clock", {"seconds": 90})
    assert game.seconds_left is None
    assert game.wait(500).do("ann", "pause_game").seconds_left == 90
    assert game.do("ann", "set_clock").seconds_left is None


@pytest.mark.parametrize("seconds", [9, 7 * 86_400 + 1])
def test_t3_a_clock_set_in_play_leaves_time_to_move_and_is_at_most_a_week(seconds):
    assert Hosted.playing(THREE).refusal("ann", "set_clock", {"seconds": seconds}) == "BAD_REQUEST"
