"""The rules that every edition shares."""

from collections import Counter

import pytest

from clueless import rules
from clueless.refusal import Refused
from clueless.rules import view_of, visible
from clueless.v1 import position_pb2 as pb
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.event_pb2 import WAY_SUMMONED, Moved
from support.games import Game, kinds, rulebook, trio

ANSWER = "plum knife kitchen"


@pytest.fixture
def game():
    return Game("clue-less", "scarlet mustard white green").lay(
        ANSWER,
        scarlet="scarlet candlestick hall lounge library",
        mustard="mustard revolver billiard dining conservatory",
        white="white rope study peacock",
        green="green pipe wrench ballroom",
    )


def asked(game, cards="green rope study"):
    return game.enter(cards.split()[-1]).do("suggest", cards)


@pytest.mark.parametrize(
    ("seats", "reason"),
    [
        ("plum", reasons.REASON_TOO_FEW_SEATS),
        ("scarlet mustard white green peacock plum plum", reasons.REASON_GAME_FULL),
        ("plum white plum", reasons.REASON_CHARACTER_TAKEN),
        ("plum rope", reasons.REASON_BAD_REQUEST),
    ],
)
def test_a_game_takes_two_to_six_different_characters(seats, reason):
    with pytest.raises(Refused) as refused:
        rules.deal(rulebook("clue-less"), seats.split(), b"seed")
    assert refused.value.reason == reason


@pytest.mark.parametrize("edition", ["clue-less", "classic", "big-bang"])
def test_the_envelope_takes_one_card_of_each_kind_at_random(edition):
    book = rulebook(edition)
    assert (len(book.suspects), len(book.weapons), len(book.rooms)) == (6, 6, 9)
    deals = [rules.deal(book, book.suspects[:3], b"%d" % n).state.deal for n in range(900)]
    for field, kind in (("suspect", book.suspects), ("weapon", book.weapons), ("room", book.rooms)):
        drawn = Counter(getattr(deal.envelope, field) for deal in deals)
        assert set(drawn) == set(kind)
        assert all(0.7 < times * len(kind) / 900 < 1.3 for times in drawn.values())


def test_the_other_cards_are_shuffled_together():
    book = rulebook("clue-less")
    hands = [rules.deal(book, book.suspects, b"%d" % n).state.deal.hands[0] for n in range(200)]
    assert {len(set(hand.cards) & set(book.rooms)) for hand in hands} == {0, 1, 2, 3}


def test_a_hand_is_secret():
    game = Game("clue-less", "scarlet plum")
    assert [(h.seat, h.cards) for h in game.told("hand", "plum")] == [("plum", game.hand("plum"))]
    assert view_of(game.state, "plum").hand == game.hand("plum")
    assert not game.told("hand")
    for outsider in ("", "white"):
        assert [f.name for f, _ in view_of(game.state, outsider).ListFields()] == ["position"]


def test_a_suggestion_names_the_room_that_the_asker_stands_in(game):
    game.enter("study")
    assert game.legal.suggest == ["study"]
    assert "Study" in game.refusal("suggest", "green rope hall")


def test_a_suggestion_may_name_the_askers_own_cards_and_character(game):
    asked(game, "scarlet candlestick hall")
    assert game.told("suggested")[0].cards == trio("scarlet candlestick hall")


def test_there_is_one_suggestion_a_turn_and_no_move_follows_it(game):
    asked(game, "mustard rope study").run(rules.answer_for).do("end_turn")
    assert {"move", "suggest"} <= game.offered
    game.do("suggest", "green rope study").do("show", "rope")
    assert game.offered == {"accuse", "end_turn"}
    assert game.refusal("suggest", "plum rope study") == "You get only one suggestion a turn."
    assert game.refusal("move", "kitchen") == "You cannot move after your suggestion."


@pytest.mark.parametrize("suspect", ["green", "peacock"])
def test_the_named_suspect_comes_to_the_room_and_stays_whether_played_or_not(game, suspect):
    asked(game, f"{suspect} rope study")
    assert game.told("moved") == [
        Moved(token=suspect, origin=f"{suspect}-start", destination="study", way=WAY_SUMMONED)
    ]
    assert game.skip_to("scarlet").position.tokens[suspect] == "study"


def test_the_question_goes_round_until_a_seat_has_a_match(game):
    asked(game.skip_to("white"), "mustard knife kitchen")
    assert game.told("passed") == ["green", "scarlet"]
    assert game.waiting_for == ("mustard", pb.PHASE_ANSWER)


