import pytest

from clueless.refusal import Refused
from clueless.table.members import bot_for
from support.tables import Hosted


def teams(game):
    return [member.team for member in game.table.members]


def two_a_side(**settings):
    """Ann and Cat against Bob and Dan, and it is the turn of Ann's team."""
    games = (
        Hosted.playing("ann:penny bob:raj cat dan", "big-bang", teams=True, seed=n, **settings)
        for n in range(50)
    )
    return next(game for game in games if game.prompt.seat == "penny")


def test_b14_newcomers_join_the_smaller_team_of_at_most_three():
    game = Hosted("big-bang", teams=True)
    game.do("bob", "join_game", {"team": 1}).do("cat", "join_game", {"team": 1})
    assert game.refusal("dan", "join_game", {"team": 1}) == "GAME_FULL"
    assert game.refusal("dan", "join_game", {"team": 3}) == "BAD_REQUEST"
    assert game.refusal("ann", "start_game") == "TOO_FEW_SEATS"
    for name in ("dan", "eve", "fay"):
        game.do(name, "join_game")
    assert teams(game) == [1, 1, 1, 2, 2, 2]
    assert game.refusal("gus", "join_game") == "GAME_FULL"
    assert game.refusal("ann", "pick_team", {"team": 2}) == "GAME_FULL"


def test_b14_a_team_shares_one_character():
    game = Hosted("big-bang", teams=True).do("bob", "join_game").do("cat", "join_game")
    game.do("cat", "pick_character", {"character": "amy"})
    assert game.member("ann").character == "amy"
    assert game.refusal("bob", "pick_character", {"character": "amy"}) == "CHARACTER_TAKEN"
    assert game.do("dan", "join_game", {"team": 1, "character": "raj"}).member("dan").character == (
        "amy"
    )
    assert game.do("cat", "pick_team", {"team": 2}).member("cat").character == ""


def test_b14_team_play_is_the_two_seat_game_with_a_shared_hand():
    game = two_a_side()
    assert (len(game.position.seats), game.position.face_down) == (2, 4)
    assert game.hand("ann") == game.hand("cat") != game.hand("bob") == game.hand("dan")
    assert len(game.hand("ann")) == 7


def test_b14_any_teammate_may_act_and_the_slower_is_refused():
    game = two_a_side()
    roll = game.answer({"roll": {}})
    assert game.refusal("bob", "act", roll) == "NOT_YOUR_TURN"
    assert game.do("cat", "act", roll).refusal("ann", "act", roll) == "STALE_PROMPT"


def test_a_bot_is_a_team_by_itself():
    game = Hosted("big-bang", teams=True).do("ann", "add_bot")
    assert game.refusal("bob", "join_game", {"team": 2}) == "GAME_FULL"
    assert game.refusal("ann", "add_bot") == "GAME_FULL"
    assert teams(game.do("bob", "join_game")) == [1, 2, 1]


def test_the_host_can_turn_teams_on_and_off():
    game = Hosted("big-bang").do("bob", "join_game").do("ann", "add_bot")
    assert game.refusal("ann", "pick_team", {"team": 1}) == "NOT_ALLOWED"
    assert game.refusal("cat", "join_game", {"team": 1}) == "BAD_REQUEST"
    assert teams(game.change("big-bang", teams=True)) == [2, 2, 1]
    assert teams(game.change("big-bang")) == [0, 0, 0]


def test_players_who_cannot_form_two_teams_are_told_why():
    game = Hosted("big-bang").do("ann", "add_bot").do("ann", "add_bot")
    with pytest.raises(Refused, match="do not fit into two teams"):
        game.change("big-bang", teams=True)


def test_g11_a_team_resigns_when_its_last_member_does():
    game = two_a_side().do("ann", "resign")
    assert game.happened == ["resigned", "hosting"] and game.prompt.seat == "penny"
    assert game.refusal("ann", "act", game.answer({"roll": {}})) == "NOT_ALLOWED"
    assert not game.view("ann").HasField("legal") and game.view("cat").legal.roll
    game.do("cat", "leave_game")
    assert [seat.character for seat in game.position.seats if seat.out] == ["penny"]


def test_a_bot_plays_for_a_team_only_while_all_of_it_is_away():
    game = two_a_side().connect("bob", "dan").do("ann", "lend_seat", {"player_id": "cat"})
    assert not bot_for(game.table, "penny")
    assert bot_for(game.do("ann", "lend_seat", {"player_id": "ann"}).table, "penny")
    assert not bot_for(game.connect("cat").table, "penny")
