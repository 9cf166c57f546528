import pytest

from clueless.table.schedule import TimerKind
from support.tables import Hosted, dull_action

TWO = "ann:scarlet bob:plum"


def pause(game, paused=True, who="ann"):
    return game.do(who, "pause_game", {"paused": paused})


@pytest.mark.parametrize(
    ("seats", "settings", "seconds"),
    [
        (TWO, {}, 180),
        (TWO, {"clock_seconds": 0}, None),
        ("ann:scarlet bot", {}, None),
        ("ann:scarlet bot", {"clock_seconds": 30}, 30),
    ],
)
def test_the_clock_is_three_minutes_among_people_and_off_against_bots(seats, settings, seconds):
    assert Hosted.playing(seats, **settings).seconds_left == seconds


def test_a_clock_runs_through_a_turn_and_starts_again_for_another_seat():
    game = Hosted.playing(TWO).wait(50)
    game.act("ann", "move", game.view("ann").legal.move[0]).do("ann", "send_chat", {"text": "hm"})
    assert game.seconds_left == 130
    assert game.act("ann", "end_turn").seconds_left == 180


def test_waiting_for_an_answer_costs_the_asker_nothing():
    game = Hosted.playing(TWO).wait(100).ask("ann", "bob")
    assert game.seconds_left == 180
    assert game.wait(170).act("bob", "show", game.view("bob").legal.show[0]).seconds_left == 180


def test_a_bot_has_no_clock():
    game = Hosted.playing("ann:plum bob:green bot:scarlet")
    assert (game.seconds_left, game.due.kind) == (None, TimerKind.BOT_MOVE)


def test_a_clock_cannot_run_out_early():
    assert Hosted.playing(TWO).wait(179.999).refusal("", "time_out") == "NOT_ALLOWED"
    assert Hosted.playing(TWO, clock_seconds=0).wait(1e6).refusal("", "time_out") == "NOT_ALLOWED"


def test_g12_a_timeout_ends_the_turn_or_shows_the_card_that_is_owed():
    assert Hosted.playing(TWO).time_out().happened == ["timed_out", "turn_began"]
    game = Hosted.playing(TWO).ask("ann", "bob").time_out()
    assert (game.happened, game.seconds_left) == (["timed_out", "showed", "seen"], 180)


def test_a_pause_stops_play_and_keeps_the_time_left():
    game = pause(Hosted.playing(TWO).wait(60))
    assert game.seconds_left is None and not game.view("ann").HasField("legal")
    assert game.refusal("ann", "act", game.answer({"end_turn": {}})) == "PAUSED"
    pause(game.wait(9999))
    assert pause(game.wait(9999), False).seconds_left == 120


def test_a_pause_stops_the_bots():
    game = pause(Hosted.playing("ann:plum bot:scarlet"))
    assert game.due.kind is TimerKind.EXPIRE
    assert pause(game.wait(60), False).due.at_ms >= game.now_ms + 500


def test_a_seat_that_comes_up_during_a_pause_gets_a_whole_clock():
    game = pause(Hosted.playing(f"{TWO} cat:green").wait(170)).do("ann", "resign")
    assert pause(game.wait(500), False, who="bob").seconds_left == 180


def test_anyone_may_resume_while_the_host_is_disconnected():
    game = pause(Hosted.playing(TWO))
    assert game.refusal("bob", "pause_game", {"paused": False}) == "NOT_HOST"
    game.connect("bob")
    assert game.refusal("zed", "pause_game", {"paused": False}) == "NOT_SEATED"
    assert not pause(game, False, "bob").table.paused
    assert game.refusal("bob", "pause_game", {"paused": True}) == "NOT_HOST"


def test_an_outage_starts_the_clock_again():
    game = Hosted.playing(TWO).wait(500).do("", "restart_clock")
    assert (game.happened, game.seconds_left) == (["clock_restarted"], 180)


def ann_times_out_twice():
    return Hosted.playing(TWO).time_out().act("bob", "end_turn").time_out()


def test_after_two_timeouts_running_a_bot_keeps_the_seat():
    game = ann_times_out_twice()
    assert game.member("ann").away and game.happened[-1] == "away"
    assert game.act("bob", "end_turn").due.kind is TimerKind.BOT_MOVE
    assert game.do("", "bot_act", game.answer(dull_action(game.view("ann")))).prompt.seat == "plum"


def test_acting_wipes_out_an_earlier_timeout():
    game = Hosted.playing(TWO).time_out().act("bob", "end_turn").act("ann", "end_turn")
    assert not game.act("bob", "end_turn").time_out().member("ann").away


@pytest.mark.parametrize(
    "comes_back",
    [
        lambda game: game.do("ann", "reclaim_seat"),
        lambda game: game.connect("bob").connect("ann", "bob"),
        lambda game: game.connect("ann", gateway="west"),
        lambda game: game.act("ann", "move", game.view("ann").legal.move[0]),
    ],
)
def test_the_owner_takes_the_seat_back_with_a_whole_clock(comes_back):
    game = comes_back(ann_times_out_twice().act("bob", "end_turn").wait(400))
    assert (game.member("ann").away, game.happened[-1], game.seconds_left) == (False, "back", 180)
    assert game.refusal("", "bot_act", game.answer({"end_turn": {}})) == "NOT_YOUR_TURN"


def test_another_persons_arrival_does_not_take_a_seat_back():
    assert ann_times_out_twice().connect("ann").connect("ann", "bob").member("ann").away


def test_the_host_lends_only_a_disconnected_persons_seat():
    game = Hosted.playing("ann:plum bob:scarlet bot:green")
    bob, bot = ({"player_id": member.player_id} for member in game.table.members[1:])
    assert game.refusal("ann", "lend_seat", bob) == "NOT_ALLOWED"
    assert game.refusal("ann", "lend_seat", bot) == "NOT_ALLOWED"
    assert game.refusal("ann", "lend_seat", {"player_id": "zed"}) == "NO_SUCH_PLAYER"
    game.connect("ann").do("ann", "lend_seat", bob)
    assert (game.due.kind, game.seconds_left) == (TimerKind.BOT_MOVE, None)