def test_the_first_seat_with_a_match_shows_exactly_one_of_its_choice(game):
    asked(game)
    assert game.offered == {"show"}
    assert game.legal.show == ["rope", "study"]
    game.refusal("show", "peacock")
    game.do("show", "study")
    assert game.waiting_for == ("scarlet", pb.PHASE_TURN)


def test_the_others_learn_only_that_a_card_was_shown_and_by_whom(game):
    asked(game).do("show", "rope")
    for party in ("scarlet", "white"):
        assert [(s.card, s.holder) for s in game.told("seen", party)] == [("rope", "white")]
    for other in ("mustard", "green", ""):
        assert kinds(visible(game.events, other)) == ["showed"]
    assert [(s.seat, s.to) for s in game.told("showed")] == [("white", "scarlet")]


def test_everyone_learns_when_all_pass(game):
    asked(game, "plum knife hall")
    assert game.told("passed") == ["mustard", "white", "green"]
    assert game.told("unanswered")[0].cards == trio("plum knife hall")
    assert game.waiting_for == ("scarlet", pb.PHASE_TURN)


def test_a_seat_with_one_match_is_still_asked(game):
    asked(game, "plum rope hall")
    assert game.waiting_for == ("white", pb.PHASE_ANSWER)
    assert game.legal.show == ["rope"]


def cards_the_server_shows(game):
    shown = set()
    for seed in range(30):
        game.state.seed = bytes([seed])
        shown.add(rules.answer_for(game.book, game.state).events[1].seen.card)
    return shown


def test_the_server_shows_a_match_that_the_asker_has_seen_or_else_a_random_one(game):
    assert cards_the_server_shows(asked(game)) == {"rope", "study"}
    game.do("show", "study").skip_to("scarlet")
    assert cards_the_server_shows(asked(game)) == {"study"}


def test_the_server_answers_only_when_a_card_is_owed(game):
    with pytest.raises(Refused, match="Nobody owes a card"):
        game.run(rules.answer_for)


def test_a_seat_cannot_suggest_in_the_room_where_it_stayed(game):
    asked(game).skip_to("scarlet")
    assert "just entered" in game.refusal("suggest", "green rope study")


def test_a_seat_brought_to_a_room_may_suggest_there(game):
    assert asked(game).skip_to("green").legal.suggest == ["study"]


def test_naming_a_token_already_in_the_room_moves_nothing_and_gives_no_right(game):
    asked(game.put(green="study"))
    assert not game.told("moved")
    assert "suggest" not in game.skip_to("green").offered


def test_the_right_to_suggest_lapses_on_moving(game):
    asked(game).skip_to("green").do("move", "study-hall")
    assert "suggest" not in game.offered
    assert not game.seat("green").summoned


def test_the_right_to_suggest_lapses_when_the_turn_ends(game):
    asked(game).skip_to("green").do("end_turn").skip_to("green")
    assert "suggest" not in game.offered


def test_a_right_accusation_wins_and_shows_the_envelope(game):
    game.do("accuse", ANSWER)
    ending = pb.Ending(outcome=pb.OUTCOME_SOLVED, winner="scarlet", envelope=trio(ANSWER))
    assert game.told("ended") == [ending] == [game.position.ending]
    assert not game.position.HasField("prompt")
    assert not game.offered


def test_the_whole_deal_is_unsealed_to_the_seats_but_not_to_spectators(game):
    game.do("accuse", ANSWER)
    assert all(game.told("unsealed", s.character) == [game.state.deal] for s in game.position.seats)
    assert not game.told("unsealed")


def test_an_accusation_waits_for_the_seats_turn_and_for_any_answer(game):
    game.refusal("accuse", ANSWER, seat="white", reason=reasons.REASON_NOT_YOUR_TURN)
    asked(game)
    game.refusal("accuse", ANSWER, seat="scarlet", reason=reasons.REASON_NOT_YOUR_TURN)
    game.refusal("accuse", ANSWER, seat="white")
    assert game.do("show", "rope").do("accuse", ANSWER).position.ending.winner == "scarlet"


@pytest.mark.parametrize("guess", ["white knife kitchen", "plum rope kitchen", "plum knife hall"])
def test_the_table_hears_a_wrong_accusation_but_not_which_part_was_wrong(game, guess):
    game.do("accuse", guess)
    assert kinds(game.events) == ["accused_wrongly", "turn_began"]
    assert game.told("accused_wrongly")[0].cards == trio(guess)


