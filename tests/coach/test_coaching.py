"""Every claim of the coach is checked against the exact count of what the seat had seen."""

from collections import Counter
from contextlib import suppress
from functools import cache
from itertools import combinations
from math import log2

import pytest

from clueless.coach import coach
from clueless.detective import ENVELOPE, Notepad, Verdict
from clueless.detective.counting import Count
from clueless.detective.deduction import Contradiction, Deduction
from clueless.detective.evidence import Says, Source
from clueless.problem import Problem
from clueless.rules.rulebook import cards_of
from clueless.v1 import coach_pb2 as pb
from clueless.v1.view_pb2 import Replay, Update
from support.bot_games import EASY, MEDIUM, Scene, events_of, games, listening, replay_of
from support.games import rulebook

TABLES = [("clue-less", 3), ("clue-less", 5), ("big-bang", 2), ("big-bang", 4)]


@cache
def coached(edition, seats):
    """Lists the book, the coaching and the events seen, for two seats of one game."""
    book, found = rulebook(edition), []
    for steps in games(book, [EASY] * (seats - 1) + [MEDIUM], 1, seed=7):
        for hand in steps[-1].state.deal.hands[:2]:
            coaching = coach(replay_of(book, steps), hand.seat)
            found.append((book, coaching, events_of(steps, hand.seat)))
    return found


def remarks(kind):
    """Yields each such remark, with the seat's notepad at that moment."""
    found = 0
    for table in TABLES:
        for book, coaching, events in coached(*table):
            for remark in (r for turn in coaching.turns for r in turn.remarks if r.kind == kind):
                found += 1
                yield remark, listening(Notepad(book, coaching.seat), events[: remark.after_events])
    assert found


def count(evidence, *supposed):
    evidence = evidence.only(evidence.clues)
    for holder, says, cards in supposed:
        evidence.add(holder, says, cards, Source.NOTED)
    with suppress(Contradiction):
        if (counted := Count(Deduction(evidence))).deals:
            return counted
    return None


def test_every_deduction_and_each_of_its_steps_holds_in_every_possible_deal():
    for remark, notepad in remarks(pb.REMARK_KIND_DEDUCTION):
        sheet, held = notepad.sheet(), " not in the envelope" not in remark.text
        assert remark.steps and not sheet.estimating
        claims = [(step.holder, step.cards, step.held) for step in remark.steps]
        for holder, cards, has in (*claims, (ENVELOPE, remark.cards, held)):
            assert {sheet.mark(c, holder) for c in cards} == {Verdict.YES if has else Verdict.NO}


def exact_bits(notepad, cards):
    """The first rival who can shows a card that the asker knows of, or else any that it holds."""
    evidence, sheet = notepad.evidence, notepad.sheet()
    seats = [seat for seat in evidence.sizes if seat in notepad.book.cards]
    at, passed, joint = seats.index(notepad.seat), [], Counter()

    def add(answers, *supposed):
        if counted := count(evidence, *passed, *supposed):
            for answer in answers:
                for card, deals in enumerate(counted.holdings[ENVELOPE]):
                    joint[answer, card] += deals / len(answers)

    for rival in seats[at + 1 :] + seats[:at]:
        for held in (each for size in (1, 2, 3) for each in combinations(cards, size)):
            known = [card for card in held if sheet.holder(card) == rival]
            rest = (rival, Says.HOLDS_NONE, set(cards) - set(held))
            add([(rival, c) for c in known[:1] or held], (rival, Says.HOLDS_ALL, held), rest)
        passed.append((rival, Says.HOLDS_NONE, cards))
    add(["nobody"])
    by_answer, by_card, deals = Counter(), Counter(), joint.total() / 3
    for (answer, card), share in joint.items():
        by_answer[answer] += share / 3
        by_card[card] += share
    return sum(
        share / deals * log2(share * deals / by_answer[answer] / by_card[card])
        for (answer, card), share in joint.items()
        if share
    )


