import pytest

from clueless.refusal import Refused
from clueless.table.schedule import TimerKind
from clueless.v1 import table_pb2 as tables
from support.tables import Hosted


def lobby(*guests, **more):
    game = Hosted(**more)
    for guest in guests:
        game.do(guest, "join_game")
    return game


def names(game):
    return [member.name for member in game.table.members]


def test_a_new_lobby_seats_its_host_and_fills_in_the_defaults():
    table = Hosted().table
    assert (table.stage, table.host, table.capacity) == (tables.STAGE_LOBBY, "ann", 6)
    assert table.settings == tables.Settings(
        edition="clue-less", assist=tables.ASSIST_SEEN, bot_pause_ms=1000
    )


def test_opening_or_joining_again_changes_nothing():
    game = lobby("bob")
    assert game.send("cat", "open", {"code": "OTHER"}).entry is None
    assert game.send("bob", "join_game", {"character": "plum"}).entry is None
    assert names(game) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    "settings",
    [{"teams": True}, {"clock_seconds": 7 * 86_400 + 1}, {"bot_pause_ms": 60_001}, {"assist": 9}],
)
def test_meaningless_settings_are_refused(settings):
    assert Hosted().refusal("ann", "change_settings", {"settings": settings}) == "BAD_REQUEST"
    with pytest.raises(Refused):
        Hosted(**settings)


def test_g1_a_game_has_two_to_six_seats():
    assert Hosted().refusal("ann", "start_game") == "TOO_FEW_SEATS"
    game = lobby("bob", "cat", "dan", "eve").do("ann", "add_bot")
    assert game.refusal("fay", "join_game") == game.refusal("ann", "add_bot") == "GAME_FULL"
    assert len(game.do("ann", "start_game").position.seats) == 6


def test_g1_each_seat_takes_a_different_character():
    game = lobby("bob").do("ann", "pick_character", {"character": "plum"})
    for who, kind in [("bob", "pick_character"), ("cat", "join_game"), ("ann", "add_bot")]:
        assert game.refusal(who, kind, {"character": "plum"}) == "CHARACTER_TAKEN"
        assert game.refusal(who, kind, {"character": "rope"}) == "BAD_REQUEST"
    game.do("ann", "pick_character", {"character": "green"})
    assert game.do("bob", "pick_character", {"character": "plum"}).member("bob").character == "plum"


def test_g1_a_seat_that_has_not_chosen_gets_a_free_character():
    given = set()
    for seed in range(40):
        game = lobby("bob", "cat", seed=seed).do("cat", "pick_character", {"character": "plum"})
        ann, bob, cat = (m.character for m in game.do("ann", "start_game").table.members)
        assert cat == "plum" and len({ann, bob, cat}) == 3
        given.add(ann)
    assert given == set(game.book.suspects) - {"plum"}


@pytest.mark.parametrize(
    "kind", ["add_bot", "remove_player", "change_settings", "start_game", "end_game", "lend_seat"]
)
def test_only_the_host_runs_the_table(kind):
    game = lobby("bob")
    assert game.refusal("bob", kind) == "NOT_HOST"
    assert game.refusal("zed", kind) == "NOT_SEATED"


@pytest.mark.parametrize(
    "kind",
    ["pick_character", "pick_team", "add_bot", "remove_player", "change_settings", "start_game"],
)
def test_the_lobby_ends_with_the_deal(kind):
    game = Hosted.playing("ann bob")
    assert game.refusal("ann", kind) == game.refusal("cat", "join_game") == "ALREADY_STARTED"
    assert game.do("ann", "end_game").refusal("ann", kind) == "GAME_OVER"


@pytest.mark.parametrize(
    "kind", ["act", "resign", "set_auto_answer", "skip_to_end", "pause_game", "reclaim_seat"]
)
def test_play_begins_with_the_deal(kind):
    assert lobby("bob").refusal("ann", kind) == "NOT_STARTED"


def test_a_removed_person_cannot_come_back_but_one_who_left_can():
    game = lobby("bob", "cat").do("ann", "remove_player", {"player_id": "bob"})
    game.do("cat", "leave_game")
    assert game.refusal("bob", "join_game") == "NOT_ALLOWED"
    assert game.refusal("ann", "remove_player", {"player_id": "bob"}) == "NO_SUCH_PLAYER"
    assert game.refusal("ann", "remove_player", {"player_id": "ann"}) == "NOT_ALLOWED"
    assert names(game.do("cat", "join_game")) == ["Ann", "Cat"]


