from clueless.table.schedule import Retention, TimerKind, next_due
from support.tables import Hosted, dull_action

RETENTION = Retention(lobby=10, abandoned=200, finished=3000)


def expires_in(game):
    due = next_due(game.record, RETENTION)
    assert due.kind is TimerKind.EXPIRE
    return (due.at_ms - game.now_ms) / 1000


def test_an_idle_lobby_expires_and_any_call_puts_that_off():
    game = Hosted().wait(4)
    assert expires_in(game) == 6
    assert expires_in(game.do("bob", "join_game")) == 10


def test_a_lobby_lasts_while_someone_waits_in_it():
    game = Hosted().connect("ann")
    assert expires_in(game) == 200
    assert expires_in(game.wait(100).connect()) == 10
    assert expires_in(game.connect("ann").do("ann", "end_game")) == 10


def test_a_game_that_waits_without_a_clock_is_abandoned_in_the_end():
    assert expires_in(Hosted.playing("ann bob", clock_seconds=0)) == 200
    assert expires_in(Hosted.playing("ann bob").do("ann", "pause_game", {"paused": True})) == 200


def test_a_finished_game_is_kept_from_its_end():
    assert expires_in(Hosted.playing("ann bob").wait(100).do("", "call_off")) == 3000


def test_a_clock_is_due_at_its_deadline():
    game = Hosted.playing("ann bob")
    assert game.due == (game.table.deadline_ms, TimerKind.TIME_OUT)


def test_a_bots_pause_varies_around_the_setting_and_chat_does_not_put_it_off():
    game, pauses = Hosted.playing("ann:plum bot:scarlet", bot_pause_ms=400), []
    for _ in range(30):
        due = game.due
        pauses.append(due.at_ms - game.now_ms)
        assert game.wait(0.1).do("ann", "send_chat", {"text": "come on"}).due == due
        game.do("", "bot_act", game.answer({"end_turn": {}}))
        game.do("ann", "act", game.answer(dull_action(game.view("ann"))))
    assert 200 <= min(pauses) < 300 and 500 < max(pauses) < 600
