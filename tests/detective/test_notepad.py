import subprocess
import sys

import pytest

from clueless.detective import ENVELOPE, FACE_DOWN, FACE_UP, Notepad, Verdict
from clueless.rules import visible
from clueless.v1.edition_pb2 import EFFECT_NAME_CARD
from clueless.v1.event_pb2 import Event, Seen
from clueless.v1.table_pb2 import ASSIST_FULL, ASSIST_MANUAL, ASSIST_SEEN, ASSIST_UNSPECIFIED
from support.bot_games import Scene, holders_in, large_book, listening
from support.games import every_setting, random_game, rulebook, trio

YES, NO, UNKNOWN = Verdict.YES, Verdict.NO, Verdict.UNKNOWN


def three_seats():
    return Scene(
        "clue-less",
        "scarlet mustard white",
        "plum rope study",
        scarlet="scarlet green knife pipe hall lounge",
        mustard="mustard peacock wrench library billiard dining",
        white="white candlestick revolver conservatory ballroom kitchen",
    )


def sheets(book, steps, seat):
    """Each full sheet that the seat has in a game."""
    notepad, previous = Notepad(book, seat), None
    for step in steps:
        sheet = listening(notepad, visible(step.events, seat)).sheet()
        if sheet is not previous:
            yield sheet
        previous = sheet


def assert_true_to(deal, sheet):
    for card, holder in holders_in(deal).items():
        assert sheet.holder(card) in (holder, None)
        if holder != FACE_UP:
            assert sheet.mark(card, holder) is not NO
            assert sheet.probability(card, holder) > 0
            total = sum(sheet.probability(card, each) for each in sheet.holders)
            assert total == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(("edition", "seats", "deck"), every_setting())
