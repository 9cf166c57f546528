import pytest
from hypothesis import given
from hypothesis import strategies as st

from clueless.editions import builtin
from clueless.names import (
    NoMatch,
    card_names,
    match,
    match_card,
    match_several,
    respell,
)
from clueless.v1.edition_pb2 import Card
from clueless_client.library.address import Address
from clueless_client.presenter.game_options import read_clock
from clueless_client.presenter.text import clean
from clueless_client.problem import Problem

CARDS = builtin()["clue-less"].cards


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("plum", "plum"),
        ("  PLUM ", "plum"),
        ("Prof. Plum", "plum"),
        ("professor   plum", "plum"),
        ("plüm", "plum"),
        ("ｐｌｕｍ", "plum"),
        ("lead pipe", "pipe"),
        ("leadpipe", "pipe"),
        ("the Lead-Pipe", "pipe"),
        ("candle stick", "candlestick"),
        ("cand", "candlestick"),
        ("Mr Green", "green"),
        ("col mustard", "mustard"),
        ("hall", "hall"),
        ("Miss Scarlett", "scarlet"),
        ("Reverend Green", "green"),
        ("dag", "knife"),
        ("spanner", "wrench"),
        ("lead piping", "pipe"),
        ("rev", "revolver"),
        ("billiard room", "billiard"),
    ],
)
def test_a_card_is_found_however_it_is_typed(typed, card):
    assert match_card(typed, CARDS) == card


@pytest.mark.parametrize("edition", builtin().values(), ids=builtin())
def test_every_card_answers_to_each_of_its_names(edition):
    for card in edition.cards:
        for name in (card.id, card.name, card.short_name, *card.aliases):
            assert match_card(name, edition.cards) == card.id


def test_an_ambiguous_word_gets_the_candidates():
    with pytest.raises(NoMatch, match="could be Mrs. White or Mrs. Peacock") as error:  # noqa: RUF043
        match_card("mrs", CARDS)
    assert error.value.ambiguous


def test_a_misspelling_is_not_guessed_but_gets_the_likely_card():
    with pytest.raises(NoMatch) as error:
        match_card("mustrad", CARDS)
    assert error.value.candidates == ["Colonel Mustard"]


@pytest.mark.parametrize("typed", ["zebra", "", "...", "the"])
def test_an_unknown_word_gets_every_option(typed):
    with pytest.raises(NoMatch) as error:
        match_card(typed, CARDS)
    assert len(error.value.candidates) == 21


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("scarlett", "scarlet"),
        ("Mustrad, with the candelstick", "mustard, with the candlestick"),
        ("rpoe libary", "rope library"),
        *((same, same) for same in ("ball", "bathroom", "wall", "write", "all", "Prof. Plum")),
    ],
)
def test_only_a_clear_near_miss_is_respelt(typed, meant):
    text, corrections = respell(typed, [card.name for card in CARDS])
    assert (text, bool(corrections)) == (meant, typed != meant)


def test_a_word_that_is_near_two_names_is_left_alone():
    assert respell("marie", ["Maries", "Mariel"]) == ("marie", {})
    assert respell("carolin", ["Karolin", "Caralin"]) == ("carolin", {})


def test_names_in_other_scripts_match():
    assert match("李", {1: ["李明"], 2: ["Ζωή"]}) == 1
    assert match("ζωη", {1: ["李明"], 2: ["Ζωή"]}) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "plum pipe dining",
        "Prof. Plum, lead pipe, dining room",
        "it was professor plum with the lead pipe in the dining room",
    ],
)
def test_several_cards_are_read_from_one_line(typed):
    assert match_several(typed, card_names(CARDS), "card") == ["plum", "pipe", "dining"]


@pytest.mark.parametrize("edition", builtin().values(), ids=builtin())
def test_any_three_cards_are_read_back_without_commas(edition):
    suspects, weapons, rooms = ([c for c in edition.cards if c.kind == k] for k in (1, 2, 3))
    for index, room in enumerate(rooms):
        for suspect in suspects:
            cards = (weapons[index % 6], suspect, room)
            typed = " ".join(card.name for card in cards)
            found = match_several(typed, card_names(edition.cards), "card")
            assert found == [card.id for card in cards], typed


@given(st.text())
def test_any_text_is_matched_or_refused_in_printable_words(typed):
    try:
        assert set(match_several(typed, card_names(CARDS), "card")) <= {c.id for c in CARDS}
    except NoMatch as error:
        assert str(error) == clean(str(error))


def test_cleaning_keeps_any_script_and_no_control_code():
    assert clean("Zoë 李明 [red]👩‍🔬") == "Zoë 李明 [red]👩‍🔬"
    assert clean("a\x1b[2J\x9b\u202eb\nc\x07") == "a\ufffd[2J\ufffd\ufffdb c\ufffd"


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90", 90), ("3m", 180), (" 2 Days", 172_800), ("none", 0), ("0", 0)]
)
def test_a_clock_is_read(typed, seconds):
    assert read_clock(typed) == seconds


@pytest.mark.parametrize("typed", ["", "-1", "1.5m", "soon", "9" * 30])
def test_a_meaningless_clock_is_refused(typed):
    with pytest.raises(Problem, match="not a turn clock"):
        read_clock(typed)


def test_an_address_takes_the_default_port_and_nothing_but_host_and_port():
    assert str(Address.parse(" Example.ORG ")) == "example.org:7351"
    assert Address.parse("[::1]:9") == ("::1", 9)
    for bad in ("", ":1", "a:0", "a:65536", "a:b", "http://a:1", "unix:/a", "a b:1"):
        with pytest.raises(ValueError, match="HOST:PORT"):
            Address.parse(bad)


def test_a_suggestion_can_be_typed_in_the_editions_own_words():
    names = card_names(builtin()["big-bang"].cards)
    typed = "Did Raj dog-ear the comic on the Roof?"
    assert match_several(typed, names, "card") == ["raj", "comic", "roof"]
    oar = Card(id="oar", name="Oar", short_name="Oar", phrase="row away with the boat")
    assert match_several("row away with the boat", card_names([oar]), "card") == ["oar"]
