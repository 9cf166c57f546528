import json

from hypothesis import given, settings
from hypothesis import strategies as st

from clueless.companion.solution import Solution
from clueless.problem import Problem
from clueless.rules.rulebook import cards_of
from support.table_notes import HEAD, counts, read

DEAL = {
    "players": ["Ann", "Bo", "Cy", "Di"],
    "viewer": "Ann",
    "hand": ["plum", "rope", "hall", "study", "kitchen"],
}
ASKED = {"type": "suggest", "by": "Ann", "cards": ["white", "knife", "lounge"], "refuter": "Di"}
ACCUSED = {"type": "accuse", "by": "Bo", "cards": ["green", "pipe", "library"]}


def notes(*events, **keys):
    return DEAL | {"events": events} | keys


def test_passes_that_are_left_out_are_warned_of_unless_a_key_decides():
    none, all_ = notes(ASKED | {"passed": []}), notes(ASKED | {"passed": ["Bo", "Cy"]})
    assert counts(notes(ASKED)) == counts(notes(ASKED, infer_passes=False)) == counts(none)
    assert counts(notes(ASKED, infer_passes=True)) == counts(all_) != counts(none)
    (warning,) = read(notes(ASKED)).warnings
    assert warning.startswith("Event 1:") and "Bo and Cy" in warning and "infer_passes" in warning
    for quiet in (none, notes(ASKED, infer_passes=False), notes(ASKED | {"refuter": "Bo"})):
        assert read(quiet).warnings == []


def test_an_accusation_is_wrong_unless_it_says_that_it_was_right():
    solved = Solution(read(notes(ACCUSED | {"right": True})))
    assert list(cards_of(solved.sheet.solution)) == ACCUSED["cards"]
    assert counts(notes(ACCUSED))[0] == counts(notes())[0] - solved.odds.deals
    assert '"right": true' in read(notes(ACCUSED)).warnings[0]
    assert read(notes(ACCUSED | {"right": False})).warnings == []
    assert read(notes(ACCUSED, ASKED, infer_passes=True)).warnings == []


def test_several_can_show():
    several = ASKED | {"refuter": ["Bo", "Di"], "shown": ["knife", None]}
    text = HEAD + "Ann: white knife lounge, Bo showed knife, Di showed"
    assert counts(notes(several, infer_passes=True)) == counts(text)


def test_a_trailing_comma_is_forgiven_but_kept_within_a_string():
    tidy = notes(ASKED | {"refuter": "Di, ]"}, players=["Ann", "Bo", "Cy", "Di, ]"])
    loose = json.dumps(tidy).replace('"kitchen"]', '"kitchen" , ]').removesuffix("]}") + ",\n],}"
    assert counts(loose) == counts(tidy)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 22) | st.sampled_from(["", "Bo", "knife", "fact"]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=5,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.dictionaries(st.sampled_from([*DEAL, "hand_sizes", "face_up", "rooms"]), VALUES, max_size=1),
    st.dictionaries(st.sampled_from([*ASKED, "passed", "shown"]), VALUES, max_size=2),
)
def test_any_values_give_a_result_or_a_message_that_names_the_place(keys, changes):
    try:
        outcome = Solution(read(notes(ASKED | changes) | keys)).odds.deals > 0
    except Problem as problem:
        places = ("Event 1", "The notes", "The deal", "face_up", "rooms", *DEAL)
        outcome = str(problem).startswith(places)
    assert outcome
