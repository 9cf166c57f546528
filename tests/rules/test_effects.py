"""The six powers and the Sheldon cards."""

from collections import Counter

import pytest

from clueless import rules
from clueless.rules import visible
from clueless.v1 import edition_pb2 as cards
from clueless.v1 import position_pb2 as pb
from clueless.v1.event_pb2 import WAY_EFFECT, Named, Seen
from support.games import Game, action, kinds, rulebook

BOOK = rulebook("big-bang")
ANSWER = "amy comic roof"


def playing(character):
    """Three seats: this one first, then Penny and Howard, or Leonard in place of either."""
    second, third = ("leonard" if other == character else other for other in ("penny", "howard"))
    hands = {second: "shelbot kitchen", third: "drive laundry"}
    return Game("big-bang", f"{character} {second} {third}").lay(ANSWER, **hands)


def drawing(game, effect, room=""):
    """Leave the Roof for the Sheldon space near it, and draw this card."""
    game.put(**{game.position.turn.seat: "roof"}).roll(8).do("move", "r5c1")
    return game.stack(effect, room).do("draw")


def test_each_character_has_a_different_power_and_a_line_of_flavour():
    assert tuple(BOOK.powers) == BOOK.suspects
    assert len({power.effect for power in BOOK.powers.values()}) == 6
    assert all(power.flavour for power in BOOK.powers.values())


def test_a_power_is_used_once_a_game_and_everyone_sees_that():
    game = playing("penny").do("use_power")
    assert game.told("power_used") == ["penny"]
    assert game.seat("penny").power_used
    assert game.skip_to("penny").refusal("use_power") == "You have already used your power."


def test_a_power_is_used_only_on_ones_own_turn():
    game = Game("big-bang", "amy bernadette raj").lay(ANSWER, bernadette="kitchen")
    game.enter("kitchen").do("suggest", "amy comic kitchen")
    assert game.waiting_for == ("bernadette", pb.PHASE_ANSWER)
    game.refusal("use_power")


def test_leonard_rolls_again_before_moving_and_adds_both_rolls():
    game = playing("leonard")
    assert "After you roll" in game.refusal("use_power")
    total = 3 + sum(game.roll(3).do("use_power").told("rolled")[0].dice)
    assert game.position.turn.roll == total
    assert tuple(game.legal.move) == BOOK.reach("centre", total)


def test_leonard_cannot_roll_again_after_moving():
    playing("leonard").roll(2).do("move", "r5c7").refusal("use_power")


@pytest.mark.parametrize("origin", ["centre", "r5c3", "kitchen"])
def test_penny_goes_from_anywhere_to_any_other_room_and_asks_there(origin):
    game = playing("penny").put(penny=origin).do("use_power")
    assert set(game.legal.move) == set(BOOK.rooms) - {origin}
    assert game.do("move", "laundry").told("moved")[0].way == WAY_EFFECT
    assert game.offered == {"suggest"}
    assert game.legal.suggest == ["laundry"]


def test_pennys_power_is_instead_of_rolling():
    game = playing("penny").roll(2)
    game.refusal("use_power")
    game.do("move", "r5c7").refusal("use_power")


def test_howard_asks_about_any_room_and_the_tokens_go_there_without_him():
    game = playing("howard")
    game.refusal("use_power")
    assert tuple(game.enter("kitchen").do("use_power").legal.suggest) == BOOK.rooms
    tokens = game.do("suggest", ANSWER).position.tokens
    assert (tokens["amy"], tokens["comic"], tokens["howard"]) == ("roof", "roof", "kitchen")


def test_howard_moves_if_he_names_himself_but_gains_no_right_to_ask_there():
    game = playing("howard").enter("kitchen").do("use_power").do("suggest", "howard comic roof")
    assert game.position.tokens["howard"] == "roof"
    assert "suggest" not in game.skip_to("howard").offered


def test_howard_may_use_his_power_when_he_was_brought_to_a_room():
    game = playing("amy").enter("roof").do("suggest", "howard comic roof").skip_to("howard")
    assert game.do("use_power").offered == {"suggest"}


