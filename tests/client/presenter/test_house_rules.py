"""How a host names house rules, and how an edition says a suggestion."""

import pytest

from clueless.editions.house_rules import HOUSE_RULES
from clueless.names import NoMatch
from clueless.v1.table_pb2 import ASSIST_RECORD, Table
from clueless_client.commands.shared import flags
from clueless_client.presenter.game_options import GameOptions, count_players, read_house_rules
from clueless_client.presenter.wording import Wording
from clueless_client.problem import Problem
from support.games import house_rules, rulebook, trio


def test_house_rules_are_read_however_they_are_typed():
    typed = ["One Die, equal", "accuse-in-center", "one-die"]
    assert read_house_rules(typed) == house_rules("one-die", "equal-hands", "accuse-in-centre")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("one-die,two-dice", "one-die and two-dice contradict"), ("jokers", "house rule")],
)
def test_a_mistake_in_them_is_named(typed, said):
    with pytest.raises((Problem, NoMatch), match=said):
        read_house_rules([typed])


def test_the_flags_help_lists_every_house_rule():
    listed = flags.HouseRules.__metadata__[0].help.partition(": ")[2].rstrip(".")
    assert set(listed.split(", ")) == set(HOUSE_RULES)


def test_a_new_table_records_passes_and_has_no_house_rule():
    settings = GameOptions().settings(rulebook("classic").edition)
    assert settings.assist == ASSIST_RECORD
    assert not settings.HasField("house_rules")


def test_ten_play_only_where_there_are_ten_suspects():
    assert count_players(10, rulebook("crowd").edition) == 10
    with pytest.raises(Problem, match="at most 6"):
        count_players(7, rulebook("classic").edition)


@pytest.mark.parametrize(
    ("edition", "cards", "said"),
    [
        ("big-bang", "raj comic bathroom", "Did Raj dog-ear the comic in the Bathroom?"),
        ("big-bang", "amy drive roof", "Did Amy wipe the hard drive on the Roof?"),
        ("classic", "plum rope hall", "Professor Plum, with the Rope, in the Hall."),
    ],
)
def test_a_suggestion_is_said_in_the_editions_own_way(edition, cards, said):
    assert Wording(rulebook(edition).edition, Table()).asking(trio(cards)) == said
