"""The notepad, hint, review and rules that the server works out for a browser."""

import pytest

from clueless.coach import coach, puzzle
from clueless.detective import ENVELOPE, Notepad, hint, review
from clueless.editions.summary import summary
from clueless.v1 import analysis_pb2 as pb
from clueless.v1.table_pb2 import ASSIST_FULL, ASSIST_MANUAL, ASSIST_RECORD, ASSIST_SEEN
from support.guests import Guest, Party, events_in, lobby, refused
from support.table_notes import EXAMPLE, counts


def own_notepad(party, guest):
    """What the terminal client would work out from the guest's stream."""
    notepad = Notepad(party.book, guest.view(party.code).seat)
    for event in events_in(guest.history(party.code)):
        notepad.observe(event)
    return notepad


def verdict(box):
    return pb.BoxVerdict.Name(box.verdict).removeprefix("BOX_VERDICT_").lower()


@pytest.mark.parametrize("assist", [ASSIST_MANUAL, ASSIST_SEEN, ASSIST_RECORD, ASSIST_FULL])
def test_each_viewer_gets_the_notepad_that_their_own_events_give(ann, bob, cat, stranger, assist):
    party = Party.start(ann, bob, cat, assist=assist)
    for _ in range(2):
        party.play_until_a_card_is_owed().step()
        for guest in (ann, bob, cat, stranger):
            sheet = guest.GetNotepad(code=party.code, explain="rope").sheet
            expected = own_notepad(party, guest).sheet(assist)
            assert (tuple(sheet.holders), len(sheet.rows)) == (expected.holders, 21)
            for row in sheet.rows:
                assert row.holder == (expected.holder(row.card) or "")
                for holder, box in zip(sheet.holders, row.boxes, strict=True):
                    assert verdict(box) == expected.mark(row.card, holder).value
                    assert box.HasField("probability") == (assist == ASSIST_FULL)
                    assert box.probability == (expected.probability(row.card, holder) or 0)
                    assert box.showings == expected.showings(row.card, holder)
                    assert box.why == (expected.why("rope", holder) if row.card == "rope" else "")


def test_a_shown_card_is_in_the_notepads_of_its_two_seats_alone(ann, bob, cat, stranger):
    party = Party.start(ann, bob, cat).play_until_a_card_is_owed()
    view = party.prompted.view(party.code)
    shower, asker, card = view.seat, view.position.turn.seat, view.legal.show[0]
    party.step()
    for seat, guest in (*party.seats.items(), ("", stranger)):
        [row] = [r for r in guest.GetNotepad(code=party.code).sheet.rows if r.card == card]
        assert row.holder == (shower if seat in (shower, asker) else "")
        assert row.shown_to == ([asker] if seat == shower else [])

    party.seats[asker].LeaveGame(code=party.code)
    rows = party.seats[asker].GetNotepad(code=party.code).sheet.rows
    assert {row.holder for row in rows} == {""}


def test_a_notepad_needs_a_deal_and_a_real_card(ann, bob):
    assert refused(ann.GetNotepad, code=lobby(ann)) == "NOT_STARTED"
    code = Party.start(ann, bob).code
    assert refused(ann.GetNotepad, code=code, explain=ENVELOPE) == "BAD_REQUEST"


def test_a_hint_is_for_the_prompted_seat_at_a_table_with_full_help(ann, bob, stranger):
    plain = Party.start(ann, bob)
    assert refused(plain.prompted.GetHint, code=plain.code) == "NOT_ALLOWED"

    party = Party.start(ann, bob, assist=ASSIST_FULL)
    mover = party.prompted
    for guest in {ann, bob, stranger} - {mover}:
        assert refused(guest.GetHint, code=party.code) == "NOT_YOUR_TURN"
    advice = mover.GetHint(code=party.code)
    assert (advice.action, advice.reason) == hint(own_notepad(party, mover), mover.view(party.code))
    assert mover.Act(code=party.code, prompt=advice.prompt, action=advice.action).seq


def test_a_review_is_for_those_who_may_replay_the_game(ann, bob, stranger):
    party = Party.start(ann, bob, private=True)
    party.play_until_a_card_is_owed().step()
    assert refused(ann.GetReview, code=party.code) == "NOT_FINISHED"
    ann.EndGame(code=party.code)

    answer = ann.GetReview(code=party.code)
    expected = review(ann.GetReplay(code=party.code).replay).seats
    assert [(s.seat, tuple(s.hand), tuple(s.candidates)) for s in answer.seats] == [
        (s.seat, s.hand, s.candidates) for s in expected
    ]
    assert answer.contradictions == []
    assert refused(stranger.GetReview, code=party.code) == "NOT_SEATED"


def test_an_editions_rules_need_no_token_and_a_games_do(channel, ann):
    code, anyone = lobby(ann, edition="big-bang"), Guest(channel)
    rules = anyone.GetRules(edition="big-bang")
    expected = summary(ann.GetEdition(code=code).edition)
    assert [(s.heading, list(s.paragraphs)) for s in rules.sections] == expected
    assert ann.GetRules(code=code) == rules != anyone.GetRules()
    assert refused(anyone.GetRules, code=code) == "BAD_TOKEN"
    assert refused(anyone.GetRules, edition="unknown") == "NO_SUCH_EDITION"


def test_the_coach_waits_for_the_end_and_speaks_to_the_callers_seat(ann, bob, stranger):
    party = Party.start(ann, bob)
    party.play_until_a_card_is_owed().step()
    assert refused(ann.GetCoaching, code=party.code) == "NOT_FINISHED"
    ann.EndGame(code=party.code)

    replay = ann.GetReplay(code=party.code).replay
    for seat, guest in party.seats.items():
        assert guest.GetCoaching(code=party.code).coaching == coach(replay, seat)
        assert stranger.GetCoaching(code=party.code, seat=seat).coaching.seat == seat
    assert refused(stranger.GetCoaching, code=party.code) == "BAD_REQUEST"
    assert refused(ann.GetCoaching, code=party.code, seat="rope") == "BAD_REQUEST"


def test_notes_are_solved_or_their_mistake_is_placed(ann):
    solved = ann.SolveNotes(notes=EXAMPLE, explain="knife").solved
    assert (solved.deals, solved.next_player) == (counts(EXAMPLE)[0], "Di")
    [knife] = [row for row in solved.sheet.rows if row.card == "knife"]
    assert knife.boxes[2].why == "You saw Knife in Cy's hand on line 4."
    problem = ann.SolveNotes(notes=EXAMPLE + "Di has green").solved.problem
    assert (problem.contradiction, problem.lines) == (True, [7, 6])
    assert ann.SolveNotes(notes=EXAMPLE, edition="big-bang").solved.problem.lines == [3]
    assert refused(ann.SolveNotes, notes=EXAMPLE + "\n" * 300) == "BAD_REQUEST"
    assert refused(ann.SolveNotes, notes=EXAMPLE, edition="chess") == "NO_SUCH_EDITION"


def test_a_puzzle_is_the_one_that_the_terminal_makes(ann):
    today = ann.GetPuzzle().puzzle
    assert today == puzzle(today.id)
    assert ann.GetPuzzle(id="hard-1").puzzle == puzzle("hard-1")
    assert refused(ann.GetPuzzle, id="tricky") == "BAD_REQUEST"
