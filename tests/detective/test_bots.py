"""What holds for every bot, and the simple play of easy and medium."""

import random
from collections import Counter
from itertools import islice

import pytest

from clueless import rules
from clueless.detective.arena import interval, match_games, play
from clueless.rules import view_of, visible
from clueless.v1.event_pb2 import Event
from clueless.v1.position_pb2 import OUTCOME_LAST_SEAT, OUTCOME_SOLVED
from support.bot_games import EASY, EXPERT, MEDIUM, Scene, events_of, games, large_book, listening
from support.games import every_setting, kinds, of_kind, random_game, rulebook, trio

LEVELS = pytest.mark.parametrize("make", [EASY, MEDIUM, EXPERT], ids=["easy", "medium", "expert"])


@pytest.mark.parametrize("seats", range(2, 7))
def test_easy_bots_finish_200_big_bang_games_with_powers_and_cards(seats):
    book, drawn, powers = rulebook("big-bang"), set(), set()
    for steps in games(book, [EASY] * seats, 200):
        position, events = steps[-1].state.position, events_of(steps)
        assert position.ending.outcome == OUTCOME_SOLVED
        assert position.tokens[position.ending.winner] == book.centre
        assert "accused_wrongly" not in kinds(events)
        drawn.update(drew.card.text for drew in of_kind(events, "drew"))
        powers.update(seat.character for seat in position.seats if seat.power_used)
    assert powers == set(book.suspects)
    assert drawn == ({card.text for card in book.edition.deck} if seats > 2 else set())


@pytest.mark.parametrize("seats", range(2, 7))
def test_easy_bots_finish_clue_less_games_without_a_wrong_accusation(seats):
    for steps in games(rulebook("clue-less"), [EASY] * seats, 40):
        position = steps[-1].state.position
        assert position.ending.outcome == OUTCOME_SOLVED
        assert not any(seat.out for seat in position.seats)


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize(
    ("make", "count"),
    [
        pytest.param(EASY, 10, id="a few"),
        pytest.param(EASY, 200, id="easy", marks=pytest.mark.slow),
        pytest.param(MEDIUM, 200, id="medium", marks=pytest.mark.slow),
        pytest.param(EXPERT, 200, id="expert", marks=pytest.mark.slow),
    ],
)
@pytest.mark.timeout(900)
def test_bots_finish_classic_games_and_jam_no_door(make, count, seats):
    for steps in games(rulebook("classic"), [make] * seats, count):
        assert steps[-1].state.position.ending.outcome == OUTCOME_SOLVED
        assert longest_wait(steps) <= 6


def test_an_expert_that_is_all_but_sure_asks_the_one_question_left():
    # In this game the rival goes out, and the last doubt is worth less than a decoy.
    book = rulebook("classic")
    *_, match_game = match_games(book, 2, 179, 0)
    *_, last = islice(play(book, match_game, [EXPERT] * 2), 400)
    assert last.state.position.ending.outcome == OUTCOME_SOLVED


def longest_wait(steps):
    """Returns the most turns in a row that one seat began with every door or square blocked."""
    waits, longest = Counter(), 0
    for state, events in steps:
        if "turn_began" in kinds(events):
            seat = state.position.turn.seat
            waits[seat] = 0 if state.legal.roll else waits[seat] + 1
            longest = max(longest, waits[seat])
    return longest


@LEVELS
def test_a_bot_that_is_shut_in_ends_its_turn_and_one_at_a_door_moves_on(make):
    game = Scene("classic", "scarlet mustard white", "plum rope kitchen")
    game.put(scarlet="billiard", mustard="r13c3", white="r16c7")
    assert game.choice(make).HasField("end_turn")
    game.do("end_turn")
    assert game.choice(make).HasField("roll")
    game.roll(2)
    assert game.choice(make).move not in ("", "r13c3")


def test_bots_of_every_level_finish_a_game_of_ten():
    (steps,) = games(rulebook("crowd"), [EXPERT, MEDIUM, *[EASY] * 8], 1)
    assert steps[-1].state.position.ending.outcome == OUTCOME_SOLVED