def shown(game, asker, room):
    game.skip_to(asker).enter(room).do("suggest", f"amy comic {room}")
    return game.do("show", room)


def test_raj_looks_at_the_card_last_shown_between_two_other_seats():
    game = playing("raj")
    shown(game, "penny", "laundry")
    shown(game, "howard", "kitchen")
    shown(game, "raj", "laundry").do("use_power")
    assert game.told("seen", "raj") == [Seen(seat="raj", card="kitchen", holder="penny")]
    showing = game.told("peeked")[0].showing
    assert (showing.seat, showing.to, showing.answers.room) == ("penny", "howard", "kitchen")
    for other in ("penny", "howard", ""):
        assert kinds(visible(game.events, other)) == ["power_used", "peeked"]


def test_raj_must_wait_for_a_showing_in_which_he_had_no_part():
    game = playing("raj")
    game.refusal("use_power")
    shown(game, "raj", "kitchen").refusal("use_power")


def test_raj_may_look_at_a_card_that_was_shown_for_a_power():
    game = Game("big-bang", "bernadette amy raj").do("use_power").do("pick_seat", "amy")
    card = game.told("seen", "bernadette")[0].card
    assert game.skip_to("raj").do("use_power").told("seen", "raj")[0].card == card


def test_with_two_seats_raj_looks_at_a_face_down_card_that_he_has_not_seen():
    game = Game("big-bang", "raj amy").lay(ANSWER, face_down="penny drive laundry bathroom")
    game.enter("roof").do("suggest", ANSWER).do("look", 1).do("use_power")
    assert game.legal.look == [2, 3, 4]
    assert game.do("look", 3).told("seen", "raj")[0].card == "laundry"


def test_bernadette_is_shown_a_random_card_by_a_seat_of_her_choice():
    game = playing("bernadette").do("use_power")
    assert game.legal.pick_seat == ["penny", "howard"]
    drawn = set()
    for seed in range(60):
        game.state.seed = bytes([seed])
        _, (showed, seen) = rules.act(BOOK, game.state, "bernadette", action("pick_seat", "howard"))
        assert not showed.showed.HasField("answers")
        assert (seen.public, set(seen.audience)) == (False, {"bernadette", "howard"})
        drawn.add(seen.seen.card)
    assert drawn == set(game.hand("howard"))


def test_a_power_used_in_the_middle_of_a_turn_leaves_its_duties_standing():
    game = playing("bernadette").roll(5).do("use_power").do("pick_seat", "penny")
    assert (game.waiting_for, game.position.turn.roll) == (("bernadette", pb.PHASE_MOVE), 5)
    game = playing("bernadette").enter("roof").do("use_power").do("pick_seat", "penny")
    assert game.offered == {"suggest"}


def test_amy_stays_in_her_room_and_asks_instead_of_rolling():
    game = playing("amy")
    game.refusal("use_power")
    game.put(amy="roof").do("use_power")
    assert game.legal.suggest == ["roof"]
    assert game.do("suggest", ANSWER).offered == {"end_turn"}


@pytest.mark.parametrize("character", ["penny", "howard", "amy"])
def test_no_power_gives_a_second_question_in_a_turn(character):
    game = playing(character).enter("roof").do("suggest", ANSWER)
    assert game.offered == {"end_turn"}


def test_seats_that_are_out_still_show_cards_for_powers_and_cards():
    game = playing("bernadette").skip_to("penny").do("accuse", "raj comic roof")
    game.skip_to("bernadette").do("use_power").do("pick_seat", "penny")
    assert game.told("showed")[0].seat == "penny"
    assert drawing(game, cards.EFFECT_SEE_CHOSEN_CARD).waiting_for == ("penny", pb.PHASE_SHOW_ANY)


