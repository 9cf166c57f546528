import re
from math import factorial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from clueless.companion.cards import load_cards
from clueless.companion.entries import VOCABULARY
from clueless.companion.errors import BadNotes, ImpossibleNotes
from clueless.companion.report import report
from clueless.companion.solution import Solution
from clueless.companion.text_notes import read_text, split_lines
from clueless.editions import builtin
from clueless.problem import Problem
from clueless.rules.rulebook import cards_of
from support.table_notes import EXAMPLE, HEAD, counts, read


def meaning(line, head=HEAD):
    notes = read(head + line)
    return notes.in_full(notes.entries[-1])


def test_whoever_sits_between_the_asker_and_the_one_who_showed_has_passed():
    notes = read(EXAMPLE)
    assert [notes.in_full(entry) for entry in notes.entries[1:]] == [
        "Ann names Mrs. White, Knife and Lounge. Bo passed. Cy showed Knife.",
        "Bo names Mrs. Peacock, Lead Pipe and Hall. Cy passed. Di showed a card.",
        "Cy names Mr. Green, Wrench and Library. Di, Ann and Bo passed.",
    ]
    assert (notes.next_player, notes.warnings) == ("Di", [])


@pytest.mark.parametrize(
    "line",
    [
        "ANN: WHITE KNIFE LOUNGE, CY SHOWED KNIFE  # she smiled, Di showed nothing",
        "\n\n  me: lounge, knife, Mrs. White; Cy: knife\r\n",
        "- I suggested Mrs White with the knife in the lounge. Cy showed me the knife.",
        "3. Ann\twhite\tknife\tlounge\tCy\tknife",
        "Ann: white dagger lounge – Bo passed, Cy showed the dagger",
        "Ann: whtie knife loungee -> cy (knife)",
    ],
)
def test_a_turn_is_read_as_people_write_it(line):
    assert meaning(line) == "Ann names Mrs. White, Knife and Lounge. Bo passed. Cy showed Knife."


def test_a_near_miss_is_read_and_pointed_out():
    notes = read(HEAD + "Bo: green wrnch library, nobody")
    assert notes.warnings == ['Line 4: "wrnch" is read as "wrench".']


def test_several_can_show():
    line = "Bo: green wrench library, Cy and Ann showed"
    assert meaning(line).endswith("Library. Di passed. Cy showed a card. Ann showed a card.")
    everyone = meaning("Bo: green wrench library, Cy showed", HEAD + "showing: everyone\n")
    assert everyone.endswith("Library. Di and Ann passed. Cy showed a card.")


def test_ten_can_play_with_cards_of_their_own():
    notes = f"""players: {" ".join(f"P{n}" for n in range(10))}
        suspects: Cook, Maid, Butler, Vicar
        weapons: Axe, Bow, Club, Dart
        rooms: Attic, Cellar, Shed, Garage, Porch
        P0: cook axe attic, P9 showed"""
    # P9 holds one of the three. The envelope holds both of the others, or P0 holds one.
    both, one = 3 + 3 + 4, 3 * 4 + 3 * 4 + 3 * 3
    assert counts(notes)[0] == both * factorial(9) + one * 2 * factorial(8)


def test_a_file_of_cards_needs_no_board(tmp_path):
    file = tmp_path / "cards.toml"
    file.write_text('suspects = ["A1", "B1"]\nweapons = ["C1", "D1"]\nrooms = ["E1", "F1", "G1"]')
    assert Solution(read_text("players: Xi, Yu", load_cards(file))).odds.deals == 2 * 2 * 3 * 6
    file.write_text('suspects = ["A1", "B1"]\nweapons = 3')
    with pytest.raises(Problem, match="weapons: This must be a list"):
        load_cards(file)


