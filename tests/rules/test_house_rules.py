"""The choices that an edition's file or a host can make about moving, dealing and winning."""

import pytest

from clueless import rules
from clueless.editions.house_rules import with_house_rules
from clueless.editions.summary import summary
from clueless.refusal import Refused
from clueless.v1.edition_pb2 import HouseRules
from clueless.v1.position_pb2 import OUTCOME_LAST_SEAT, PHASE_ANSWER
from support.games import CLASSIC_FILE, EXAMPLES, Game, compiled, house_rules, of_kind, rulebook

WRONG = "plum rope hall"


def table(edition, seats="scarlet mustard white"):
    return Game(edition, seats).lay("green knife kitchen", mustard="rope")


def test_one_die_gives_one_to_six():
    book = rulebook("classic+one-die")
    thrown = set()
    for seed in range(40):
        game = Game("classic+one-die", "scarlet plum")
        game.state = rules.deal(book, ["scarlet", "plum"], b"%d" % seed).state
        thrown.add(tuple(game.do("roll").told("rolled")[0].dice))
    assert thrown == {(pips,) for pips in range(1, 7)}


@pytest.mark.parametrize(
    ("edition", "hands", "face_up"),
    [("classic+equal-hands", [4, 4, 4, 4], 2), ("big-bang+deal-all", [5, 5, 4, 4], 0)],
)
def test_hands_are_equal_or_every_card_is_dealt(edition, hands, face_up):
    position = Game(edition, " ".join(rulebook(edition).suspects[:4])).position
    assert ([seat.hand_size for seat in position.seats], len(position.face_up)) == (hands, face_up)


def test_a_suggestion_can_be_made_compulsory_or_optional():
    assert table("classic+must-suggest").enter("hall").offered == {"suggest", "accuse"}
    assert "end_turn" in Game("big-bang+may-suggest", "raj amy").enter("roof").offered


def test_accusing_can_need_a_room_which_need_not_be_the_one_named():
    game = table("classic+accuse-in-room+must-suggest")
    assert game.refusal("accuse", WRONG) == "You can accuse only from a room."
    assert game.put(scarlet="hall").legal.accuse
    assert not game.do("roll").legal.accuse
    game.skip_to("scarlet").enter("study").do("accuse", "green knife kitchen")
    assert game.position.ending.winner == "scarlet"


def test_accusing_can_be_freed_from_the_centre():
    assert Game("big-bang+accuse-anywhere", "raj amy").put(raj="roof").legal.accuse


def test_the_last_seat_left_can_win_without_accusing():
    game = table("classic+last-seat-wins").do("accuse", WRONG)
    assert not game.told("ended")
    (ending,) = game.do("accuse", WRONG).told("ended")
    assert (ending.outcome, ending.winner) == (OUTCOME_LAST_SEAT, "white")
    assert game.told("unsealed", "white")


@pytest.mark.parametrize(("resigner", "winner"), [("scarlet", "mustard"), ("mustard", "scarlet")])
def test_the_last_seat_wins_when_the_other_resigns_once_any_card_is_shown(resigner, winner):
    game = table("classic+last-seat-wins", "scarlet mustard")
    game.enter("hall").do("suggest", WRONG).run(rules.resign, resigner)
    if game.waiting_for == ("mustard", PHASE_ANSWER):
        game.do("show", "rope")
    assert of_kind(game.events, "showed")
    assert game.position.ending.winner == winner


@pytest.mark.parametrize(
    ("edition", "chosen", "sentence"),
    [
        ("clue-less", house_rules("one-die"), "Clue-Less is played without dice."),
        ("classic", house_rules("accuse-in-centre"), "The board of Classic has no centre"),
        ("classic", HouseRules(dice=3), "The house rule dice cannot be 3."),
        ("classic", HouseRules(dealing=0), "The house rule dealing cannot be 0."),
        ("classic", HouseRules(accusing=9), "The house rule accusing cannot be 9."),
    ],
)
def test_a_house_rule_that_cannot_apply_is_refused(edition, chosen, sentence):
    with pytest.raises(Refused, match=sentence):
        with_house_rules(rulebook(edition).edition, chosen)


def test_a_house_rule_that_changes_nothing_is_not_listed():
    edition = rulebook("classic").edition
    assert with_house_rules(edition, house_rules("two-dice", "may-suggest")) == edition
    assert rulebook("big-bang+two-dice+may-suggest").edition.house_rules == ["optional questions"]
    assert not edition.house_rules


@pytest.mark.parametrize(
    ("edition", "sentence"),
    [
        ("classic+one-die", "roll one die"),
        ("classic+equal-hands", "face up"),
        ("classic+must-suggest", "you must suggest"),
        ("classic+accuse-in-room", "only from a room"),
        ("classic+last-seat-wins", "you win without accusing"),
    ],
)
def test_the_rules_screen_names_a_house_rule_and_includes_it(edition, sentence):
    def prose(name):
        return " ".join(
            text for part in summary(rulebook(name).edition) for text in part.paragraphs
        )

    (phrase,) = rulebook(edition).edition.house_rules
    assert f"At this table: {phrase}." in prose(edition)
    assert sentence in prose(edition)
    assert sentence not in prose("classic")


def choices(book):
    return book.dice_count, book.blocking, book.retracing, book.must_move


def test_an_edition_that_makes_no_choice_moves_as_its_movement_always_did():
    assert choices(rulebook("big-bang")) == (2, False, True, True)
    assert choices(rulebook("clue-less")) == (0, True, True, False)
    for name in ("big-bang", "clue-less"):
        written = {field.name for field, _ in rulebook(name).edition.mechanisms.ListFields()}
        assert written.isdisjoint({"dice", "blocking", "retracing", "must_move"})


def classic_with(old, new):
    game = Game("classic", "scarlet mustard")
    game.book = compiled(CLASSIC_FILE.read_text(encoding="utf-8").replace(old, new))
    return game.put(scarlet="r16c12", mustard="r16c14")


def test_blocking_retracing_and_the_compulsory_move_are_separate_choices():
    def ends(game):
        return {"r16c12", "r16c14"} & set(game.roll(2).legal.move)

    assert ends(classic_with("blocking = true", "blocking = false")) == {"r16c14"}
    assert ends(classic_with("retracing = false", "retracing = true")) == {"r16c12"}
    optional = classic_with("must_move = true", "must_move = false")
    assert optional.offered == {"roll", "accuse", "end_turn"}
    assert ends(optional) == set()


def test_with_steps_a_move_can_be_compulsory_and_a_hallway_shared():
    text = (EXAMPLES / "lighthouse.toml").read_text(encoding="utf-8")
    game = Game("lighthouse", "keeper cook")
    game.book = compiled(f"{text}\n[rules]\nmust_move = true\nblocking = false")
    game.put(cook="lamp-galley")
    assert (game.offered, game.legal.move) == ({"move", "accuse"}, ["lamp-galley"])