@pytest.mark.parametrize(("edition", "seats", "deck"), every_setting())
def test_medium_and_expert_finish_games_of_every_kind(edition, seats, deck):
    makers = [EXPERT, MEDIUM, EASY, MEDIUM, EXPERT, EASY][:seats]
    book = rulebook(edition)
    (match_game,) = match_games(book, seats, 1, 0)
    (steps,) = games(book, makers, 1, deck=deck)
    position = steps[-1].state.position
    assert position.ending.outcome in (OUTCOME_SOLVED, OUTCOME_LAST_SEAT)
    for seat in position.seats:
        assert not seat.out or makers[match_game.seats.index(seat.character)] is EXPERT


def test_bots_finish_a_game_that_is_too_large_to_count():
    (steps,) = games(large_book(), [EXPERT, MEDIUM, *[EASY] * 4], 1)
    assert steps[-1].state.position.ending.outcome == OUTCOME_SOLVED


@LEVELS
@pytest.mark.parametrize(
    ("edition", "seats"), [("clue-less", 3), ("big-bang", 2), ("big-bang", 4), ("classic", 3)]
)
def test_a_bot_rebuilt_from_its_events_makes_the_same_legal_choice(make, edition, seats):
    # The seat plays at random, as a person might have before a bot takes over.
    book = rulebook(edition)
    for seed in range(2):
        game = random_game(book, seats, seed, limit=150, rashness=0.005)
        seat, events = game.seats[0], [Event()]
        bot = make(book, seat)
        for number, step in enumerate(game.steps):
            events += visible(step.events, seat)
            listening(bot, visible(step.events, seat))
            if step.state.position.prompt.seat == seat:
                view = view_of(step.state, seat)
                choice = bot.choose(view, random.Random(number))
                rebuilt = listening(make(book, seat), events)
                assert rebuilt.choose(view, random.Random(number)) == choice
                rules.act(book, step.state, seat, choice)


def test_easy_names_only_what_it_has_not_crossed_off():
    for steps in games(rulebook("clue-less"), [EASY] * 3, 10):
        crossed = {hand.seat: set(hand.cards) for hand in of_kind(steps[0].events, "hand")}
        for event in events_of(steps):
            if event.HasField("seen"):
                crossed[event.seen.seat].add(event.seen.card)
            if event.HasField("suggested"):
                cards = event.suggested.cards
                assert not crossed[event.suggested.seat] & {cards.suspect, cards.weapon, cards.room}


def scene():
    return Scene(
        "clue-less",
        "scarlet mustard white",
        "plum rope study",
        scarlet="scarlet green knife pipe hall lounge",
        white="white candlestick revolver conservatory ballroom kitchen",
    )


@LEVELS
def test_a_bot_accuses_once_its_own_suggestion_goes_unanswered(make):
    assert scene().ask("scarlet", "plum rope study").choice(make).accuse == trio("plum rope study")


def test_easy_takes_the_move_nearest_an_open_room_and_breaks_ties_at_random():
    game = scene().put(scarlet="lounge")
    assert {game.choice(EASY, seed).move for seed in range(10)} == {"conservatory"}
    game.put(scarlet="hall")
    assert {game.choice(EASY, seed).move for seed in range(20)} == {"study-hall", "hall-billiard"}


def test_medium_learns_from_the_questions_of_others_and_easy_does_not():
    game = scene().ask("mustard", "plum rope study").ask("white", "plum rope study")
    game.skip_to("scarlet")
    assert game.choice(MEDIUM).accuse == trio("plum rope study")
    assert game.choice(EASY).HasField("move")


@LEVELS
def test_no_bot_takes_a_face_down_card_for_the_answer(make):
    game = Scene("big-bang", "leonard penny", "amy comic roof", face_down="raj drive living pennys")
    game.ask("leonard", "raj drive living").do("look", 4).skip_to("leonard").put(leonard="centre")
    assert game.legal.accuse
    assert not game.choice(make).HasField("accuse")


def test_the_arena_gives_each_entrant_each_seat_equally():
    schedule = match_games(rulebook("clue-less"), 4, 40, 0)
    assert Counter(game.joining.index(game.seats[0]) for game in schedule) == dict.fromkeys(
        range(4), 10
    )


def test_the_confidence_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