def test_bots_have_a_level_and_a_name_of_their_own():
    game = Hosted().do("ann", "add_bot").do("ann", "add_bot", {"level": tables.BOT_LEVEL_EASY})
    game.do("ann", "add_bot", {"level": tables.BOT_LEVEL_EXPERT})
    assert names(game) == ["Ann", "Easy bot", "Easy bot 2", "Expert bot"]
    assert game.refusal("ann", "add_bot", {"level": 9}) == "BAD_REQUEST"
    game.do("ann", "remove_player", {"player_id": game.table.members[1].player_id})
    assert names(game) == ["Ann", "Easy bot 2", "Expert bot"]


@pytest.mark.parametrize("twin", ["ANN", "A\u200bnn", "Ａｎｎ"])
def test_a_name_that_reads_like_another_gets_a_number(twin):
    assert names(lobby(twin))[1] == f"{twin.title()} 2"


def test_a_new_edition_clears_the_characters_and_other_settings_do_not():
    game = Hosted().do("ann", "pick_character", {"character": "plum"})
    assert game.change(private=True).member("ann").character == "plum"
    assert game.change("big-bang").member("ann").character == ""
    assert game.table.settings.edition == "big-bang" and not game.table.settings.private


def test_an_edition_with_too_few_seats_is_refused():
    game = lobby("bob", "cat", "dan")
    assert game.refusal("ann", "change_settings", edition="lighthouse") == "GAME_FULL"


def test_a_lobby_closes_when_its_last_person_leaves():
    game = Hosted().do("ann", "add_bot").do("ann", "leave_game")
    assert (game.table.stage, game.table.host) == (tables.STAGE_CLOSED, "")
    assert game.refusal("bob", "join_game") == "GAME_OVER"


def test_a_quick_match_has_no_host_and_fills_up_with_bots():
    game = lobby("bob", opening={"quick_wait_ms": 5000})
    assert game.refusal("ann", "end_game") == "NOT_HOST"
    assert game.due == (game.now_ms + 5000, TimerKind.QUICK_START)
    game.wait(5).do("", "fill_and_start")
    assert names(game) == ["Ann", "Bob", "Medium bot", "Medium bot 2"]
    assert (game.table.stage, game.table.starts_ms) == (tables.STAGE_PLAYING, 0)


def test_a_full_quick_match_starts_at_once():
    game = lobby("bob", "cat", "dan", opening={"quick_wait_ms": 5000})
    assert game.table.stage == tables.STAGE_PLAYING


def rematch(*returning):
    return Hosted(opening={"character": "plum", "returning": returning})


def test_a_rematch_waits_for_the_same_people_and_then_starts():
    bot = {"bot": tables.BOT_LEVEL_EXPERT, "character": "white"}
    game = rematch({"player_id": "ann"}, {"player_id": "bob"}, bot)
    assert game.refusal("zed", "join_game") == "NOT_ALLOWED"
    game.do("bob", "join_game", {"character": "green"})
    assert [seat.character for seat in game.position.seats] == ["white", "green", "plum"]


def test_a_rematch_seats_someone_whose_old_character_is_taken():
    game = rematch({"player_id": "ann"}, {"player_id": "bob"})
    assert game.do("bob", "join_game", {"character": "plum"}).member("bob").character != "plum"


def test_a_rematch_with_nobody_left_to_wait_for_is_open_to_others():
    game = rematch({"player_id": "ann"}).do("zed", "join_game")
    assert (names(game), game.table.stage) == (["Ann", "Zed"], tables.STAGE_LOBBY)


def test_a_rematch_is_offered_once_and_only_after_the_end():
    game = Hosted.playing("ann bob")
    assert game.refusal("bob", "offer_rematch", "MMMMMM") == "NOT_FINISHED"
    game.do("ann", "end_game").do("bob", "offer_rematch", "MMMMMM")
    assert (game.table.rematch, game.happened) == ("MMMMMM", ["rematch"])
    assert game.send("ann", "offer_rematch", "MMMMMM").entry is None
