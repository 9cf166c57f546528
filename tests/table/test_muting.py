"""Muting hides a player's chat and nothing else. Blocking also keeps two out of a quick match."""

from clueless.table.muting import mute_updates, muted_response
from clueless.table.visibility import past_updates
from clueless.v1.service_pb2 import WatchResponse
from clueless.v1.table_pb2 import STAGE_PLAYING
from support.streams import response_for
from support.tables import Hosted


def chatty():
    game = Hosted.playing("ann:scarlet bob:plum cat:green").act("ann", "end_turn")
    return game.do("cat", "send_chat", {"text": "hello"}).do("bob", "send_chat", {"text": "boo"})


def said(updates):
    return [e.chat.text for update in updates for e in update.events if e.HasField("chat")]


def test_only_the_muted_players_chat_goes_and_the_numbers_have_no_gap():
    game = chatty()
    whole, muted = (past_updates(game.record, game.log, "ann").updates for _ in range(2))
    mute_updates(muted, {"bob"})
    assert said(muted) == ["hello"] and muted[:-1] == whole[:-1]
    assert muted[-1].seq == game.record.seq


def test_a_live_update_keeps_its_view():
    game = chatty()
    sent = response_for(game.record, game.log[-1], "ann")
    update = WatchResponse.FromString(muted_response(sent, {"bob"})).news.update
    assert not update.events and update.view == game.view("ann")
    assert WatchResponse.FromString(muted_response(sent, {"cat"})) == WatchResponse.FromString(sent)


def test_a_backlog_and_team_chat_are_muted_too():
    game = chatty()
    backlog = WatchResponse(news={"backlog": past_updates(game.record, game.log, "ann")})
    team_chat = [{"chat": {"player_id": each, "text": each}} for each in ("bob", "cat", "bob")]
    desk = WatchResponse(news={"desk": {"team_chat": team_chat}})
    backlog, desk = (
        WatchResponse.FromString(muted_response(each.SerializeToString(), {"bob"})).news
        for each in (backlog, desk)
    )
    assert said(backlog.backlog.updates) == ["hello"]
    assert [message.chat.text for message in desk.desk.team_chat] == ["cat"]


def test_a_response_without_news_is_left_as_it_is():
    assert muted_response(b"", {"bob"}) == b""


def quick_match():
    """Bob is waiting, and has blocked Pest."""
    return Hosted(opening={"quick_wait_ms": 9000}).do("bob", "join_game", blocked=["pest"])


def test_a_quick_match_keeps_two_apart_whichever_has_blocked_the_other():
    game = quick_match()
    assert game.refusal("pest", "join_game") == "NOT_ALLOWED"
    assert game.refusal("cat", "join_game", blocked=["ann"]) == "NOT_ALLOWED"
    assert game.do("cat", "join_game", blocked=["zed"]).member("cat")


def test_nobody_is_shown_who_is_blocked_and_the_deal_forgets_it():
    game = quick_match()
    assert game.view("pest") == game.view("zed")
    assert all(b"pest" not in game.told(who).SerializeToString() for who in ("ann", "bob", "pest"))
    assert game.run_timer().table.stage == STAGE_PLAYING and not game.record.blocked


def test_a_hosted_game_is_the_hosts_to_fill_and_stores_no_blocks():
    game = Hosted().do("bob", "join_game", blocked=["ann"])
    assert game.member("bob") and not game.log[-1].command.blocked
