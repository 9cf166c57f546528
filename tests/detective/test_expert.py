from collections import Counter
from pathlib import Path

import pytest

from clueless.detective import ENVELOPE, Notepad, hint
from clueless.detective.arena import match_games
from clueless.detective.belief import Belief
from clueless.refusal import Refused
from clueless.rules import view_of
from clueless.rules.rulebook import cards_of
from clueless.v1.action_pb2 import Action, LegalActions
from support.bot_games import EASY, EXPERT, MEDIUM, Scene, events_of, games, listening
from support.games import rulebook, trio


def scene():
    return Scene(
        "clue-less",
        "scarlet mustard white",
        "plum rope study",
        scarlet="scarlet green knife pipe hall lounge",
        mustard="mustard peacock wrench library billiard dining",
        white="white candlestick revolver conservatory ballroom kitchen",
    )


def advice(game):
    seat = game.position.prompt.seat
    return hint(game.notepad(seat), view_of(game.state, seat))


@pytest.mark.parametrize(("make", "least"), [(MEDIUM, 14), (EXPERT, 18)])
def test_the_stronger_bots_win_far_more_than_their_share_against_easy(make, least):
    book = rulebook("clue-less")
    played = zip(
        match_games(book, 4, 30, 0), games(book, [make, EASY, EASY, EASY], 30), strict=True
    )
    wins = sum(steps[-1].state.position.ending.winner == game.seats[0] for game, steps in played)
    assert wins >= least


def test_it_shows_a_card_that_the_asker_has_seen_and_otherwise_keeps_its_rooms():
    game = scene().ask("white", "plum knife hall")
    assert game.choice(EXPERT).show == "knife"
    game.do("show", "hall").ask("white", "green pipe hall")
    assert advice(game).action.show == "hall"
    assert advice(game).reason == "Mrs. White has seen it already."


def test_it_names_no_card_that_a_rival_could_show_when_only_the_room_is_in_doubt():
    game = scene().ask("scarlet", "plum rope hall").skip_to("scarlet").enter("library")
    asked = game.choice(EXPERT).suggest
    assert {asked.suspect, asked.weapon} <= {"plum", "rope", *game.hand("scarlet")}


def test_it_aims_a_question_with_its_own_cards():
    game = scene().ask("scarlet", "plum knife study").skip_to("scarlet").enter("hall")
    action, reason = advice(game)
    assert action.suggest.room == "hall"
    assert action.suggest.weapon in ("candlestick", "revolver", "rope", "wrench")
    assert "your own" in reason


def test_it_allows_that_a_rival_names_its_own_cards():
    game = scene().ask("mustard", "peacock wrench library").skip_to("scarlet")
    belief = Belief(game.notepad("scarlet"))
    assert min(belief.chance("wrench", holder) for holder in ("mustard", ENVELOPE)) > 0.25
    assert not game.choice(EXPERT).HasField("accuse")


def two_rooms_left():
    game = scene().ask("scarlet", "plum rope hall")
    for room in ("library", "billiard", "dining", "conservatory", "ballroom"):
        game.ask("scarlet", f"green knife {room}", room)
    return game


def at_the_end_of_a_turn(game):
    return game.skip_to("scarlet").put(scarlet="hall").do("move", "hall-lounge")


def test_it_stops_repeating_a_question_that_tells_nothing():
    game = two_rooms_left().skip_to("mustard")
    for _ in range(12):
        action = game.skip_to("scarlet").enter("lounge").choice(EXPERT)
        if not action.HasField("suggest"):
            return
        game.do("suggest", " ".join(cards_of(action.suggest))).skip_to("mustard")
    pytest.fail("It would ask in its own room for ever.")


def test_it_waits_to_be_sure_while_no_rival_is_close():
    game = scene().ask("scarlet", "plum knife hall").ask("scarlet", "green rope hall")
    assert at_the_end_of_a_turn(game).choice(EXPERT).HasField("end_turn")


def test_it_gambles_when_a_rival_is_about_to_win():
    game = two_rooms_left()
    for seat in ("mustard", "white"):
        for room in game.book.rooms[1:-1]:
            game.ask(seat, f"plum rope {room}", None if room in game.hand(seat) else room)
    action, reason = advice(at_the_end_of_a_turn(game))
    assert action.accuse in (trio("plum rope study"), trio("plum rope kitchen"))
    assert "about to win" in reason


def test_it_never_gambles_once_its_rivals_are_out():
    game = two_rooms_left()
    for seat in ("mustard", "white"):
        game.skip_to(seat).do("accuse", "green knife hall")
    assert at_the_end_of_a_turn(game).choice(EXPERT).HasField("end_turn")


def test_it_spends_a_second_roll_only_when_the_first_falls_short():
    game = Scene("big-bang", "leonard penny howard", "amy comic roof")
    assert game.roll(2).choice(EXPERT).HasField("use_power")
    game = Scene("big-bang", "leonard penny howard", "amy comic roof")
    assert game.roll(12).choice(EXPERT).move in game.book.rooms


def test_once_sure_it_does_not_name_the_answer_in_a_compulsory_question():
    game = Scene("big-bang", "leonard penny howard", "amy comic roof")
    asked = game.ask("leonard", "amy comic roof").skip_to("leonard").enter("living").choice(EXPERT)
    assert asked.suggest.room == "living"
    assert not {asked.suggest.suspect, asked.suggest.weapon} & {"amy", "comic"}


def test_there_is_no_hint_out_of_turn():
    game = scene()
    with pytest.raises(Refused, match="nothing for you to decide"):
        hint(game.notepad("white"), view_of(game.state, "white"))


def test_it_learns_the_envelope_and_who_plays_well_from_the_rivals_suggestions():
    book, gain, strengths = rulebook("clue-less"), 0, Counter()
    played = zip(match_games(book, 3, 8, 0), games(book, [EASY, EASY, EXPERT], 8), strict=True)
    for game, steps in played:
        me, easy, expert = game.seats
        notepad = listening(Notepad(book, me), events_of(steps, me))
        belief = Belief(notepad)
        for card in cards_of(steps[-1].state.deal.envelope):
            gain += belief.chance(card, ENVELOPE) - notepad.sheet().probability(card, ENVELOPE)
        for level, seat in (("easy", easy), ("expert", expert)):
            strengths[level] += belief.tells.strength(seat, belief.deals[1]) / 8
    assert gain / 24 > 0.1
    assert strengths["easy"] < 0.4 < strengths["expert"]


def test_medium_asks_in_a_room_that_it_has_crossed_off():
    game = scene().skip_to("scarlet").enter("hall")
    assert game.choice(MEDIUM).suggest.room == "hall"


def test_the_bots_page_lists_every_action():
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text()
    for field in (*LegalActions.DESCRIPTOR.fields, *Action.DESCRIPTOR.fields):
        assert f"| `{field.name}` |" in page and f"`Action({field.name}=" in page
