"""Quick matches and rematches."""

from collections import Counter

from clueless.v1 import service_pb2 as api
from clueless.v1 import table_pb2 as tables
from support.guests import Party, eventually, outcome, refused


def until_dealt(guest, code):
    return eventually(lambda: (view := guest.view(code)).seat and view)


def test_each_edition_has_a_queue_that_fills_up_with_bots(ann, bob):
    ours, theirs = ann.QuickMatch().code, bob.QuickMatch(edition="big-bang").code
    assert ours not in bob.codes(api.LISTING_OPEN)
    for guest, code, edition in [(ann, ours, "clue-less"), (bob, theirs, "big-bang")]:
        table = until_dealt(guest, code).table
        assert (table.settings.edition, table.host, len(table.members)) == (edition, "", 4)
        assert table.members[-1].bot == tables.BOT_LEVEL_MEDIUM
        guest.LeaveGame(code=code)
    assert refused(ann.QuickMatch, edition="cluedo") == "NO_SUCH_EDITION"


def test_queueing_again_never_leads_back_to_ones_last_game(sign_in, ann):
    first = ann.QuickMatch().code
    while not ann.view(first).seat:
        outcome(sign_in().start("JoinGame", code=first))
    second = ann.QuickMatch().code
    assert second != first
    ann.LeaveGame(code=second)


def test_a_queue_that_everyone_left_starts_afresh(ann, bob):
    deserted = ann.QuickMatch().code
    ann.LeaveGame(code=deserted)
    code = bob.QuickMatch().code
    assert code != deserted
    bob.LeaveGame(code=code)


def test_a_crowd_is_seated_together_and_nobody_is_turned_away(sign_in):
    crowd = [sign_in() for _ in range(48)]
    codes = [call.result().code for call in [guest.start("QuickMatch") for guest in crowd]]
    for guest, code in zip(crowd, codes, strict=True):
        assert guest.codes(api.LISTING_MINE) == [code]
    assert max(Counter(codes).values()) == 4


def finished(*guests, **more):
    party = Party.start(*guests, **more)
    guests[0].EndGame(code=party.code)
    return party


def test_a_rematch_brings_back_the_same_table_with_new_cards(ann, bob, stranger):
    old = finished(ann, bob, bots=[tables.BOT_LEVEL_EASY], edition="big-bang", no_deck=True)
    with ann.follow(old.code) as stream:
        code = bob.Rematch(code=old.code).code
        assert stream.next("update").view.table.rematch == code
    assert code not in stranger.codes(api.LISTING_OPEN)
    assert refused(stranger.JoinGame, code=code) == "NOT_ALLOWED"
    assert ann.Rematch(code=old.code).code == code

    before, after = old.view.table, ann.view(code).table
    assert (after.stage, after.host) == (tables.STAGE_PLAYING, bob.id)
    assert after.settings == before.settings
    seating = [{(m.name, m.character, m.bot) for m in t.members} for t in (before, after)]
    assert seating[0] == seating[1]
    bob.EndGame(code=code)
    assert ann.GetReplay(code=code).replay.deal != ann.GetReplay(code=old.code).replay.deal


def test_teams_who_ask_at_once_get_one_rematch_in_the_same_teams(sign_in):
    guests = [sign_in(f"Guest {number}") for number in range(5)]
    old = finished(*guests, edition="big-bang", teams=True)
    (code,) = {call.result().code for call in [g.start("Rematch", code=old.code) for g in guests]}
    teams = [
        {(m.player_id, m.team, m.character) for m in guests[0].view(game).table.members}
        for game in (old.code, code)
    ]
    assert teams[0] == teams[1] and guests[0].view(code).seat


def test_a_rematch_does_not_wait_for_someone_who_left(ann, bob, cat):
    old = finished(ann, bob, cat).code
    cat.LeaveGame(code=old)
    assert refused(cat.Rematch, code=old) == "NOT_SEATED"
    ann.Rematch(code=old)
    assert len(bob.view(bob.Rematch(code=old).code).position.seats) == 2


def test_a_rematch_that_was_given_up_can_be_offered_again(ann, bob):
    old = finished(ann, bob).code
    given_up = ann.Rematch(code=old).code
    ann.LeaveGame(code=given_up)
    code = bob.Rematch(code=old).code
    assert given_up != code == ann.view(old).table.rematch


def test_a_rematch_follows_only_a_finished_game(ann, bob):
    assert refused(bob.Rematch, code=Party.start(ann, bob).code) == "NOT_FINISHED"