def test_an_accusation_says_how_it_went_or_is_warned_of():
    accusation = EXAMPLE + "Di accuses green wrench library"
    right = Solution(read(accusation + ", right"))
    assert cards_of(right.sheet.solution) == ("green", "wrench", "library")
    assert counts(accusation) == counts(accusation + " - wrong")
    assert counts(accusation)[0] == counts(EXAMPLE)[0] - right.odds.deals
    assert read(accusation).warnings[0].startswith("Line 7: The notes end on an accusation")
    assert read(accusation + " - wrong").warnings == []


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("Ann: white knife lounge, nobody", "Line 1: Begin with who is playing"),
        ("me: Ann\nme: white knife lounge, nobody", "Line 1: Begin with who is playing"),
        ("players: Ann", "Line 1: There must be 2 to 10"),
        ("\nplayers: Ann, ann", 'Line 2: "ann" is listed twice'),
        (HEAD + "hand: plum", 'Line 4: Line 3 has given "hand:" already'),
        (HEAD + "sizes: 5, 5, 5, 4", "Line 4: They add up to 19"),
        (HEAD.replace(", study, kitchen", ""), "Line 3: It lists 3 cards, but Ann holds 4 or 5"),
        (HEAD + "Eve: white knife lounge, nobody", 'Line 4: No player matches "eve"'),
        (HEAD + "Bo: white knife lounge", "Line 4: Say who showed a card"),
        (HEAD + "Bo: mrs knife lounge, nobody", "Line 4: .* Mrs. White or Mrs. Peacock"),
        (HEAD + "Bo: white green lounge, nobody", "Line 4: Name one suspect, one weapon"),
        (HEAD + "Bo: white knife lounge, Bo showed", "Line 4: Bo asked"),
        (HEAD + "Ann: white knife lounge, Bo showed wrench", "Line 4: Wrench was shown, but"),
        (HEAD + "Bo: white knife lounge, Cy showed, nobody", "Line 4: This says both"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_the_cause(notes, message):
    with pytest.raises(BadNotes, match=f"^{message}"):
        read(notes)


def test_a_contradiction_names_the_entries_that_clash_and_then_the_one_at_fault():
    notes = EXAMPLE + "Di has green\n"
    with pytest.raises(ImpossibleNotes, match=r"^Line 7 \(Di has Mr. Green\) .* line 6 ") as bad:
        Solution(read(notes))
    assert bad.value.lines == [7, 6]
    with pytest.raises(ImpossibleNotes, match="If only one entry is wrong, it is line 6") as bad:
        Solution(read(notes + "Bo has library"))
    assert bad.value.lines == [6]


def test_advice_aims_at_the_last_card_in_doubt():
    notes = HEAD + "envelope has white, knife\nenvelope lacks billiard dining conservatory ballroom"
    best, second, third, *_ = Solution(read(notes)).advice
    assert {best.cards.room, second.cards.room} == {"lounge", "library"}
    assert best.cards.suspect in ("plum", "white") and best.cards.weapon in ("rope", "knife")
    assert best.bits == pytest.approx(1, abs=0.03) and third.bits < 0.3


WORDS = [*VOCABULARY, *re.findall(r"\w+:?", EXAMPLE), *",:#-=\n\t", "sizes:", "5", "envelope"]
WORDS += ["edition:", "big bang", "rooms:", "face up:", "showing:", "face-down"]
PIECES = st.sampled_from(WORDS) | st.text(max_size=4)


@st.composite
def spoiled_notes(draw):
    pieces = re.findall(r"\w+|\W", EXAMPLE + "Di has green\nDi accuses plum pipe hall, wrong")
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(pieces)))
        pieces[at : at + draw(st.integers(0, 4))] = [" ".join(draw(st.lists(PIECES, max_size=4)))]
    return "".join(pieces)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(
    st.text()
    | spoiled_notes()
    | st.lists(PIECES, max_size=9).map(lambda words: f"{EXAMPLE}Di {' '.join(words)}")
    | st.lists(PIECES, max_size=7).map(
        lambda words: f"{EXAMPLE}Di: green knife hall, {' '.join(words)}"
    )
)
def test_any_text_gives_a_result_or_a_message_that_names_a_line(text):
    solved = report(text, builtin()["clue-less"])
    if solved.HasField("problem"):
        assert re.match(r"Line \d+\b", solved.problem.message)
        assert solved.problem.lines
        assert all(1 <= line <= len(split_lines(text)) for line in solved.problem.lines)
    else:
        assert solved.sheet.rows


@pytest.mark.parametrize(
    "name",
    ["Green", "Hall", "Mrs. White", "A", "An", "Can", "No", "Me", "Ann Lee", "Mary-Jo", "李", "2"],
)
def test_the_lines_that_the_page_writes_are_read_whatever_a_player_is_called(name):
    head, trio = f"players: Ann, Bo, {name}, Di\nme: Ann\n", "Mr. Green, Rope and Hall"
    for line, meant in {
        f"{name}: green, rope, hall - Di showed": f"{name} names {trio}. Di showed a card.",
        f"Bo: green, rope, hall - {name} showed": f"Bo names {trio}. {name} showed a card.",
        f"Bo: green, rope, hall - Di showed, {name} showed hall": (
            f"Bo names {trio}. Di showed a card. {name} showed Hall."
        ),
        f"{name} accuses green, rope, hall - wrong": f"{name} wrongly accuses {trio}.",
        f"{name} does not have green, rope, hall": f"{name} does not have {trio}.",
    }.items():
        assert meaning(line, head) == meant
