"""The rules of the Big Bang Theory edition.

Squares are named by row and cell, so r5c4 is outside the Roof. The top of the board:

     1  R R R R R * K K K K K G G G G G
     2  R R R R R . K K K K K G G G G G
     3  R R R R R . < K K K > < G G G G
     4  R R R v R . K K K K K G v G G G
     5  * . . . . . . . . . * . . . . .
     6  T ^ T T . . . . . . . . S S S S
     7  T T T T . . @ @ @ @ . . S S S S
"""

from collections import Counter

import pytest

from clueless import rules
from clueless.rules import visible
from clueless.v1 import event_pb2 as events
from clueless.v1 import position_pb2 as pb
from clueless.v1.edition_pb2 import EFFECT_EXTRA_TURN, EFFECT_ROLL_AGAIN
from support.games import Game, action, kinds, of_kind, rulebook

BOOK = rulebook("big-bang")
ANSWER = "amy comic roof"


@pytest.fixture
def game():
    return Game("big-bang", "leonard penny howard").lay(ANSWER, penny="shelbot kitchen")


@pytest.fixture
def duel():
    return Game("big-bang", "leonard penny").lay(
        ANSWER, face_down="raj drive laundry bathroom", penny="shelbot"
    )


def fewest_steps(origin, goal):
    """On foot, with no passages."""
    return next(roll for roll in range(1, 30) if goal in BOOK.reach(origin, roll))


def test_the_board_has_its_sheldon_spaces_passages_and_joining_rooms():
    rooms = [BOOK.places[room] for room in BOOK.rooms]
    assert len(BOOK.draw_spaces) >= 3
    assert sum(len(room.passages) for room in rooms) == 2 * 2
    assert any(room.joins for room in rooms)


def test_each_room_is_four_to_eight_steps_from_the_centre():
    assert all(4 <= fewest_steps("centre", room) <= 8 for room in BOOK.rooms)
    assert fewest_steps("stairwell", "laundry") <= 7


def test_rooms_are_entered_and_left_only_by_their_doors():
    assert BOOK.exits["roof"] == ("r5c4",)
    assert [place for place, exits in BOOK.exits.items() if "roof" in exits] == ["r5c4"]


def test_every_mover_and_misdeed_starts_in_the_centre_however_many_play(duel):
    assert dict(duel.position.tokens) == dict.fromkeys(BOOK.suspects + BOOK.weapons, "centre")


@pytest.mark.parametrize(("seats", "size", "left"), [(3, 6, 0), (4, 4, 2), (5, 3, 3), (6, 3, 0)])
def test_hands_are_equal_and_leftovers_lie_face_up(seats, size, left):
    game = Game("big-bang", " ".join(BOOK.suspects[:seats]))
    assert {len(hand.cards) for hand in game.state.deal.hands} == {size}
    assert len(game.state.deal.face_up) == left
    assert game.told("dealt")[0].face_up == game.position.face_up == game.state.deal.face_up


def test_the_highest_roll_goes_first_ties_roll_again_and_play_goes_round_in_joining_order():
    joined, ties = ["raj", "amy", "leonard", "penny"], 0
    for seed in range(60):
        state, told = rules.deal(BOOK, joined, b"%d" % seed)
        rolls, rolling = of_kind(visible(told, ""), "rolled"), joined
        while len(rolling) > 1:
            thrown, rolls = rolls[: len(rolling)], rolls[len(rolling) :]
            assert [roll.seat for roll in thrown if roll.for_first_turn] == rolling
            best = max(sum(roll.dice) for roll in thrown)
            rolling = [roll.seat for roll in thrown if sum(roll.dice) == best]
            ties += len(rolling) > 1
        assert not rolls
        first = joined.index(rolling[0])
        assert [s.character for s in state.position.seats] == joined[first:] + joined[:first]
        assert state.position.turn.seat == rolling[0]
    assert ties


def test_a_seat_rolls_two_dice(game):
    thrown = set()
    for seed in range(400):
        game.state.seed = b"%d" % seed
        state, (event,) = rules.act(BOOK, game.state, "leonard", action("roll"))
        assert state.position.turn.roll == sum(event.rolled.dice)
        thrown.add(tuple(event.rolled.dice))
    assert thrown == {(one, other) for one in range(1, 7) for other in range(1, 7)}


