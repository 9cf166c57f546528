"""How a game ends for each player, and what is kept of it."""

import pytest

from clueless.table.results import is_for_the_club, results_of
from clueless.table.visibility import replay_for, whole_replay
from clueless.v1.action_pb2 import Action
from clueless.v1.record_pb2 import GameResult
from support.tables import EPOCH_MS, Hosted

SEATS = "ann:scarlet bob:mustard cat:plum"


@pytest.fixture(params=["rated", "league"])
def game(request):
    """Ann, Bob and Cat play in that order, for a result that matters."""
    if request.param == "rated":
        return Hosted.playing(SEATS, rated=True)
    return Hosted.arranged("ann bob cat").join("ann", "bob", "cat")


def until_ann_is_away(game):
    """Ann's clock runs out twice, and her turn comes round again."""
    for _ in range(2):
        game.time_out().act("bob", "end_turn").act("cat", "end_turn")
    assert game.member("ann").away
    return game


def bot_accuses(game, *, rightly):
    guess = Action(accuse=game.record.state.deal.envelope)
    if not rightly:
        guess.accuse.room = next(room for room in game.book.rooms if room != guess.accuse.room)
    return game.do("", "bot_act", game.answer(guess))


def test_one_wins_and_the_rest_lose(game):
    game.accuse("ann", rightly=False).accuse("bob", rightly=True)
    assert game.finishes == {"ann": "lost", "bob": "won", "cat": "lost"}
    assert results_of(game.record) == {"ann": False, "bob": True, "cat": False}
    assert is_for_the_club(game.record)


@pytest.mark.parametrize("how", ["resign", "leave_game"])
def test_leaving_is_worse_than_losing(game, how):
    game.do("cat", how).accuse("ann", rightly=True)
    assert game.finishes == {"ann": "won", "bob": "lost", "cat": "left"}


def test_whoever_is_out_already_may_go(game):
    game.accuse("ann", rightly=False).do("ann", "leave_game").accuse("bob", rightly=True)
    assert game.finishes["ann"] == "lost"


def test_the_last_to_go_still_finishes_above_those_who_left_them_alone(game):
    game.do("cat", "resign").do("ann", "leave_game").do("bob", "leave_game")
    assert game.finishes == {"ann": "left", "bob": "lost", "cat": "left"}


def test_a_bots_win_for_someone_who_is_away_is_not_theirs(game):
    bot_accuses(until_ann_is_away(game), rightly=True)
    assert game.finishes == {"ann": "left", "bob": "lost", "cat": "lost"}
    assert not any(results_of(game.record).values())


def test_a_bots_wrong_accusation_does_not_excuse_being_away(game):
    bot_accuses(until_ann_is_away(game), rightly=False).accuse("bob", rightly=True)
    assert game.finishes["ann"] == "left"


def test_whoever_is_away_when_another_wins_has_left(game):
    game.time_out().act("bob", "end_turn").act("cat", "end_turn").time_out()
    assert game.accuse("bob", rightly=True).finishes["ann"] == "left"


def test_whoever_comes_back_and_solves_it_wins(game):
    assert until_ann_is_away(game).accuse("ann", rightly=True).finishes["ann"] == "won"


def test_a_game_that_an_operator_calls_off_is_not_rated(game):
    result = game.do("cat", "resign").do("", "call_off").summary
    assert result.called_off and not result.rated
    assert results_of(game.record) == {"cat": False}


def test_a_friendly_game_counts_as_it_always_has():
    game = bot_accuses(until_ann_is_away(Hosted.playing(SEATS)).do("cat", "resign"), rightly=True)
    assert game.finishes == {"ann": "won", "bob": "lost", "cat": "lost"}
    assert not is_for_the_club(game.record) and not game.record.gave_up


def test_a_result_is_a_small_row_without_names_or_cards():
    game = Hosted.playing("ann:scarlet bob:plum bot", private=True).wait(5)
    assert game.accuse("ann", rightly=True).summary == GameResult(
        code="CFHJKL",
        created_ms=EPOCH_MS,
        ended_ms=EPOCH_MS + 5000,
        edition="clue-less",
        placings=[
            {"person": {"id": "ann"}, "finish": "FINISH_WON"},
            {"person": {"id": "bob"}, "finish": "FINISH_LOST"},
        ],
        bots=1,
        turns=1,
        private=True,
    )


def test_the_replay_that_a_league_keeps_has_every_move_and_no_chat(game):
    game.do("bob", "send_chat", {"text": "between us"}).accuse("ann", rightly=True)
    own = replay_for(game.record, game.book.edition, game.log, "ann")
    kept = whole_replay(game.record, game.book.edition, game.log)
    assert b"between us" in own.SerializeToString()
    del own.updates[-2]
    assert kept == own and b"between us" not in kept.SerializeToString()
