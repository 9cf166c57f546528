import pytest

from clueless.refusal import Refused
from clueless.table import visibility
from support.games import kinds, of_kind
from support.tables import Hosted

THREE = "ann:scarlet bob:mustard cat:plum"


def bob_shows_ann(**settings):
    game = Hosted.playing(THREE, **settings).ask("ann", "bob")
    show = game.answer({"show": game.view("bob").legal.show[0]})
    return game.do("bob", "act", show, request_id="bobs-own")


def history(game, player_id):
    return [event for entry in game.log for event in game.told(player_id, entry).events]


def replay(game, player_id):
    return visibility.replay_for(game.record, game.book.edition, game.log, player_id)


def test_a_shown_card_reaches_only_the_two_seats():
    game = bob_shows_ann()
    for player_id in ("ann", "bob"):
        assert kinds(game.told(player_id).events) == ["showed", "seen"]
    for player_id in ("cat", "zed"):
        assert kinds(game.told(player_id).events) == ["showed"]


def test_only_its_sender_gets_a_request_id():
    game = bob_shows_ann()
    assert [game.told(who).request_id for who in ("ann", "bob", "zed")] == ["", "bobs-own", ""]


def test_each_seat_gets_one_hand_and_a_spectator_none():
    game = bob_shows_ann()
    assert [hand.seat for hand in of_kind(history(game, "cat"), "hand")] == ["plum"]
    assert all(event.public for event in history(game, "zed"))


def test_whoever_has_left_sees_what_a_spectator_sees_of_the_past_too():
    game = bob_shows_ann().do("ann", "leave_game")
    assert history(game, "ann") == history(game, "zed")
    assert game.view("ann") == game.view("zed") and not game.hand("ann")


def test_a_character_given_up_in_the_lobby_gives_no_sight_of_its_seat():
    game = Hosted().do("bob", "join_game", {"character": "plum"}).do("bob", "leave_game")
    game.do("cat", "join_game", {"character": "plum"}).do("ann", "start_game")
    assert history(game, "bob") == history(game, "zed")


def test_only_the_newest_update_has_a_view():
    game = bob_shows_ann()
    assert [game.told("ann", entry).HasField("view") for entry in game.log[-2:]] == [False, True]
    assert game.told("ann").view == game.view("ann")


def test_a_replay_shows_every_card_from_the_deal_on_but_never_the_seed():
    game = bob_shows_ann().accuse("ann", rightly=True)
    told = replay(game, "zed")
    events = [event for update in told.updates for event in update.events]
    assert kinds(events)[:4] == ["dealt", "hand", "hand", "hand"] and "seen" in kinds(events)
    assert told.deal == game.record.state.deal and told.position.ending.winner == "scarlet"
    assert game.record.seed not in told.SerializeToString()
    assert b"bobs-own" not in told.SerializeToString()


def test_only_a_finished_game_has_a_replay_and_a_private_one_only_for_its_players():
    game = bob_shows_ann(private=True)
    for unfinished in (game, Hosted(), Hosted().do("ann", "end_game")):
        with pytest.raises(Refused, match="Only a finished game"):
            replay(unfinished, "ann")
    assert replay(game.do("ann", "end_game"), "cat").updates
    with pytest.raises(Refused, match="Only its players"):
        replay(game, "zed")