def test_a_seat_must_roll_and_must_then_move(game):
    assert game.refusal("end_turn") == "You must move before you end your turn."
    assert game.refusal("move", "r6c7") == "Roll the dice first."
    assert game.roll(2).refusal("end_turn") == "You have rolled, so you must move."
    assert game.do("move", "r5c7").offered == {"end_turn"}


def test_a_move_is_never_diagonal_may_retrace_and_uses_the_whole_roll_on_a_plain_square(game):
    game.put(leonard="r5c8").roll(2)
    assert set(game.legal.move) == {"r5c6", "r5c8", "r5c10", "r6c7", "r6c9", "centre"}
    assert game.refusal("move", "r5c7") == "A roll of 2 cannot end there."


def test_movers_do_not_block_one_another(game):
    game.put(leonard="roof", penny="r5c4", howard="r5c5").roll(2)
    assert "r5c5" in game.legal.move


def test_the_centre_counts_as_one_square(game):
    assert "r9c11" in game.put(leonard="r7c6").roll(2).legal.move


def test_no_exact_roll_is_needed_for_a_room_a_sheldon_space_or_the_centre(game):
    game.put(leonard="r5c4").roll(12)
    assert {"roof", "r5c1", "centre"} <= set(game.legal.move)


def test_entering_a_room_ends_the_move(game):
    # The Stairwell's two doors would be a short cut from top to bottom.
    assert "r11c2" not in game.put(leonard="r5c2").roll(2).legal.move
    assert not {"move", "roll"} & game.do("move", "stairwell").offered


def test_nobody_goes_back_into_the_room_that_they_left(game):
    assert "room that you left" in game.put(leonard="stairwell").roll(12).refusal(
        "move", "stairwell"
    )


@pytest.mark.parametrize(
    ("room", "other", "way"),
    [("roof", "bathroom", events.WAY_PASSAGE), ("living", "kitchen", events.WAY_JOINING_ROOM)],
)
def test_a_passage_or_joining_room_may_be_used_instead_of_rolling(game, room, other, way):
    game.put(leonard=room).do("move", other)
    assert game.told("moved")[0].way == way
    assert game.offered == {"suggest"}


@pytest.mark.parametrize(("room", "other"), [("roof", "bathroom"), ("living", "kitchen")])
def test_a_passage_or_joining_room_is_no_part_of_a_rolled_move(game, room, other):
    game.put(leonard=room).roll(3).refusal("move", other)


def test_a_seat_that_enters_a_room_must_ask(game):
    assert game.enter("kitchen").waiting_for == ("leonard", pb.PHASE_SUGGEST)
    assert game.refusal("end_turn") == "You must ask first."


def test_the_misdeed_comes_to_the_room_with_the_suspect_and_both_stay(game):
    game.enter("kitchen").do("suggest", "raj cushion kitchen")
    assert [moved.token for moved in game.told("moved")] == ["raj", "cushion"]
    tokens = game.skip_to("leonard").position.tokens
    assert tokens["raj"] == tokens["cushion"] == "kitchen"


def test_a_seat_brought_to_a_room_may_ask_instead_of_rolling(game):
    game.enter("roof").do("suggest", "howard comic roof").skip_to("howard")
    assert {"suggest", "roll"} <= game.offered
    assert "end_turn" not in game.offered
    assert game.do("suggest", ANSWER).offered == {"end_turn"}


def test_rolling_gives_up_the_right_to_ask_where_one_stands(game):
    game.enter("roof").do("suggest", "howard comic roof").skip_to("howard").roll(2)
    assert game.offered == {"move"}
    assert game.do("move", "r5c5").offered == {"end_turn"}


def on_sheldon_space(game):
    return game.put(**{game.position.turn.seat: "r5c3"}).roll(7).do("move", "r5c1")