def test_in_random_games_the_truth_is_never_ruled_out_and_every_mark_says_why(edition, seats, deck):
    book = rulebook(edition)
    for seed in range(3):
        game = random_game(book, seats, seed, deck=deck, limit=250)
        for seat in game.seats[:2]:
            found = list(sheets(book, game.steps, seat))
            for sheet in found:
                assert not sheet.estimating
                assert_true_to(game.steps[0].state.deal, sheet)
            sheet = found[len(found) // 2]
            for card in book.cards:
                for holder in sheet.holders:
                    assert sheet.why(card, holder).endswith(".")


def test_a_spectator_has_an_exact_notepad_too():
    game = random_game(rulebook("big-bang"), 5, 0, limit=80)
    found = list(sheets(game.book, game.steps, ""))
    assert len(found) > 5
    for sheet in found:
        assert not sheet.estimating
        assert_true_to(game.steps[0].state.deal, sheet)


def test_a_large_edition_is_estimated_and_says_so_until_it_can_be_counted():
    game = random_game(large_book(), 6, 0, limit=300, rashness=0)
    seat = game.seats[0]
    first = next(sheets(game.book, game.steps, seat))
    last = listening(Notepad(game.book, seat), visible(game.events, seat)).sheet()
    assert (first.estimating, last.estimating) == (True, False)
    assert first.why(game.steps[0].state.deal.envelope.room, ENVELOPE).startswith("By estimate")
    for sheet in (first, last):
        assert_true_to(game.steps[0].state.deal, sheet)


def test_each_level_of_help_marks_only_what_it_should():
    notepad = three_seats().ask("scarlet", "white rope hall", "white").notepad("scarlet")
    boxes = [("knife", "scarlet"), ("rope", "scarlet"), ("white", "white"), ("rope", "mustard")]

    def marks(assist):
        return [notepad.sheet(assist).mark(*box) for box in boxes]

    assert marks(ASSIST_MANUAL) == [YES, NO, UNKNOWN, UNKNOWN]
    assert marks(ASSIST_SEEN) == marks(ASSIST_UNSPECIFIED) == [YES, NO, YES, UNKNOWN]
    assert marks(ASSIST_FULL) == [YES, NO, YES, NO]
    assert notepad.sheet(ASSIST_SEEN).probability("rope", ENVELOPE) is None
    assert notepad.sheet(ASSIST_SEEN).why("rope", ENVELOPE) == "You have not seen Rope."


def test_a_sheet_stays_as_it_was_and_is_empty_before_the_deal():
    scene = three_seats()
    assert Notepad(scene.book, "").sheet().mark("rope", ENVELOPE) is UNKNOWN
    notepad = scene.notepad("scarlet")
    before, told = notepad.sheet(), len(scene.history)
    scene.ask("scarlet", "plum rope study")
    after = listening(notepad, visible(scene.history[told:], "scarlet")).sheet()
    assert (before.solution, after.solution) == (None, trio("plum rope study"))
    assert before.probability("rope", ENVELOPE) == 1 / 4
    assert before.why("rope", ENVELOPE) == (
        "Rope is in the envelope in 25% of the 103,488 deals that are possible."
    )


def test_marks_give_their_reasons():
    scene = three_seats().ask("scarlet", "white rope hall", "white")
    scene.ask("mustard", "green revolver lounge", "revolver").ask("scarlet", "plum knife hall")
    sheet = scene.notepad("scarlet").sheet()
    names = {"mustard": "Max", "white": "Wen"}.get
    reasons = {
        ("knife", ENVELOPE): "Knife is in your hand.",
        ("white", "mustard"): "You saw Mrs. White in Wen's hand on turn 1.",
        ("rope", "mustard"): "Max could not show Mrs. White, Rope or Hall on turn 1.",
        ("revolver", "white"): (
            "Wen showed Mr. Green, Revolver or Lounge on turn 2,"
            " and of those can hold only Revolver."
        ),
        ("plum", ENVELOPE): "Professor Plum can be nowhere else, so it is in the envelope.",
        ("peacock", ENVELOPE): "Professor Plum is in the envelope, so Mrs. Peacock is not.",
    }
    assert {box: sheet.why(*box, names) for box in reasons} == reasons


def test_a_mark_that_only_counting_finds_is_explained_by_supposing_otherwise():
    scene = Scene(
        "clue-less",
        "scarlet mustard white green peacock plum",
        "plum rope study",
        scarlet="scarlet knife hall",
        white="white wrench kitchen",
    )
    scene.ask("mustard", "white pipe hall", "white").ask("mustard", "green wrench hall", "wrench")
    scene.ask("mustard", "peacock knife kitchen", "kitchen")
    sheet = scene.notepad("scarlet").sheet()
    assert sheet.mark("study", "white") is NO
    assert sheet.why("study", "white").startswith("If Study were in Mrs. White's hand, ")


def test_a_wrong_accusation_rules_out_that_envelope():
    scene = three_seats().ask("scarlet", "plum rope hall").skip_to("mustard")
    sheet = scene.do("accuse", "plum rope kitchen").notepad("scarlet").sheet()
    assert sheet.mark("kitchen", ENVELOPE) is NO
    assert "on turn 2 was wrong" in sheet.why("kitchen", ENVELOPE)


def test_face_up_cards_are_crossed_off_at_every_level():
    scene = Scene("big-bang", "leonard penny howard raj", "amy comic roof", face_up="raj drive")
    sheet = scene.notepad("").sheet(ASSIST_MANUAL)
    assert sheet.holders == ("leonard", "penny", "howard", "raj", ENVELOPE)
    assert (sheet.holder("drive"), sheet.mark("drive", ENVELOPE)) == (FACE_UP, NO)
    assert sheet.why("raj", "penny") == "Raj is face up."


def test_an_unanswered_card_may_be_face_down():
    scene = Scene(
        "big-bang", "leonard penny", "amy comic roof", face_down="raj drive living pennys"
    )
    sheet = scene.ask("leonard", "raj drive roof").do("look", 2).notepad("leonard").sheet()
    assert (sheet.holder("drive"), sheet.holder("raj")) == (FACE_DOWN, None)
    assert [sheet.mark("raj", holder) for holder in sheet.holders] == [NO, NO, UNKNOWN, UNKNOWN]


@pytest.mark.parametrize(("card", "holder"), [("comic", ENVELOPE), ("drive", "penny")])
def test_a_named_card_tells_everyone(card, holder):
    scene = Scene("big-bang", "leonard penny howard", "amy comic roof", penny="drive")
    space = min(scene.book.draw_spaces)
    scene.put(leonard=scene.book.exits[space][0]).roll(2).do("move", space)
    scene.stack(EFFECT_NAME_CARD).do("draw").do("name_card", card)
    assert scene.notepad("howard").sheet().holder(card) == holder


def test_a_peek_is_taken_down_by_the_one_who_peeked():
    scene = Scene("big-bang", "leonard penny raj", "amy comic roof", penny="drive")
    scene.ask("leonard", "amy drive roof", "drive").skip_to("raj").do("use_power")
    assert scene.notepad("raj").sheet(ASSIST_SEEN).holder("drive") == "penny"


def test_events_that_contradict_each_other_leave_the_hand_marked():
    notepad = three_seats().notepad("scarlet")
    notepad.observe(Event(seen=Seen(seat="scarlet", card="knife", holder="white")))
    assert notepad.sheet().holder("knife") == "scarlet"


def test_numpy_is_loaded_only_for_counting():
    program = """
import sys
from clueless import detective, editions, rules
book = rules.Rulebook(editions.builtin()["clue-less"])
notepad, bot = detective.Notepad(book, "plum"), detective.make_bot(1, book, "plum")
for event in rules.deal(book, ["plum", "green"], b"").events:
    notepad.observe(event)
notepad.sheet(2)
print("numpy" in sys.modules)
notepad.sheet(3)
print("numpy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"True"]
