import pytest

from clueless import rules
from clueless.refusal import Refused
from clueless.v1 import refusal_pb2 as reasons
from clueless.v1.action_pb2 import Action
from clueless.v1.edition_pb2 import Trio
from support.games import Game, action, trio

HOSTILE = "\x1b[31m[bold]{0}"


@pytest.fixture
def game():
    return Game("big-bang", "amy raj penny").lay("amy comic roof")


@pytest.mark.parametrize("seat", ["raj", "howard", "", HOSTILE])
def test_any_seat_but_the_prompted_one_is_told_whom_the_game_waits_for(game, seat):
    sentence = game.refusal("roll", seat=seat, reason=reasons.REASON_NOT_YOUR_TURN)
    assert sentence == "The game is waiting for Amy."


@pytest.mark.parametrize(
    ("kind", "value", "sentence"),
    [
        ("move", HOSTILE, "There is no such place on this board."),
        ("show", HOSTILE, "There is no such card in this edition."),
        ("name_card", "", "There is no such card in this edition."),
        ("pick_seat", "roof", "There is no such character in this edition."),
        ("accuse", "comic amy roof", "Name one suspect, one misdeed and one room."),
        ("suggest", f"amy comic {HOSTILE}", "Name one suspect, one misdeed and one room."),
    ],
)
def test_nonsense_is_a_bad_request_and_is_not_echoed(game, kind, value, sentence):
    assert game.refusal(kind, value, reason=reasons.REASON_BAD_REQUEST) == sentence


@pytest.mark.parametrize("empty", [Action(), Action(accuse=Trio())])
def test_an_empty_action_is_a_bad_request_and_costs_nobody_the_game(game, empty):
    with pytest.raises(Refused) as refused:
        game.run(rules.act, "amy", empty)
    assert refused.value.reason == reasons.REASON_BAD_REQUEST


def test_fields_from_a_newer_client_neither_spoil_an_accusation_nor_reach_the_table(game):
    unknown = b"\x7a\x05hello"
    cards = Trio.FromString(trio("amy comic roof").SerializeToString() + unknown)
    game.run(rules.act, "amy", Action(accuse=cards))
    assert game.position.ending.winner == "amy"
    assert not any(b"hello" in event.SerializeToString() for event in game.events)


@pytest.mark.parametrize(
    "command",
    [
        (rules.act, "amy", action("roll")),
        (rules.time_out,),
        (rules.answer_for,),
        (rules.resign, "raj"),
        (rules.call_off,),
    ],
)
def test_nothing_happens_after_the_end(game, command):
    game.do("accuse", "amy comic roof")
    with pytest.raises(Refused) as refused:
        game.run(*command)
    assert refused.value.reason == reasons.REASON_GAME_OVER


def test_refusals_use_the_editions_own_words(game):
    assert game.refusal("suggest", "amy comic roof") == "You must be in a room to ask."
    assert "Sheldon space" in game.refusal("draw")
    clue_less = Game("clue-less", "scarlet plum")
    assert clue_less.refusal("suggest", "plum rope hall") == "You must be in a room to suggest."
    assert clue_less.refusal("roll") == "Tokens move without dice in this edition."
    assert clue_less.refusal("use_power") == "Your character has no power."