def test_a_seat_that_stops_on_a_sheldon_space_may_draw_the_top_card(game):
    on_sheldon_space(game.stack(EFFECT_EXTRA_TURN))
    assert game.offered == {"draw", "end_turn"}
    pile = list(game.state.deck)
    assert game.do("draw").told("drew")[0].card == BOOK.edition.deck[pile[-1]]
    assert game.state.deck == pile[:-1]


def test_a_host_may_leave_the_sheldon_cards_out():
    game = on_sheldon_space(Game("big-bang", "leonard penny howard", deck=False))
    assert not game.position.deck_in_play
    assert game.refusal("draw") == "This game has no deck to draw from."


def test_there_is_one_draw_a_turn(game):
    on_sheldon_space(game.stack(EFFECT_ROLL_AGAIN)).do("draw").do("move", "r5c1")
    assert game.refusal("draw") == "You can draw only one Sheldon card a turn."


def test_there_is_no_draw_on_the_space_where_the_turn_began(game):
    game.put(leonard="r5c1").refusal("draw")
    game.roll(2).do("move", "r5c1").refusal("draw")


def test_an_empty_deck_is_reshuffled_from_the_discards(game):
    drawn = []
    for _ in range(32):
        drawn.append(on_sheldon_space(game).do("draw").told("drew")[0].card.text)
        game.skip_to("leonard")
    deck = Counter(card.text for card in BOOK.edition.deck)
    assert Counter(drawn[:16]) == Counter(drawn[16:]) == deck
    assert drawn[:16] != drawn[16:]


def test_a_seat_may_accuse_from_the_centre_before_rolling_even_on_the_first_turn(game):
    assert game.do("accuse", ANSWER).position.ending.winner == "leonard"


def test_a_seat_may_accuse_on_arriving_in_the_centre_and_nowhere_else(game):
    game.put(leonard="roof")
    assert game.refusal("accuse", ANSWER) == "You can accuse only from the centre."
    assert game.roll(9).do("move", "centre").offered == {"accuse", "end_turn"}


def test_a_seat_cannot_accuse_between_rolling_and_moving(game):
    game.roll(4).refusal("accuse", ANSWER)


def test_a_seat_that_goes_out_stays_where_it_is(game):
    assert not game.put(penny="r5c4").run(rules.resign, "penny").told("moved")


def test_two_seats_have_seven_cards_each_four_face_down_and_no_sheldon_cards():
    game = Game("big-bang", "leonard penny")
    assert [len(hand.cards) for hand in game.state.deal.hands] == [7, 7]
    assert game.told("dealt")[0].face_down == len(game.state.deal.face_down) == 4
    assert "draw" not in on_sheldon_space(game).offered


def test_an_unanswered_question_earns_a_secret_look_at_a_face_down_card(duel):
    duel.enter("roof").do("suggest", ANSWER)
    assert duel.legal.look == [1, 2, 3, 4]
    duel.do("look", 2)
    assert duel.told("seen", "leonard") == [events.Seen(seat="leonard", card="drive", position=2)]
    assert kinds(visible(duel.events, "penny")) == ["looked"]
    assert duel.state.deal.face_down == ["raj", "drive", "laundry", "bathroom"]


def test_an_answered_question_earns_no_look(duel):
    duel.enter("roof").do("suggest", "amy shelbot roof").do("show", "shelbot")
    assert duel.offered == {"end_turn"}


def test_each_look_is_at_a_new_card_until_all_four_are_seen(duel):
    for unseen in ([1, 2, 3, 4], [2, 3, 4], [3, 4], [4]):
        assert duel.enter("roof").do("suggest", ANSWER).legal.look == unseen
        duel.do("look", unseen[0]).skip_to("leonard")
    assert duel.enter("roof").do("suggest", ANSWER).offered == {"end_turn"}
    assert duel.skip_to("penny").enter("roof").do("suggest", ANSWER).legal.look == [1, 2, 3, 4]


def test_two_seats_means_two_at_the_deal(game):
    game.run(rules.resign, "howard").enter("roof").do("suggest", ANSWER)
    assert game.offered == {"end_turn"}
    assert game.position.deck_in_play


def test_only_this_edition_offers_team_play():
    assert BOOK.edition.mechanisms.teams
    assert not rulebook("clue-less").edition.mechanisms.teams
