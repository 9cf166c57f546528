from support.tables import Hosted


def connected(game):
    return [member.player_id for member in game.table.members if member.connected]


def test_everyone_sees_who_comes_and_goes():
    game = Hosted().do("bob", "join_game").connect("bob")
    assert (connected(game), game.happened) == (["bob"], ["connected"])
    assert game.connect("ann").happened == ["connected", "disconnected"]
    assert [m.connected for m in game.view("zed").table.members] == [True, False]


def test_a_report_that_says_nothing_new_is_not_logged():
    game = Hosted.playing("ann bob")
    assert game.send("", "attend", {"gateway": "east", "player_ids": ["bob", "ann"]}).entry is None
    assert game.send("", "attend", {"gateway": "west"}).entry is None


def test_clearing_up_an_old_connection_does_not_harm_the_new():
    game = Hosted.playing("ann bob").connect("ann", gateway="west").connect()
    assert connected(game) == ["ann"]
    assert connected(game.connect(gateway="west")) == [] and not game.record.attendance


def test_someone_who_leaves_and_rejoins_on_the_same_stream_is_connected():
    game = Hosted().do("bob", "join_game").connect("ann", "bob")
    assert connected(game.do("bob", "leave_game").do("bob", "join_game")) == ["ann", "bob"]


def test_someone_who_has_left_is_never_connected():
    game = Hosted.playing("ann bob cat").do("bob", "leave_game").connect("bob", gateway="west")
    assert connected(game) == ["ann", "cat"]


def test_a_finished_game_takes_no_attendance():
    game = Hosted.playing("ann bob").do("ann", "end_game")
    assert not game.record.attendance
    assert game.send("", "attend", {"gateway": "west", "player_ids": ["ann"]}).entry is None
