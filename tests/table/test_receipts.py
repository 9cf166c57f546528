from clueless.table import lobby, receipts
from clueless.v1.stored_pb2 import Receipts
from support.tables import Hosted


def test_a_retry_gets_the_first_answer_and_changes_nothing():
    game = Hosted.playing("ann:scarlet bob:plum")
    end_turn = game.answer({"end_turn": {}})
    first = game.send("ann", "act", end_turn, request_id="one")
    game.do("ann", "end_game")
    assert game.send("ann", "act", end_turn, request_id="one") == (first.seq, game.record, None)


def test_request_ids_are_each_players_own():
    game = Hosted().do("bob", "join_game", request_id="one")
    assert game.do("cat", "join_game", request_id="one").member("cat")


def test_a_refused_request_may_be_tried_again():
    game = Hosted()
    assert game.refusal("ann", "start_game", request_id="go") == "TOO_FEW_SEATS"
    assert game.do("ann", "add_bot").send("ann", "start_game", request_id="go").entry


def test_a_late_retry_of_a_join_does_not_undo_leaving():
    game = (
        Hosted().do("bob", "join_game", request_id="in").do("bob", "leave_game", request_id="out")
    )
    game.do("bob", "join_game", request_id="in").do("bob", "leave_game", request_id="out")
    assert not game.member("bob")


def test_the_last_sixteen_requests_are_kept():
    game = Hosted()
    for number in range(17):
        game.do("ann", "send_chat", {"text": "hi"}, request_id=str(number))
    assert receipts.KEPT == 16
    assert game.send("ann", "send_chat", {"text": "hi"}, request_id="1").entry is None
    assert game.send("ann", "send_chat", {"text": "hi"}, request_id="0").entry


def test_a_busy_lobby_forgets_those_who_are_long_gone():
    game = Hosted()
    for number in range(3 * lobby.MAX_FORMER_MEMBERS):
        game.do(f"p{number}", "join_game", request_id="in")
        game.do("ann", "remove_player", {"player_id": f"p{number}"})
    assert len(game.record.receipts) == len(game.record.removed) == lobby.MAX_FORMER_MEMBERS
    assert f"p{number}" in game.record.receipts


def test_receipts_that_were_stored_with_whole_ids_still_answer_retries():
    game = Hosted()
    ids, seqs = [f"old {number}" for number in range(16)], range(101, 117)
    game.record.receipts["ann"].CopyFrom(Receipts(request_ids=ids, seqs=seqs))

    def retry(request_id):
        return game.send("ann", "send_chat", {"text": "hi"}, request_id=request_id)

    assert [retry(each).seq for each in ids] == list(seqs)
    new = retry("new").seq
    assert [retry(each).seq for each in [*ids[1:], "new"]] == [*seqs[1:], new]
    assert not game.record.receipts["ann"].request_ids
    assert retry(ids[0]).entry


def test_a_stored_digest_keeps_its_meaning():
    stored = {"ann": Receipts(digests=bytes.fromhex("34f2ddaa8b7615c9"), digest_seqs=[7])}
    assert receipts.find(stored, "ann", "one") == 7
