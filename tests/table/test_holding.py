from clueless.table.holding import should_hold
from support.tables import EPOCH_MS, Hosted

STARTED_MS = EPOCH_MS + 1


def saved(seats="ann:scarlet bob:plum cat:green"):
    """A game whose clock has run out with nobody there."""
    return Hosted.playing(seats, clock_seconds=60).connect().wait(60)


def test_only_a_game_from_before_the_servers_start_is_held():
    assert should_hold(saved().record, STARTED_MS)
    assert not should_hold(saved().record, EPOCH_MS)
    assert not should_hold(saved().record, 0)


def test_a_held_game_goes_on_with_a_whole_clock_when_two_people_are_back():
    game = saved().connect("ann")
    assert should_hold(game.record, STARTED_MS)
    assert game.do("", "hold").happened == ["held"]
    assert game.wait(9000).connect().connect("ann").seconds_left is None
    assert game.connect("ann", "bob").happened == ["connected", "resumed"]
    assert game.seconds_left == 60


def test_a_game_of_one_person_goes_on_when_they_are_back():
    game = saved("ann:scarlet bot").do("", "hold")
    assert game.table.paused
    assert not game.connect("ann").table.paused


def test_a_game_that_its_host_unpauses_is_not_held_again_until_the_next_start():
    game = saved().do("", "hold").connect("ann").do("ann", "pause_game", {"paused": False})
    assert not should_hold(game.record, STARTED_MS)
    assert should_hold(game.record, game.wait(1).now_ms)
    game.do("ann", "pause_game", {"paused": True})
    assert game.connect("ann", "bob").table.paused


def test_a_hold_that_crosses_a_return_or_a_pause_takes_neither_over():
    game = saved().connect("ann", "bob")
    assert not should_hold(game.record, STARTED_MS)
    assert game.do("", "hold").seconds_left == 60
    game = saved().do("ann", "pause_game", {"paused": True}).do("", "hold")
    assert game.connect("ann", "bob").table.paused


def test_a_game_without_a_running_clock_is_never_held():
    game = Hosted.playing("ann:scarlet bob:plum", clock_seconds=0).connect()
    assert not game.do("", "hold").table.paused
