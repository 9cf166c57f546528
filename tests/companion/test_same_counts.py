"""Text and JSON notes of one game count the same deals, as does the game's own notepad."""

from itertools import combinations

import pytest

from clueless.detective import ENVELOPE, FACE_UP, Notepad
from clueless.detective.counting import Count
from clueless.detective.deduction import Deduction
from support.bot_games import EASY, events_of, games, listening
from support.games import rulebook
from support.table_notes import EXAMPLE, as_text, counts, recorded_games


def test_text_notes_of_the_recorded_games_give_the_recorded_counts():
    for game in recorded_games():
        for counted in game["counted"]:
            notes = game["notes"] | {"events": game["notes"]["events"][: counted["after"]]}
            deals, holdings = counts(as_text(notes))
            assert (deals, holdings) == counts(notes)
            assert deals == counted["deals"]


def notes_of(book, steps, seat):
    """The players have their characters' names, which are cards too."""
    deal = steps[-1].state.deal
    notepad = listening(Notepad(book, seat), events_of(steps, seat))
    hands = {hand.seat: list(hand.cards) for hand in deal.hands}
    players = [holder for holder in notepad.evidence.sizes if holder in hands]
    events = [
        {"type": "suggest", "by": asked.asker, "cards": asked.cards, "passed": list(asked.passed)}
        | {"refuter": asked.answerer or None, "shown": asked.shown or None}
        for asked in notepad.questions
    ]
    sizes = [len(hands[player]) for player in players]
    notes = {"players": players, "hand_sizes": sizes, "viewer": seat, "hand": hands[seat]}
    return notes | {"face_up": list(deal.face_up), "events": events}, notepad


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
def test_every_form_of_a_generated_game_counts_as_its_notepad_does(seats):
    book = rulebook("clue-less")
    for steps in games(book, [EASY] * seats, 2, seed=seats):
        for hand in steps[-1].state.deal.hands[:1]:
            for part in (steps[: len(steps) // 3], steps):
                while part[-1].state.position.prompt.seat not in (
                    "",
                    part[-1].state.position.turn.seat,
                ):
                    part = part[:-1]
                notes, notepad = notes_of(book, part, hand.seat)
                count = Count(Deduction(notepad.evidence))
                bare = [{k: v for k, v in e.items() if k != "passed"} for e in notes["events"]]
                inferred = notes | {"events": bare, "infer_passes": True}
                for form in (notes, as_text(notes), inferred):
                    assert counts(form) == (count.deals, count.holdings)


def test_text_and_json_agree_on_an_edition_with_face_up_cards():
    book = rulebook("big-bang")
    for steps in games(book, [EASY] * 4, 3, deck=False):
        notes, _ = notes_of(book, steps, steps[-1].state.deal.hands[0].seat)
        deals, holdings = counts(f"edition: Big Bang\n{as_text(notes)}")
        assert (deals, holdings) == counts(notes, "big-bang")
        assert sum(holdings[FACE_UP]) == 2 * deals


def test_without_sizes_the_count_is_over_every_fair_deal():
    sized = [
        counts(f"{EXAMPLE}sizes: 5 {' '.join('5' if n in longer else '4' for n in range(3))}")
        for longer in combinations(range(3), 1)
    ]
    deals, holdings = counts(EXAMPLE)
    assert deals == sum(each for each, _ in sized)
    by_card = zip(*(each[ENVELOPE] for _, each in sized), strict=True)
    assert holdings[ENVELOPE] == list(map(sum, by_card))