def test_the_deck_has_sixteen_cards_of_six_kinds():
    deck = BOOK.edition.deck
    assert Counter((card.effect, bool(card.room)) for card in deck) == {
        (cards.EFFECT_ROLL_AGAIN, False): 4,
        (cards.EFFECT_GO_TO_ROOM, False): 3,
        (cards.EFFECT_GO_TO_ROOM, True): 3,
        (cards.EFFECT_SEE_CHOSEN_CARD, False): 2,
        (cards.EFFECT_NAME_CARD, False): 2,
        (cards.EFFECT_EXTRA_TURN, False): 2,
    }
    assert len({card.room for card in deck if card.room}) == 3


def test_a_card_rolls_again_and_carries_on_with_the_same_move():
    game = drawing(playing("amy"), cards.EFFECT_ROLL_AGAIN)
    roll = sum(game.told("rolled")[0].dice)
    assert "roof" in BOOK.reach("r5c1", roll)
    assert set(game.legal.move) == set(BOOK.reach("r5c1", roll)) - {"roof"}


def test_a_card_sends_a_seat_to_any_room_even_the_one_it_left_to_ask_there():
    game = drawing(playing("amy"), cards.EFFECT_GO_TO_ROOM)
    assert tuple(game.legal.move) == BOOK.rooms
    assert game.do("move", "roof").offered == {"suggest"}


@pytest.mark.parametrize("room", ["laundry", "bathroom", "roof"])
def test_a_card_sends_a_seat_to_the_room_that_it_names_to_ask_there(room):
    game = drawing(playing("amy"), cards.EFFECT_GO_TO_ROOM, room)
    assert BOOK.name(room) in game.told("drew")[0].card.text
    assert game.position.tokens["amy"] == room
    assert (game.offered, game.legal.suggest) == ({"suggest"}, [room])


def test_a_card_makes_the_next_seat_show_any_card_of_its_choice():
    game = drawing(playing("amy"), cards.EFFECT_SEE_CHOSEN_CARD)
    assert game.legal.show == game.hand("penny")
    game.do("show", "shelbot")
    assert game.told("seen", "amy") == [Seen(seat="amy", card="shelbot", holder="penny")]
    assert not game.told("seen", "howard")
    assert game.offered == {"end_turn"}


@pytest.mark.parametrize(("card", "holder"), [("drive", "howard"), ("raj", "amy"), ("comic", "")])
def test_a_card_names_a_card_and_everyone_learns_who_holds_it(card, holder):
    game = Game("big-bang", "amy penny howard raj")
    game.lay(ANSWER, amy="raj", howard="drive", face_up="cushion kitchen")
    drawing(game, cards.EFFECT_NAME_CARD)
    assert set(game.legal.name_card) == set(BOOK.cards) - {"cushion", "kitchen"}
    assert game.do("name_card", card).told("named") == [Named(seat="amy", card=card, holder=holder)]


def test_the_server_counts_a_card_shown_to_everyone_as_seen():
    game = drawing(playing("amy"), cards.EFFECT_NAME_CARD).do("name_card", "kitchen")
    drawing(game.skip_to("amy"), cards.EFFECT_SEE_CHOSEN_CARD)
    for seed in range(10):
        game.state.seed = bytes([seed])
        assert rules.answer_for(BOOK, game.state).events[1].seen.card == "kitchen"


@pytest.mark.parametrize("finish", [lambda g: g.do("end_turn"), lambda g: g.run(rules.time_out)])
def test_a_card_gives_one_whole_new_turn(finish):
    game = finish(drawing(playing("amy"), cards.EFFECT_EXTRA_TURN))
    assert (game.position.turn.seat, game.position.turn.number) == ("amy", 2)
    game.enter("roof").do("suggest", ANSWER).do("end_turn")
    assert game.position.turn.seat == "penny"


def test_a_seat_that_is_out_by_then_loses_its_new_turn():
    game = drawing(playing("amy"), cards.EFFECT_EXTRA_TURN).run(rules.resign, "amy")
    assert game.position.turn.seat == "penny"
    assert game.run(rules.time_out).position.turn.seat == "howard"