def test_a_seat_that_is_out_takes_no_turns_but_answers_and_can_be_summoned(game):
    game.do("accuse", "plum rope hall").skip_to("green").do("end_turn")
    assert game.position.turn.seat == "mustard"
    asked(game, "scarlet knife kitchen")
    assert game.position.tokens["scarlet"] == "kitchen"
    assert game.waiting_for == ("scarlet", pb.PHASE_ANSWER)
    assert kinds(game.run(rules.answer_for).events) == ["showed", "seen"]


def test_the_last_seat_left_plays_on(game):
    for _ in range(3):
        game.do("accuse", "plum rope hall")
    assert game.do("end_turn").waiting_for == ("green", pb.PHASE_TURN)


def test_when_every_seat_is_out_nobody_wins_and_the_envelope_is_shown(game):
    for _ in range(4):
        game.do("accuse", "plum rope hall")
    assert game.told("ended") == [pb.Ending(outcome=pb.OUTCOME_ALL_OUT, envelope=trio(ANSWER))]


def test_the_game_ends_after_two_thousand_turns(game):
    for _ in range(1999):
        game.do("end_turn")
    assert not game.position.HasField("ending")
    game.do("end_turn")
    assert game.told("ended") == [pb.Ending(outcome=pb.OUTCOME_TURN_LIMIT, envelope=trio(ANSWER))]
    assert game.position.turn.number == 2000


def test_resigning_on_ones_turn_passes_it_on(game):
    game.run(rules.resign, "scarlet")
    assert kinds(game.events) == ["resigned", "turn_began"]
    assert game.seat("scarlet").out


def test_resigning_out_of_turn_leaves_the_prompt_open(game):
    prompt = game.position.prompt
    game.run(rules.resign, "white")
    assert game.seat("white").out
    assert game.position.prompt == prompt


def test_a_seat_that_resigns_shows_the_card_that_it_owes_first(game):
    asked(game).run(rules.resign, "white")
    assert kinds(game.events) == ["showed", "seen", "resigned"]
    assert game.waiting_for == ("scarlet", pb.PHASE_TURN)


@pytest.mark.parametrize(("resigner", "next_up"), [("scarlet", "mustard"), ("green", "scarlet")])
def test_a_resignation_waits_for_an_open_question(game, resigner, next_up):
    prompt = asked(game).position.prompt
    game.run(rules.resign, resigner)
    assert game.seat(resigner).resigned
    assert not game.seat(resigner).out
    assert game.position.prompt == prompt
    game.do("show", "rope")
    assert kinds(game.events)[:3] == ["showed", "seen", "resigned"]
    assert game.waiting_for == (next_up, pb.PHASE_TURN)


def test_the_server_answers_at_once_for_a_seat_that_has_resigned(game):
    asked(game.run(rules.resign, "white"))
    assert game.told("showed")[0].seat == "white"
    assert game.waiting_for == ("scarlet", pb.PHASE_TURN)


def test_a_seat_that_is_out_may_resign_but_only_once(game):
    game.do("accuse", "plum rope hall").run(rules.resign, "scarlet")
    assert kinds(game.events) == ["resigned"]
    with pytest.raises(Refused, match="already resigned"):
        game.run(rules.resign, "scarlet")
    with pytest.raises(Refused, match="no seat"):
        game.run(rules.resign, "plum")


def test_the_game_ends_when_everyone_has_resigned(game):
    for seat in ("green", "scarlet", "white", "mustard"):
        game.run(rules.resign, seat)
    assert game.position.ending.outcome == pb.OUTCOME_ALL_OUT


def test_a_timeout_shows_the_card_that_is_owed(game):
    asked(game).run(rules.time_out)
    assert kinds(game.events) == ["timed_out", "showed", "seen"]
    assert game.told("timed_out") == ["white"]
    assert game.waiting_for == ("scarlet", pb.PHASE_TURN)


@pytest.mark.parametrize(
    "pending",
    [
        lambda game: game,
        lambda game: game.roll(5),
        lambda game: game.enter("roof"),
        lambda game: game.do("use_power"),
    ],
    ids=["roll", "move", "question", "power"],
)
def test_a_timeout_forfeits_whatever_is_pending_and_ends_the_turn(pending):
    game = pending(Game("big-bang", "penny amy raj")).run(rules.time_out)
    assert kinds(game.events) == ["timed_out", "turn_began"]
    assert game.waiting_for == ("amy", pb.PHASE_TURN)
    assert game.offered == {"roll", "accuse"}


def test_a_game_that_is_called_off_has_no_winner(game):
    asked(game).run(rules.resign, "green").run(rules.call_off)
    assert kinds(game.events) == ["resigned", "ended", "unsealed"]
    assert game.position.ending == pb.Ending(outcome=pb.OUTCOME_CALLED_OFF, envelope=trio(ANSWER))