def test_every_rating_of_a_suggestion_is_close_to_the_exact_one():
    for remark, notepad in remarks(pb.REMARK_KIND_SUGGESTION):
        asked, best = (exact_bits(notepad, cards_of(r.cards)) for r in (remark.asked, remark.best))
        assert (remark.asked.bits, remark.best.bits) == pytest.approx((asked, best), abs=0.05)
        assert remark.best.cards.room == remark.asked.cards.room
        assert not remark.mistake or asked < best


def test_every_accusation_has_its_exact_chance():
    for remark, notepad in remarks(pb.REMARK_KIND_ACCUSATION):
        right = count(notepad.evidence, (ENVELOPE, Says.HOLDS_ALL, remark.cards))
        assert remark.chance == pytest.approx(right.deals / count(notepad.evidence).deals)


def test_a_missed_win_names_the_only_envelope():
    for remark, notepad in remarks(pb.REMARK_KIND_MISSED_WIN):
        assert cards_of(notepad.sheet().solution) == tuple(remark.cards)


def test_the_turn_of_a_possible_win_is_the_first_own_turn_that_left_one_envelope():
    for book, coaching, events in (*coached("clue-less", 3), *coached("clue-less", 5)):
        notepad, own_turn, sure = Notepad(book, coaching.seat), 0, []
        for event in events:
            if event.HasField("turn_began"):
                own_turn = event.turn_began.number * (event.turn_began.seat == coaching.seat)
            notepad.observe(event)
            if own_turn and notepad.sheet().solution:
                sure.append(own_turn)
        assert coaching.could_win_on == min(sure, default=0)


def scene():
    hands = {
        "scarlet": "scarlet green knife pipe hall lounge",
        "mustard": "mustard peacock wrench library billiard dining",
        "white": "white candlestick revolver conservatory ballroom kitchen",
    }
    return Scene("clue-less", " ".join(hands), "plum rope study", **hands)


def coach_scene(game, seat="scarlet"):
    updates = [Update(events=game.history)]
    return coach(Replay(edition=game.book.edition, deal=game.state.deal, updates=updates), seat)


@pytest.mark.parametrize(
    ("asker", "cards", "shown", "needless"),
    [
        ("white", "plum knife hall", "hall", [["hall", "knife"]]),
        ("white", "plum knife hall", "knife", []),
        ("white", "plum pipe hall", "hall", []),
        ("mustard", "plum knife hall", "hall", []),
    ],
)
def test_a_card_need_not_be_shown_if_that_asker_has_seen_another(asker, cards, shown, needless):
    game = scene().ask("white", "plum knife study", "knife").ask(asker, cards, shown)
    said = [remark for turn in coach_scene(game).turns for remark in turn.remarks]
    assert [r.cards for r in said if r.kind == pb.REMARK_KIND_SHOWING] == needless


def test_a_lucky_or_hopeless_accusation_is_judged_by_what_was_known():
    lucky = coach_scene(scene().do("accuse", "plum rope study"))
    assert lucky.summary[0] == "You won on turn 1, before the clues made it certain."
    assert lucky.turns[0].remarks[0].chance == pytest.approx(1 / (4 * 4 * 7))
    (hopeless,) = coach_scene(scene().do("accuse", "green rope study")).turns[0].remarks
    assert hopeless.mistake and hopeless.text.endswith("What you had seen ruled that out.")


def test_only_a_seat_of_the_game_is_coached():
    with pytest.raises(Problem, match='Nobody played "plum"'):
        coach_scene(scene(), "plum")


def test_a_seat_that_is_sure_in_a_room_could_win_where_a_room_is_needed():
    game = Scene("classic+accuse-in-room", "scarlet mustard", "plum rope study")
    game.ask("scarlet", "plum rope study").skip_to("scarlet")
    assert coach_scene(game).could_win_on == 1
