from copy import deepcopy

import pytest

from clueless import rules
from clueless.detective import check_seal
from clueless.rules import visible
from clueless.v1.event_pb2 import Claim, Event, Named, Seen, Showed
from support.games import every_setting, of_kind, random_game, rulebook, trio


def finished(edition, seats, seed=0, deck=True):
    game = random_game(rulebook(edition), seats, seed, deck=deck, limit=200)
    last = game.steps[-1].state
    ending = [] if last.position.HasField("ending") else rules.call_off(game.book, last).events
    return game.seats, game.events + ending


@pytest.mark.parametrize(("edition", "seats", "deck"), every_setting())
def test_an_honest_game_passes_for_every_seat(edition, seats, deck):
    for seed in range(3):
        players, events = finished(edition, seats, seed, deck)
        for seat in players:
            assert check_seal(visible(events, seat)) == []


def swap_with_the_envelope(deal):
    deal.envelope.room, deal.hands[1].cards[-1] = deal.hands[1].cards[-1], deal.envelope.room


@pytest.mark.parametrize(
    ("forge", "problem"),
    [
        (lambda deal: setattr(deal, "salt", b"x" * 32), "not the one that was sealed"),
        (swap_with_the_envelope, "envelope shown at the end"),
        (lambda deal: deal.hands[0].cards.pop(), "sizes"),
        (lambda deal: deal.hands[0].cards.pop(), "dealt other cards"),
        (lambda deal: deal.face_up.pop(), "face-up"),
        (lambda deal: deal.face_down.append("moon"), "face-down"),
        (lambda deal: deal.face_up.extend(["moon", "moon"]), "more than one moon"),
    ],
)
def test_a_changed_deal_is_caught(forge, problem):
    events = deepcopy(finished("big-bang", 4)[1])
    forge(*of_kind(events, "unsealed"))
    problems = check_seal(events, rulebook("big-bang").name)
    assert "not the one that was sealed" in problems[0]
    assert any(problem in each for each in problems)


def test_every_kind_of_lie_during_play_is_caught():
    _, events = finished("big-bang", 2)
    (deal,) = of_kind(events, "unsealed")
    me, you = (hand.seat for hand in deal.hands)
    answer, yours = deal.envelope, deal.hands[1].cards[-1]
    guess = trio(f"{answer.suspect} {answer.weapon} {yours}")
    lies = {
        "passed while holding": [Event(suggested=Claim(seat=me, cards=guess)), Event(passed=you)],
        "could have answered": [Event(unanswered=Claim(seat=me, cards=guess))],
        "answered without": [Event(showed=Showed(seat=you, to=me, answers=answer))],
        "without holding": [Event(seen=Seen(seat=me, holder=you, card=answer.room))],
        "face-down card 1": [Event(seen=Seen(seat=me, position=1, card=deal.face_down[1]))],
        f"showed {yours}": [Event(named=Named(seat=you, holder=me, card=yours))],
        "did not show it": [Event(named=Named(seat=me, card=yours))],
        "was put out": [Event(accused_wrongly=Claim(seat=me, cards=answer))],
        "but won": [Event(accused_rightly=Claim(seat=you, cards=guess))],
    }
    for expected, lie in lies.items():
        (problem,) = check_seal(events + lie)
        assert problem.startswith("On turn ")
        assert expected in problem


@pytest.mark.parametrize(("missing", "problem"), [("dealt", "No seal"), ("unsealed", "never")])
def test_a_game_without_a_seal_or_its_opening_does_not_pass(missing, problem):
    _, events = finished("clue-less", 3)
    (found,) = check_seal(event for event in events if not event.HasField(missing))
    assert problem in found
