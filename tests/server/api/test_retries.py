from clueless.v1 import service_pb2 as api
from support.guests import Party, lobby, refused


def many_times(guest, method, **fields):
    """Sends one request five times at once, and once more later. All must get the same answer."""
    calls = [guest.start(method, request_id="again", **fields) for _ in range(5)]
    first, *others = (call.result() for call in calls)
    assert others == [first] * 4
    assert getattr(guest, method)(request_id="again", **fields) == first
    return first


def test_a_retried_create_makes_one_game(ann, bob):
    code = many_times(ann, "CreateGame").code
    assert (ann.codes(api.LISTING_MINE), ann.view(code).seq) == ([code], 1)
    assert bob.CreateGame(request_id="again").code != code


def test_calls_without_a_request_id_are_each_carried_out(ann):
    code = ann.CreateGame().code
    assert ann.CreateGame().code != code
    assert [ann.SendChat(code=code, text="hi").seq for _ in range(2)] == [2, 3]


def test_a_retried_join_takes_one_seat(ann, bob):
    code = lobby(ann)
    assert many_times(bob, "JoinGame", code=code).seq == ann.view(code).seq == 2


def test_a_retried_action_is_played_once_and_a_late_one_is_refused(ann, bob):
    party = Party.start(ann, bob)
    mover = party.prompted
    move = party.choice(mover)
    seq = many_times(mover, "Act", **move).seq
    assert party.view.position.prompt.id == move["prompt"] + 1
    assert refused(mover.Act, request_id="late", **move) == "STALE_PROMPT"
    ann.EndGame(code=party.code)
    assert mover.Act(request_id="again", **move).seq == seq


def test_a_retried_quick_match_takes_one_seat_even_after_the_start(sign_in, ann):
    code = many_times(ann, "QuickMatch").code
    while not ann.view(code).seat:
        sign_in().QuickMatch()
    assert ann.QuickMatch(request_id="again").code == code
    assert ann.codes(api.LISTING_MINE) == [code]
    ann.LeaveGame(code=code)
    assert ann.QuickMatch(request_id="again").code == code
    assert ann.codes(api.LISTING_MINE) == []


def test_a_retried_rematch_makes_one_game(ann, bob):
    old = Party.start(ann, bob).code
    ended = ann.EndGame(code=old).seq
    code = many_times(bob, "Rematch", code=old).code
    assert (bob.codes(api.LISTING_MINE), bob.view(code).seq) == ([code], 1)
    assert bob.view(old).seq == ended + 1


def test_a_retried_team_message_is_said_once(ann, bob):
    code = Party.start(ann, bob, edition="big-bang", teams=True).code
    assert len(many_times(ann, "SendTeamChat", code=code, text="the roof").desk.team_chat) == 1
