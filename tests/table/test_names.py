import pytest

from clueless.refusal import Refused
from clueless.rules.rulebook import MAX_SEATS
from clueless.table.names import (
    distinct_name,
    marked_as_guest,
    numbered_names,
    require_unmarked,
    shapes,
)
from clueless.table.text import MAX_NAME, read_name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sam", "Sam \u200b"),
        ("Sam", "\u3164 sam"),
        ("Sam Lee", "Sam \u2060 Lee"),
        ("Sam", "Sa\u034fm\ufe0f"),
        ("Sam", "\u0405\u0430m"),
        ("Zoë", "Z\u043e\u0451"),
        ("Bill", "BiII"),
        ("Bob", "\u0412ob"),
        ("Вера", "вера"),
        ("力", "カ"),
    ],
)
def test_t6_two_names_that_look_alike_at_one_table_are_told_apart(first, second):
    for seated, newcomer in [(first, read_name(second)), (read_name(second), first)]:
        assert distinct_name(newcomer, [seated]) == f"{newcomer} 2"


def test_t6_names_that_look_different_are_left_alone():
    names = ["Sam", "Pam", "Zoe", "Zoë", "Вера", "Vera", "李小龍", "李小虎", "محمد", "أحمد"]
    for name in names:
        assert distinct_name(name, set(names) - {name}) == name


def test_t6_a_numbered_name_stays_within_the_limit_on_length():
    seated = []
    for _ in range(6):
        seated.append(distinct_name("x" * MAX_NAME, seated))
    assert len(set(seated)) == 6 and {len(name) for name in seated} == {MAX_NAME}


@pytest.mark.parametrize("name", ["Ann", "x" * MAX_NAME, "x" * 23 + " and more", "李小龍"])
def test_a_guest_with_an_accounts_name_is_marked_so_that_it_looks_different(name):
    marked = marked_as_guest(name)
    assert marked.endswith(" (guest)") and read_name(marked) == marked
    assert shapes(marked).isdisjoint(shapes(name))


@pytest.mark.parametrize("name", ["Sam", "x" * MAX_NAME, "x" * 22 + " and more"])
def test_a_full_table_of_namesakes_takes_no_name_that_an_account_has(name):
    claimed, seated = numbered_names(name), [name]
    while len(seated) < MAX_SEATS:
        seated.append(distinct_name(name, seated, claimed))
    assert len(set(seated)) == MAX_SEATS and max(map(len, seated)) <= MAX_NAME
    assert all(each.endswith(f" {n} (guest)") for n, each in enumerate(seated[1:], 2))


@pytest.mark.parametrize(
    "name", ["Ann (guest)", "Ann (GUEST)", "Ann (gu\u0435st)", "Ann (gue\u200bst) 2", "(guest)"]
)
def test_an_account_cannot_take_a_name_that_a_guest_could_be_given(name):
    require_unmarked("Guest of honour")
    with pytest.raises(Refused, match="cannot have"):
        require_unmarked(name)
