import pytest

from clueless import rules
from clueless.detective import review
from clueless.v1.view_pb2 import Replay, Update
from support.bot_games import EASY, Scene, games, large_book, replay_of
from support.games import rulebook


def test_candidates_shrink_turn_by_turn_until_a_seat_is_sure():
    game = Scene(
        "clue-less",
        "scarlet mustard white",
        "plum rope study",
        scarlet="scarlet green knife pipe hall lounge",
        mustard="mustard peacock wrench library billiard dining",
    )
    game.ask("scarlet", "peacock knife hall", "peacock").ask("mustard", "plum rope study")
    game.run(rules.call_off)
    replay = Replay(edition=game.book.edition, deal=game.state.deal)
    replay.updates.append(Update(events=game.history))
    scarlet, mustard, _ = review(replay).seats
    assert (scarlet.candidates, scarlet.sure_on) == ((4 * 4 * 7, 3 * 4 * 7, 3 * 4 * 7), None)
    assert (mustard.candidates, mustard.sure_on) == ((4 * 5 * 6, 4 * 5 * 6, 1), 2)


@pytest.mark.parametrize(("edition", "seats"), [("clue-less", 5), ("big-bang", 2), ("big-bang", 4)])
def test_an_easy_winner_could_have_been_sure_by_the_end(edition, seats):
    book = rulebook(edition)
    for steps in games(book, [EASY] * seats, 3):
        position = steps[-1].state.position
        for seat in review(replay_of(book, steps)).seats:
            assert seat.exact
            assert len(seat.candidates) == position.turn.number + 1
            assert list(seat.candidates) == sorted(seat.candidates, reverse=True)
            assert seat.sure_on or seat.seat != position.ending.winner


def test_a_large_edition_admits_that_its_early_figures_are_bounds():
    game = rules.deal(book := large_book(), book.suspects, b"")
    steps = [game, rules.call_off(book, game.state)]
    assert not any(seat.exact for seat in review(replay_of(book, steps)).seats)
