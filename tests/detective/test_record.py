"""The level of help that writes down what happened, and deduces nothing."""

import pytest

from clueless.detective import ENVELOPE, Notepad, Verdict
from clueless.rules import visible
from clueless.v1.table_pb2 import ASSIST_FULL, ASSIST_RECORD, ASSIST_SEEN
from support.bot_games import Scene, holders_in, listening
from support.games import random_game, rulebook


@pytest.fixture
def game():
    return Scene(
        "clue-less",
        "scarlet mustard white",
        "plum rope study",
        scarlet="scarlet green knife pipe hall lounge",
        mustard="mustard peacock wrench library billiard dining",
        white="white candlestick revolver conservatory ballroom kitchen",
    )


def sheet(game, assist=ASSIST_RECORD):
    return game.notepad("scarlet").sheet(assist)


def letters(game, holder, assist=ASSIST_RECORD):
    written = sheet(game, assist)
    return {card: text for card in game.book.cards if (text := written.showings(card, holder))}


def test_a_pass_crosses_three_boxes(game):
    game.ask("scarlet", "plum rope kitchen", "kitchen")
    assert {sheet(game).mark(card, "mustard") for card in ("plum", "rope")} == {Verdict.NO}
    assert sheet(game, ASSIST_SEEN).mark("plum", "mustard") is Verdict.UNKNOWN


def test_a_showing_to_another_gives_its_three_boxes_a_letter(game):
    game.ask("mustard", "plum revolver study", "revolver")
    game.ask("mustard", "white rope study", "white")
    expected = {"plum": "a", "revolver": "a", "study": "ab", "white": "b", "rope": "b"}
    assert letters(game, "white") == expected
    assert sheet(game).why("plum", "white") == (
        "Mrs. White showed Professor Plum, Revolver or Study on turn 2."
    )
    assert letters(game, "white", ASSIST_SEEN) == letters(game, "white", ASSIST_FULL) == {}


def test_a_card_that_is_seen_settles_its_showing_and_the_rest_keep_their_letters(game):
    game.ask("mustard", "plum revolver study", "revolver")
    game.ask("mustard", "white rope library", "white")
    game.ask("scarlet", "scarlet revolver hall", "revolver")
    assert sheet(game).holder("revolver") == "white"
    assert letters(game, "white") == {"white": "b", "rope": "b", "library": "b"}


def test_the_one_card_left_of_a_showing_is_not_ticked(game):
    game.ask("mustard", "green knife kitchen", "kitchen")
    assert letters(game, "white") == {"kitchen": "a"}
    assert sheet(game).holder("kitchen") is None
    assert sheet(game, ASSIST_FULL).holder("kitchen") == "white"


def test_a_card_that_everyone_lacks_is_not_put_in_the_envelope(game):
    game.ask("scarlet", "plum rope study")
    assert sheet(game).mark("plum", ENVELOPE) is Verdict.UNKNOWN
    assert sheet(game).solution is None
    assert sheet(game).probability("plum", ENVELOPE) is None


@pytest.mark.parametrize(("edition", "seats"), [("classic", 5), ("big-bang", 2), ("big-bang", 4)])
def test_in_random_games_it_is_true_and_ticks_only_cards_that_were_seen(edition, seats):
    book = rulebook(edition)
    for seed in range(3):
        game = random_game(book, seats, seed, limit=200, rashness=0)
        truth = holders_in(game.steps[0].state.deal)
        for seat in ("", *game.seats):
            notepad = listening(Notepad(book, seat), visible(game.events, seat))
            written, seen = notepad.sheet(ASSIST_RECORD), notepad.sheet(ASSIST_SEEN)
            for card in book.cards:
                assert written.holder(card) == seen.holder(card)
                assert written.mark(card, truth[card]) is not Verdict.NO
            for holder in written.holders:
                boxes = {card: written.showings(card, holder) for card in book.cards}
                for letter in set("".join(boxes.values())):
                    assert any(truth[card] == holder for card in boxes if letter in boxes[card])
