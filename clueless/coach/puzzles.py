"""Makes puzzles from games among bots. An id fixes a puzzle, so it is the same for everyone."""

import calendar
import random
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from clueless import editions
from clueless.coach.argument import Argument
from clueless.coach.steps import Steps
from clueless.detective import Notepad
from clueless.detective.arena import match_games, play
from clueless.detective.easy import EasyBot
from clueless.detective.evidence import Clue, Evidence, Says, Source
from clueless.detective.notepad import Suggestion
from clueless.detective.rating import answering_order
from clueless.problem import Problem
from clueless.rules import Rulebook, visible
from clueless.rules.rulebook import cards_of
from clueless.text import clean, listed
from clueless.v1 import coach_pb2 as pb
from clueless.v1.edition_pb2 import Edition, Trio

GRADES = {
    "easy": pb.GRADE_EASY,
    "medium": pb.GRADE_MEDIUM,
    "hard": pb.GRADE_HARD,
    "fiendish": pb.GRADE_FIENDISH,
}
_REASONING = {
    "easy": "cross cards off, and look for any that nobody can hold",
    "medium": "work out which cards were shown",
    "hard": "count the cards in a hand",
    "fiendish": "suppose something, and find that it cannot be",
}
_WEEK = ("easy", "medium", "medium", "hard", "medium", "hard", "fiendish")
_NAMES = ("Ann", "Bo", "Cy", "Di")
_MAX_CLUES = 14
_MAX_SUPPOSITIONS = 2


class _Case(NamedTuple):
    """Holds one seat's side of a game. `dealt` is what it knew before any suggestion."""

    seat: str
    dealt: Evidence
    suggestions: Sequence[Suggestion]
    envelope: Trio

    def solved(self, grade: pb.Grade.ValueType) -> Argument | None:
        argument = Argument(self._evidence())
        reached = argument.reach(self.dealt.set_of(cards_of(self.envelope)), True, grade)
        return argument if reached and len(argument.refutations) <= _MAX_SUPPOSITIONS else None

    def keeping(self, suggestions: Sequence[Suggestion]) -> "_Case":
        return self._replace(suggestions=suggestions)

    def _evidence(self) -> Evidence:
        clues, set_of = list(self.dealt.clues), self.dealt.set_of
        for number, asked in enumerate(self.suggestions, 1):
            cards, when = set_of(asked.cards), f"in clue {number}"
            clues += [Clue(s, Says.HOLDS_NONE, cards, Source.PASSED, when) for s in asked.passed]
            if asked.shown:
                shown = set_of([asked.shown])
                clues.append(Clue(asked.answerer, Says.HOLDS_ALL, shown, Source.SEEN, when))
            elif asked.answerer:
                clues.append(Clue(asked.answerer, Says.HOLDS_SOME, cards, Source.ANSWERED, when))
        return self.dealt.only(clues)


def puzzle(id: str) -> pb.Puzzle:
    """Returns the puzzle of a day ("2027-01-31"), or of a grade and a number ("hard-12").

    Any other id raises a Problem.
    """
    id = id.strip().lower()
    grade, book = _grade_of(id), Rulebook(editions.builtin()[editions.DEFAULT])
    rng = random.Random(f"puzzle {id}")
    cases = (case for _ in count() for case in _cases(book, rng))
    case = next(filter(None, (_trimmed(case, GRADES[grade], rng) for case in cases)))
    return _written(id, grade, book, case)


def _grade_of(id: str) -> str:
    if (found := re.fullmatch("([a-z]+)-[0-9]{1,9}", id)) and found[1] in GRADES:
        return found[1]
    if found := re.fullmatch("([0-9]{4})-([0-9]{2})-([0-9]{2})", id):
        with suppress(ValueError):
            return _WEEK[calendar.weekday(*map(int, found.groups()))]
    raise Problem(
        f'There is no puzzle "{clean(id[:40])}". Give a day, such as 2027-01-31, or a grade '
        f"({listed(GRADES, 'or')}) and a number, such as hard-12."
    )


