"""Clocks, bots, hosts and endings, as players meet them."""

from clueless.v1 import event_pb2 as events
from clueless.v1 import position_pb2 as positions
from clueless.v1 import table_pb2 as tables
from support.games import kinds, of_kind
from support.guests import Party, events_in, eventually, lobby, refused


def record_of(guest):
    player = guest.GetPlayer().player
    return player.games, player.wins


def notices(stream):
    return [notice.kind for notice in of_kind(stream.events, "notice")]


def test_a_clock_runs_out_twice_and_a_bot_keeps_the_seat_until_its_owner_returns(ann, bob):
    code = lobby(bob, ann, clock_seconds=1, bot_pause_ms=1000)
    ann.PickCharacter(code=code, character="scarlet")
    with ann.follow(code) as stream:
        stream.next("update", lambda update: update.view.table.members[1].connected)
        bob.StartGame(code=code)
        bob.Resign(code=code)
        stream.next("update", lambda _: events.NOTICE_KIND_AWAY in notices(stream))
        assert of_kind(stream.events, "timed_out").count("scarlet") == 2
        assert not of_kind(stream.events, "moved")
        stream.next("update", lambda update: of_kind(update.events, "moved"))
        stream.reach(ann.ReclaimSeat(code=code).seq)
        assert events.NOTICE_KIND_BACK in notices(stream)
    ann.EndGame(code=code)


def test_the_host_pauses_and_resumes_and_hands_the_role_on(ann, bob, cat):
    party = Party.start(ann, bob, cat, clock_seconds=600)
    code, mover = party.code, party.prompted
    move = party.choice(mover)
    assert refused(bob.PauseGame, code=code, paused=True) == "NOT_HOST"
    ann.PauseGame(code=code, paused=True)
    assert refused(mover.Act, **move) == "PAUSED" and not party.view.table.deadline_ms
    ann.PauseGame(code=code, paused=False)
    assert 0 < party.view.table.deadline_ms - party.view.now_ms <= 600_000
    mover.Act(**move)
    ann.LeaveGame(code=code)
    {bob.id: bob, cat.id: cat}[party.view.table.host].EndGame(code=code)
    assert party.view.position.ending.outcome == positions.OUTCOME_CALLED_OFF
    assert record_of(bob) == (0, 0)


def test_a_lent_seat_returns_to_its_owner_when_they_connect(ann, bob):
    code = Party.start(ann, bob).code
    ann.LendSeat(code=code, player_id=bob.id)
    assert ann.view(code).table.members[1].away
    with bob.follow(code) as stream:
        eventually(lambda: not ann.view(code).table.members[1].away)
        assert events.NOTICE_KIND_BACK in notices(stream.reach(ann.view(code).seq))
        assert refused(ann.LendSeat, code=code, player_id=bob.id) == "NOT_ALLOWED"


def test_the_server_answers_for_a_player_who_is_out_and_asks_it_to(ann, bob):
    party = Party.start(ann, bob)
    code, loser = party.code, party.prompted
    view = loser.view(code)
    kinds_of_card = party.book.suspects, party.book.weapons, party.book.rooms
    guess = [next((c for c in view.hand if c in kind), kind[0]) for kind in kinds_of_card]
    accuse = dict(zip(("suspect", "weapon", "room"), guess, strict=True))
    with loser.follow(code) as stream:
        loser.Act(code=code, prompt=view.position.prompt.id, action={"accuse": accuse})
        loser.SetAutoAnswer(code=code, enabled=True)
        assert refused(loser.SkipToEnd, code=code) == "NOT_ALLOWED"
        while "showed" not in kinds(stream.events):
            assert party.prompted is not loser
            stream.reach(party.step())


def test_bots_of_every_level_finish_a_game_for_a_player_who_skips_to_the_end(ann):
    levels = [tables.BOT_LEVEL_EASY, tables.BOT_LEVEL_MEDIUM, tables.BOT_LEVEL_EXPERT]
    party = Party.start(ann, bots=levels, bot_pause_ms=60_000)
    ann.Resign(code=party.code)
    ann.SkipToEnd(code=party.code)
    ending = eventually(lambda: (ended := party.view.position.ending).outcome and ended)
    bots = {member.character for member in party.view.table.members if member.bot}
    happened = events_in(ann.history(party.code))
    assert {claim.seat for claim in of_kind(happened, "suggested")} <= bots
    assert len({move.token for move in of_kind(happened, "moved")} & bots) == 3
    assert ending.outcome == positions.OUTCOME_SOLVED and ending.winner in bots
    assert record_of(ann) == (1, 0)


def test_a_game_and_its_win_are_counted_once_for_each_player(ann, bob, cat, stranger):
    party = Party.start(ann, bob, cat, edition="big-bang", teams=True)
    winner = party.play_out(first=4).winner
    ann.SendChat(code=party.code, text="gg")
    ann.Rematch(code=party.code)
    expected = [(1, guest.view(party.code).seat == winner) for guest in (ann, bob, cat)]
    bob.LeaveGame(code=party.code)
    assert winner and [record_of(guest) for guest in (ann, bob, cat)] == expected
    assert record_of(stranger) == (0, 0)
