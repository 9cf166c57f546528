import pytest

from clueless.coach import puzzle
from clueless.coach.argument import Argument
from clueless.coach.puzzles import GRADES
from clueless.companion.solution import Solution
from clueless.detective import Verdict
from clueless.problem import Problem
from clueless.rules.rulebook import cards_of
from support.table_notes import read


@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_has_one_answer_true_steps_and_the_grade_that_it_needs(grade):
    for made in (puzzle(f"{grade}-{number}") for number in (1, 2, 3)):
        notes = read(made.notes)
        solution = Solution(notes)
        assert solution.odds.exact and solution.sheet.solution == made.answer
        for step in made.steps:
            marks = {solution.sheet.mark(card, step.holder) for card in step.cards}
            assert marks == {Verdict.YES if step.held else Verdict.NO}

        evidence = notes.evidence()
        answer = evidence.set_of(cards_of(made.answer))
        enough = [each for each in GRADES.values() if Argument(evidence).reach(answer, True, each)]
        assert made.grade == GRADES[grade] == enough[0]
        assert any(step.supposing for step in made.steps) == (grade == "fiendish")


def test_the_clues_say_all_that_the_counted_notes_do():
    for made in map(puzzle, ("easy-1", "hard-2", "fiendish-1")):
        notes = read(made.notes)
        for clue, entry in zip(made.clues, notes.entries[1:], strict=True):
            meant = notes.in_full(entry).replace("Ann", "you").replace(" names ", " named ")
            if not entry.asked.shown:
                meant = f"{meant.rsplit('. ', 1)[0]}. Nobody showed a card."
            assert clue.lower() == meant.lower()


def test_a_days_puzzle_is_the_same_on_every_machine():
    made = puzzle("2026-12-25")
    assert cards_of(made.answer) == ("mustard", "wrench", "study")
    assert made.clues[0] == "Bo named Mrs. White, Lead Pipe and Library. Cy showed a card."


@pytest.mark.parametrize("id", ["", "hard", "tricky-1", "2027-02-30", "easy-" + "9" * 99])
def test_any_other_id_is_refused(id):
    with pytest.raises(Problem, match="There is no puzzle"):
        puzzle(id)