def _cases(book: Rulebook, rng: random.Random) -> list[_Case]:
    """Plays one game, and returns each seat's side of it."""
    (game,) = match_games(book, rng.choice((3, 4)), 1, rng.getrandbits(64))
    steps = list(play(book, game, [EasyBot] * len(game.seats)))
    cases = []
    for seat in game.seats:
        notepad = Notepad(book, seat)
        for event in visible([event for step in steps for event in step.events], seat):
            notepad.observe(event)
        dealt = notepad.evidence.only(c for c in notepad.evidence.clues if c.source is Source.DEALT)
        cases.append(_Case(seat, dealt, notepad.questions, steps[-1].state.deal.envelope))
    return cases


def _trimmed(case: _Case, grade: pb.Grade.ValueType, rng: random.Random) -> _Case | None:
    """Stops the game once this grade of reasoning solves it, and drops the clues not needed."""
    asked = case.suggestions
    enough = bisect_left(
        range(len(asked) + 1), True, key=lambda n: bool(case.keeping(asked[:n]).solved(grade))
    )
    case = case.keeping(asked[:enough])
    if not case.solved(grade):
        return None
    for clue in rng.sample(case.suggestions, len(case.suggestions)):
        fewer = case.keeping([each for each in case.suggestions if each is not clue])
        case = fewer if fewer.solved(grade) else case
    too_easy = grade > pb.GRADE_EASY and case.solved(pb.Grade.ValueType(grade - 1))
    return case if not too_easy and 4 <= len(case.suggestions) <= _MAX_CLUES else None


def _written(id: str, grade: str, book: Rulebook, case: _Case) -> pb.Puzzle:
    dealt, argument = case.dealt, case.solved(GRADES[grade])
    assert argument
    seats = [seat for seat in dealt.sizes if seat in book.cards]
    # The bots' characters would be confused with the suspects, so the players have other names.
    names = dict(zip([case.seat, *answering_order(seats, case.seat)], _NAMES, strict=False))
    explaining = Steps(argument, case.seat, book.name, names.__getitem__)
    steps = explaining.leading_to(dealt.set_of(cards_of(case.envelope)))
    for step in steps:
        step.holder = names.get(step.holder, step.holder)
    hand, sizes = dealt.ids(dealt.clues[0].cards), [dealt.sizes[seat] for seat in names]
    notes = [
        f"players: {', '.join(names.values())}",
        f"me: {names[case.seat]}",
        f"hand: {', '.join(hand)}",
        f"sizes: {', '.join(map(str, sizes))}",
        *(_as_note(asked, names) for asked in case.suggestions),
    ]
    return pb.Puzzle(
        id=id,
        grade=GRADES[grade],
        grade_text=f"{grade.capitalize()}: {_REASONING[grade]}.",
        edition=Edition(words=book.edition.words, cards=book.edition.cards),
        players=names.values(),
        hand_sizes=sizes,
        hand=hand,
        clues=[_as_clue(asked, book, names | {case.seat: "You"}) for asked in case.suggestions],
        answer=case.envelope,
        steps=steps,
        notes="\n".join(notes) + "\n",
    )


def _as_note(asked: Suggestion, names: dict[str, str]) -> str:
    answer = f"{names[asked.answerer]} showed {asked.shown}" if asked.answerer else "nobody"
    return f"{names[asked.asker]}: {' '.join(asked.cards)}, {answer.strip()}"


def _as_clue(asked: Suggestion, book: Rulebook, names: dict[str, str]) -> str:
    clue = f"{names[asked.asker]} named {listed(map(book.name, asked.cards))}."
    if not asked.answerer:
        return f"{clue} Nobody showed a card."
    if asked.passed:
        clue += f" {listed(names[seat] for seat in asked.passed).replace(' You', ' you')} passed."
    shown = book.name(asked.shown) if asked.shown else "a card"
    return f"{clue} {names[asked.answerer]} showed {shown}."
